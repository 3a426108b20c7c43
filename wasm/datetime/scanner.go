package datetime

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A scanner is the part of a text that is still to be read.
type scanner struct{ rest string }

// take consumes the next byte if it is one of set.
func (s *scanner) take(set string) bool {
	if s.rest == "" || strings.IndexByte(set, s.rest[0]) < 0 {
		return false
	}
	s.rest = s.rest[1:]
	return true
}

// takePrefix consumes prefix if it is next.
func (s *scanner) takePrefix(prefix string) (found bool) {
	s.rest, found = strings.CutPrefix(s.rest, prefix)
	return found
}

// takeAny consumes the first of the choices that is next, and the spaces after
// it. A choice is one or more words, which spaces or hyphens may separate.
func (s *scanner) takeAny(choices ...string) bool {
	if s.rest == "" {
		return false
	}
	initial := unicode.ToLower(rune(s.rest[0]))
	return slices.ContainsFunc(choices, func(choice string) bool {
		if rune(choice[0]) != initial {
			return false
		}
		ahead := *s
		for word := range strings.SplitSeq(choice, " ") {
			if ahead != *s {
				ahead.take("-")
			}
			if !ahead.takeLetters(word) {
				return false
			}
			ahead.spaces()
		}
		*s = ahead
		return true
	})
}

// takeLetters consumes the next run of letters if it is word, in any case.
func (s *scanner) takeLetters(word string) bool {
	ahead := *s
	if !strings.EqualFold(ahead.letters(), word) {
		return false
	}
	*s = ahead
	return true
}

// spaces consumes white space and reports whether there was any.
func (s *scanner) spaces() bool {
	before := len(s.rest)
	s.rest = strings.TrimLeftFunc(s.rest, unicode.IsSpace)
	return len(s.rest) < before
}

func (s *scanner) digits() string {
	end := 0
	for end < len(s.rest) && '0' <= s.rest[end] && s.rest[end] <= '9' {
		end++
	}
	return s.cut(end)
}

func (s *scanner) letters() string {
	for end, r := range s.rest {
		if !unicode.IsLetter(r) {
			return s.cut(end)
		}
	}
	return s.cut(len(s.rest))
}

func startsWithLetter(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLetter(first)
}

func (s *scanner) cut(length int) (taken string) {
	taken, s.rest = s.rest[:length], s.rest[length:]
	return taken
}

// number reads a run of digits that is known to be short.
func number(digits string) (value int) {
	for i := range len(digits) {
		value = value*10 + int(digits[i]-'0')
	}
	return value
}

// billionths reads the digits after a decimal point, dropping any past the ninth.
func billionths(digits string) int {
	value := number(digits[:min(len(digits), 9)])
	for range 9 - len(digits) {
		value *= 10
	}
	return value
}
