package spoken

import (
	"strconv"
	"strings"
)

var (
	ones = [...]string{
		"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
		"eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
	}
	tens   = [...]string{2: "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"}
	scales = [...]struct {
		size int64
		name string
	}{{1e12, "trillion"}, {1e9, "billion"}, {1e6, "million"}, {1e3, "thousand"}, {100, "hundred"}}
)

// mostDigits is the length of the longest number that has a name.
const mostDigits = 15

func cardinal(n int64) string {
	withRest := func(words string, rest int64) string {
		if rest == 0 {
			return words
		}
		return words + " " + cardinal(rest)
	}
	for _, scale := range scales {
		if n >= scale.size {
			return withRest(cardinal(n/scale.size)+" "+scale.name, n%scale.size)
		}
	}
	if n >= 20 {
		return withRest(tens[n/10], n%10)
	}
	return ones[n]
}

func ordinal(n int64) string {
	words := cardinal(n)
	for _, ending := range [][2]string{
		{"one", "first"}, {"two", "second"}, {"three", "third"}, {"five", "fifth"},
		{"eight", "eighth"}, {"nine", "ninth"}, {"twelve", "twelfth"}, {"ty", "tieth"},
	} {
		if stem, found := strings.CutSuffix(words, ending[0]); found {
			return stem + ending[1]
		}
	}
	return words + "th"
}

// value returns the number that up to [mostDigits] digits make, or 0 for none.
func value(digits string) int64 {
	n, _ := strconv.ParseInt(strings.ReplaceAll(digits, ",", ""), 10, 64)
	return n
}

// oneByOne names each digit in text.
func oneByOne(text string) string {
	var names []string
	for _, digit := range []byte(text) {
		if isDigit(digit) {
			names = append(names, ones[digit-'0'])
		}
	}
	return strings.Join(names, " ")
}

// whole reads an integer: by name, unless it looks like a code.
func whole(digits string) string {
	const longestUngrouped = 7
	bare := strings.ReplaceAll(digits, ",", "")
	round := strings.HasSuffix(bare, "000")
	if len(bare) > mostDigits || len(bare) > 1 && bare[0] == '0' || bare == digits && len(bare) > longestUngrouped && !round {
		return oneByOne(bare)
	}
	return cardinal(value(bare))
}

// decimal reads a number that may have commas and a fraction.
func decimal(number string) string {
	integer, fraction, hasFraction := strings.Cut(number, ".")
	switch {
	case !hasFraction:
		return whole(integer)
	case integer == "":
		return "point " + oneByOne(fraction)
	default:
		return whole(integer) + " point " + oneByOne(fraction)
	}
}

// inPairs reads digits as years and model numbers are read: "nineteen oh five".
func inPairs(digits string) string {
	n := value(digits)
	switch {
	case len(digits) < 3 || len(digits) > 4 || digits[0] == '0' || len(digits) == 4 && n%1000 < 10:
		return whole(digits)
	case n%100 == 0:
		return cardinal(n/100) + " hundred"
	default:
		return cardinal(n/100) + " " + secondPair(n%100)
	}
}

// secondPair reads the end of a year or a clock time.
func secondPair(n int64) string {
	if n < 10 {
		return "oh " + ones[n]
	}
	return cardinal(n)
}

// counted reads a number of things, named in the singular as in "mile per hour".
func counted(number, thing string) string {
	if number != "1" {
		thing = pluralOf(thing)
	}
	return decimal(number) + " " + thing
}

func pluralOf(thing string) string {
	for _, noun := range []string{" per ", " celsius", " fahrenheit"} {
		if head, tail, found := strings.Cut(thing, noun); found {
			return pluralOf(head) + noun + tail
		}
	}
	for _, ending := range [][2]string{
		{"foot", "feet"}, {"inch", "inches"}, {"half", "halves"}, {"penny", "pence"}, {"ty", "ties"},
		{"hertz", "hertz"}, {"percent", "percent"}, {"yen", "yen"}, {"won", "won"},
	} {
		if stem, found := strings.CutSuffix(thing, ending[0]); found {
			return stem + ending[1]
		}
	}
	return thing + "s"
}
