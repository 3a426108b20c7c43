package recur

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// clock writes seconds since midnight as a time of day.
func clock(seconds int) string {
	text := fmt.Sprintf("%02d:%02d", seconds/3600, seconds/60%60)
	if seconds%60 != 0 {
		text += fmt.Sprintf(":%02d", seconds%60)
	}
	return text
}

func counted(n int, unit string) string {
	if n == 1 {
		return "1 " + unit
	}
	return strconv.Itoa(n) + " " + unit + "s"
}

func every(n int, unit string) string { return "every " + strings.TrimPrefix(counted(n, unit), "1 ") }

// numbered writes values of a clock's unit: "minute 5", "hours 9 to 17" or "every hour".
func numbered(unit string, values []int) string {
	switch {
	case len(values) == 60, len(values) == 24 && unit == "hour":
		return "every " + unit
	case len(values) > 1:
		unit += "s"
	}
	return unit + " " + listed(values, strconv.Itoa, "and")
}

// ordinals writes a set as "the 1st, 15th and last". noun follows those that count from the end.
func ordinals(s *set, noun string) string {
	items := listItems(s.between(1, maxOrdinal), ordinal)
	if fromEnd := s.between(-maxOrdinal, -1); len(fromEnd) > 2 && stepOf(fromEnd) == 1 && s.has(-1) {
		items = append(items, "last "+strconv.Itoa(len(fromEnd))+strings.Replace(noun, "day", "days", 1))
	} else if fromEnd != nil {
		items = append(items, listItems(fromEnd, ordinal)...)
		items[len(items)-1] += noun
	}
	return "the " + strings.Replace(joined(items, "and"), "so on to", "so on to the", 1)
}

func ordinal(n int) string {
	switch {
	case n == -1:
		return "last"
	case n < 0:
		return ordinal(-n) + "-last"
	case n%100/10 == 1, n%10 == 0, n%10 > 3:
		return strconv.Itoa(n) + "th"
	}
	return strconv.Itoa(n) + []string{"st", "nd", "rd"}[n%10-1]
}

func listed(values []int, name func(int) string, conjunction string) string {
	return joined(listItems(values, name), conjunction)
}

// listItems names rising values, and shortens runs and long even steps.
func listItems(values []int, name func(int) string) (items []string) {
	const maxSpelled = 6
	if len(values) > maxSpelled && stepOf(values) > 1 {
		return []string{name(values[0]) + ", " + name(values[1]) + ", " + name(values[2]) + " and so on to " + name(values[len(values)-1])}
	}
	for _, run := range runsOf(values) {
		if len(run) > 2 {
			items = append(items, name(run[0])+" to "+name(run[len(run)-1]))
			continue
		}
		for _, value := range run {
			items = append(items, name(value))
		}
	}
	return items
}

// runsOf splits rising values into runs of neighbours.
func runsOf(values []int) (runs [][]int) {
	begin := 0
	for i := range values {
		if i+1 == len(values) || values[i+1] != values[i]+1 {
			runs, begin = append(runs, values[begin:i+1]), i+1
		}
	}
	return runs
}

// stepOf returns the distance between evenly spaced values, or else 0.
func stepOf(values []int) (step int) {
	for i := 1; i < len(values); i++ {
		if i > 1 && values[i]-values[i-1] != step {
			return 0
		}
		step = values[i] - values[i-1]
	}
	return step
}

// fillsCycle reports whether minutes or seconds are evenly spaced, from one hour or minute into the next too.
func fillsCycle(values []int) bool { return stepOf(values)*len(values) == 60 }

func joined(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " " + conjunction + " " + items[len(items)-1]
}

func nonEmpty(texts ...string) []string {
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}
