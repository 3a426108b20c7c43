package wer

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Words splits a text so that spellings which sound alike compare equal. Case,
// accents and punctuation go. Whole numbers become one word for each digit:
// any in English, and those up to ten in French and Spanish.
func Words(text string) []string {
	plain := strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Mn, r) || r == '\'' || r == '’':
			return -1
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return ' '
	}, norm.NFD.String(strings.ReplaceAll(text, "%", " percent ")))

	var words []string
	for fields := strings.Fields(plain); len(fields) > 0; {
		word := fields[0]
		value, length := number(fields)
		if length > 0 {
			word = strconv.Itoa(value)
		} else if full, ok := abbreviations[word]; ok {
			word = full
		}
		fields = fields[max(length, 1):]
		for word != "" && '0' <= word[0] && word[0] <= '9' {
			words, word = append(words, word[:1]), word[1:]
		}
		if word != "" {
			words = append(words, word)
		}
	}
	return words
}

var (
	abbreviations = map[string]string{"mr": "mister", "mrs": "missus", "dr": "doctor", "ok": "okay"}
	counting      = [][]string{
		strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"),
		strings.Fields("zero un deux trois quatre cinq six sept huit neuf dix"),
		strings.Fields("cero uno dos tres cuatro cinco seis siete ocho nueve diez"),
	}
	tens   = strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety")
	scales = []struct {
		name  string
		value int
	}{{"billion", 1e9}, {"million", 1e6}, {"thousand", 1e3}, {"hundred", 100}}
)

// number reads the number that words begin with, and says how many words it takes.
func number(words []string) (value, length int) { return numberBelow(words, 0) }

func numberBelow(words []string, scale int) (value, length int) {
	if scale == len(scales) {
		return belowHundred(words)
	}
	value, length = numberBelow(words, scale+1)
	if length == 0 || length == len(words) || words[length] != scales[scale].name {
		return value, length
	}
	rest, restLength := numberBelow(words[length+1:], scale+1)
	return value*scales[scale].value + rest, length + 1 + restLength
}

func belowHundred(words []string) (value, length int) {
	if len(words) == 0 {
		return 0, 0
	}
	for _, names := range counting {
		if value := slices.Index(names, words[0]); value >= 0 {
			return value, 1
		}
	}
	ten := slices.Index(tens, words[0])
	if ten < 0 {
		return 0, 0
	}
	if len(words) > 1 {
		if unit := slices.Index(counting[0][:10], words[1]); unit > 0 {
			return 20 + 10*ten + unit, 2
		}
	}
	return 20 + 10*ten, 1
}
