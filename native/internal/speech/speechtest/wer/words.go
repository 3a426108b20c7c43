package wer

import (
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/numberword"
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
			word = strconv.FormatInt(value, 10)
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
	// foreignNumbers holds the French and Spanish numbers that are not also English ones.
	foreignNumbers = map[string]int64{
		"un": 1, "deux": 2, "trois": 3, "quatre": 4, "cinq": 5, "sept": 7, "huit": 8, "neuf": 9, "dix": 10,
		"cero": 0, "uno": 1, "dos": 2, "tres": 3, "cuatro": 4, "cinco": 5, "seis": 6, "siete": 7, "ocho": 8, "nueve": 9, "diez": 10,
	}
)

// number reads the number that words begin with, and says how many words it takes.
func number(words []string) (value int64, length int) {
	if value, ok := foreignNumbers[words[0]]; ok {
		return value, 1
	}
	return numberword.Parse(words)
}
