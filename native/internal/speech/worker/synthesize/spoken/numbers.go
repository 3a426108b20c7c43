package spoken

import (
	"strconv"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/numberword"
)

// value returns the number that up to [numberword.MaxDigits] digits make, or 0 for none.
func value(digits string) int64 {
	n, _ := strconv.ParseInt(strings.ReplaceAll(digits, ",", ""), 10, 64)
	return n
}

// oneByOne names each digit in text.
func oneByOne(text string) string {
	var names []string
	for _, digit := range []byte(text) {
		if isDigit(digit) {
			names = append(names, numberword.Cardinal(int64(digit-'0')))
		}
	}
	return strings.Join(names, " ")
}

// whole reads an integer: by name, unless it looks like a code.
func whole(digits string) string {
	const maxUngrouped = 7
	bare := strings.ReplaceAll(digits, ",", "")
	round := strings.HasSuffix(bare, "000")
	if len(bare) > numberword.MaxDigits || len(bare) > 1 && bare[0] == '0' || bare == digits && len(bare) > maxUngrouped && !round {
		return oneByOne(bare)
	}
	return numberword.Cardinal(value(bare))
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
		return numberword.Cardinal(n/100) + " hundred"
	default:
		return numberword.Cardinal(n/100) + " " + secondPair(n%100)
	}
}

// secondPair reads the end of a year or a clock time.
func secondPair(n int64) string {
	if n < 10 {
		return "oh " + numberword.Cardinal(n)
	}
	return numberword.Cardinal(n)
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
