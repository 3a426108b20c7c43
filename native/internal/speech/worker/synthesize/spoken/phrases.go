package spoken

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"
)

// Lengths of phrases, in bytes.
const (
	// MaxPhrase is about as much as is said in one breath.
	MaxPhrase = 260
	// MaxFirstPhrase is the most that a listener waits for before hearing anything.
	MaxFirstPhrase = 48
)

// phraseEnd returns where the first sentence ends, or else the best place to
// breathe within limit.
func phraseEnd(text string, limit int) int {
	if text == "" {
		return 0
	}
	best, bestScore := 0, 0
	for end := 1; end <= limit; end++ {
		if end == len(text) || text[end] == ' ' && isOneOf(text[end-1], sentenceMarks) {
			return end
		}
		if text[end] != ' ' {
			continue
		}
		// A better kind of pause is worth a shorter phrase, up to a point.
		if score := end + limit + pauseQuality(text, end)*limit/2; score > bestScore {
			best, bestScore = end, score
		}
	}
	if best > 0 {
		return best
	}
	for best = limit; best > 1 && !utf8.RuneStart(text[best]); {
		best--
	}
	return best
}

// A phrase may well start with one of phraseOpeners, and should not end with one, nor with a determiner.
var (
	phraseOpeners = []string{
		"and", "but", "or", "so", "because", "which", "that", "when", "while", "if", "unless", "after",
		"before", "since", "until", "with", "without", "for", "from", "to", "in", "on", "at", "by",
	}
	determiners = []string{"a", "an", "the", "of", "my", "your", "our", "their", "his", "her", "its"}
)

// pauseQuality rates the space at text[at] as a place to stop.
func pauseQuality(text string, at int) int {
	const minTail = 12 // a sentence's last word or two sound odd alone
	previous := text[strings.LastIndexByte(text[:at], ' ')+1 : at]
	ahead := text[at+1 : min(at+1+minTail, len(text))]
	next, _, _ := strings.Cut(ahead, " ")
	switch {
	case isOneOf(text[at-1], marks):
		return 3
	case slices.Contains(determiners, previous) || slices.Contains(phraseOpeners, previous) || strings.ContainsAny(ahead, marks):
		return -1
	case slices.Contains(phraseOpeners, next):
		return 1
	default:
		return 0
	}
}

// Clauses yields each clause of a phrase, and the mark after it, if any.
func Clauses(phrase string) iter.Seq2[string, string] {
	return func(yield func(clause, mark string) bool) {
		start := 0
		for i := range len(phrase) {
			if isOneOf(phrase[i], marks) && (i+1 == len(phrase) || phrase[i+1] == ' ') {
				if !yield(phrase[start:i], phrase[i:i+1]) {
					return
				}
				start = i + 2
			}
		}
		if start < len(phrase) {
			yield(phrase[start:], "")
		}
	}
}
