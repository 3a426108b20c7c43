// Package numberword names whole numbers in English. It is the one table of
// number words for speech, and both speech processes link it.
package numberword

import (
	"slices"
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

	irregularOrdinals = map[string]string{
		"one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth", "nine": "ninth", "twelve": "twelfth",
	}
)

// MaxDigits is the length of the longest number that has a name.
const MaxDigits = 15

// Cardinal names a number that is not negative: "twenty one".
func Cardinal(n int64) string {
	withRest := func(words string, rest int64) string {
		if rest == 0 {
			return words
		}
		return words + " " + Cardinal(rest)
	}
	for _, scale := range scales {
		if n >= scale.size {
			return withRest(Cardinal(n/scale.size)+" "+scale.name, n%scale.size)
		}
	}
	if n >= 20 {
		return withRest(tens[n/10], n%10)
	}
	return ones[n]
}

// Ordinal names a place: "twenty first".
func Ordinal(n int64) string {
	words := Cardinal(n)
	last := words[strings.LastIndexByte(words, ' ')+1:]
	if irregular, ok := irregularOrdinals[last]; ok {
		return strings.TrimSuffix(words, last) + irregular
	}
	if stem, ok := strings.CutSuffix(words, "ty"); ok {
		return stem + "tieth"
	}
	return words + "th"
}

// Parse reads the cardinal number that words start with, in lower case, and
// says how many words it takes. The length is 0 if they start with none.
func Parse(words []string) (value int64, length int) { return parseBelow(words, 0) }

// parseBelow reads a number that uses only scales[scale:].
func parseBelow(words []string, scale int) (value int64, length int) {
	if scale == len(scales) {
		return parseBelowHundred(words)
	}
	value, length = parseBelow(words, scale+1)
	if length == 0 || length == len(words) || words[length] != scales[scale].name {
		return value, length
	}
	rest, restLength := parseBelow(words[length+1:], scale+1)
	return value*scales[scale].size + rest, length + 1 + restLength
}

func parseBelowHundred(words []string) (value int64, length int) {
	if len(words) == 0 {
		return 0, 0
	}
	if one := slices.Index(ones[:], words[0]); one >= 0 {
		return int64(one), 1
	}
	ten := slices.Index(tens[:], words[0])
	if ten < 2 {
		return 0, 0
	}
	if len(words) > 1 {
		if one := slices.Index(ones[:10], words[1]); one > 0 {
			return int64(10*ten + one), 2
		}
	}
	return int64(10 * ten), 1
}
