package recur

import (
	"cmp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// A cronField is one column of a cron expression.
type cronField struct {
	name      string
	low, high int
	// star is the first value of a star, and sunday the number that the name SUN stands for.
	star, sunday int
}

const weekdayName = "day of the week"

var (
	secondField = cronField{name: "second", high: 59}
	minuteField = cronField{name: "minute", high: 59}
	hourField   = cronField{name: "hour", high: 23}
	dayField    = cronField{name: "day of the month", low: 1, high: 31, star: 1}
	monthField  = cronField{name: "month", low: 1, high: 12, star: 1}
	yearField   = cronField{name: "year", low: 1970, high: 2199, star: 1970}

	// Schedulers number the days of the week in four ways.
	sunday0or7  = cronField{name: weekdayName, high: 7}
	sunday0     = cronField{name: weekdayName, high: 6}
	sunday1     = cronField{name: weekdayName, low: 1, high: 7, star: 1, sunday: 1}
	mondayFirst = cronField{name: weekdayName, high: 7, star: 1, sunday: 7}
)

// A cronRange is one item of a field's list. In a range that wraps, last is past the field's end.
type cronRange struct{ first, last, step int }

// readRange reads a value, a range or a star, each with an optional step.
func (f cronField) readRange(item string) (r cronRange, err error) {
	span, stepText, stepped := strings.Cut(item, "/")
	firstText, lastText, ranged := strings.Cut(span, "-")
	r = cronRange{f.value(firstText), f.high, 1}
	switch {
	case span == "*", span == "?", span == "" && stepped:
		r.first = f.star
	case ranged:
		r.last = f.value(lastText)
	case !stepped:
		r.last = r.first
	}
	if stepped {
		r.step, err = strconv.Atoi(stepText)
	}
	if r.first < 0 || r.last < 0 || err != nil {
		return r, fault.Invalid("the %s must be from %d to %d, or a range, list or step of those, not %s", f.name, f.low, f.high, fault.Quote(item))
	}
	if r.step < 1 || r.step > maxNumber {
		return r, fault.Invalid("the %s's step must be from 1 to %d, in %s", f.name, f.high, fault.Quote(item))
	}
	if f == mondayFirst && ranged && r.first == 7 {
		r.first = 0
	}
	if r.last < r.first {
		r.last += f.cycle()
	}
	return r, nil
}

func (f cronField) cycle() int {
	if f.name == weekdayName {
		return 7
	}
	return f.high - f.low + 1
}

// each calls add with the values of a range. A day of the week comes as a [time.Weekday]'s number.
func (f cronField) each(r cronRange, add func(int)) {
	for n := r.first; n <= r.last; n += r.step {
		if f.name == weekdayName {
			add((n - f.sunday + 7) % 7)
		} else {
			add(f.low + (n-f.low)%f.cycle())
		}
	}
}

// value reads a number or a name. It returns -1 for anything else.
func (f cronField) value(text string) int {
	if n, err := strconv.Atoi(text); err == nil && n >= f.low && n <= f.high {
		return n
	}
	if month, ok := datetime.MonthNamed(text); ok && f == monthField {
		return int(month)
	}
	day, ok := datetime.WeekdayNamed(text)
	switch {
	case !ok || f.name != weekdayName:
		return -1
	case day == time.Sunday:
		return f.sunday
	}
	return int(day) + f.low
}

// isField reports whether a word is made of what cron fields are made of, unlike a user or a command.
func isField(word string) bool {
	if strings.ContainsAny(word[:1], "#(,-") || strings.HasPrefix(word, "~/") || word == "/" {
		return false
	}
	for letters := range strings.FieldsFuncSeq(word, func(r rune) bool { return strings.ContainsRune("0123456789*?/,-#~()", r) }) {
		letters = strings.ToUpper(letters)
		if letters != "L" && letters != "W" && letters != "LW" && letters != "H" && !isName(letters) && !isName(strings.TrimSuffix(letters, "L")) {
			return false
		}
	}
	return true
}

func isName(word string) bool {
	_, isMonth := datetime.MonthNamed(word)
	_, isWeekday := datetime.WeekdayNamed(word)
	return isMonth || isWeekday
}

func startsWithLetter(word string) bool { return word != "" && unicode.IsLetter(rune(word[0])) }

// window explains an item whose value the scheduler picks: Jenkins' H, or cronie's ~.
// It also returns the item with the lowest pick. Both are empty for any other item.
func (f cronField) window(item string) (explanation, lowest string) {
	span, step, stepped := strings.Cut(item, "/")
	first, last, random := strings.Cut(span, "~")
	high := f.high
	switch {
	case span == "H", strings.HasPrefix(span, "H("):
		first, last, _ = strings.Cut(strings.Trim(span, "H()"), "-")
		if f == dayField {
			high = 28 // so that it comes in every month
		}
	case !random:
		return "", ""
	}
	if f.name == weekdayName {
		high = 6
	}
	first, last = cmp.Or(first, strconv.Itoa(f.low)), cmp.Or(last, strconv.Itoa(high))
	if stepped {
		return "the " + f.name + " goes in steps of " + step + " within " + first + " to " + last + ", from one of the first " + step,
			first + "-" + last + "/" + step
	}
	return "the " + f.name + " is one value from " + first + " to " + last, first
}
