package token

import (
	"slices"
	"unicode"
)

// Encode returns the tokens of a text. Nothing in the text can spell a token
// that steers the model.
func (v *Vocabulary) Encode(text string) []ID {
	var tokens []ID
	for text != "" {
		end := wordEnd(text)
		tokens, text = v.appendWord(tokens, text[:end]), text[end:]
	}
	return tokens
}

// wordEnd finds the end of a run of letters, of digits or of other signs,
// which may have a space before it. No token spans two such runs.
func wordEnd(text string) int {
	const space, letter, digit, sign = 0, 1, 2, 3
	previous := space
	for i, r := range text {
		kind := sign
		switch {
		case unicode.IsSpace(r):
			kind = space
		case unicode.IsLetter(r):
			kind = letter
		case unicode.IsNumber(r):
			kind = digit
		}
		if i > 0 && (kind == space || kind != previous && previous != space) {
			return i
		}
		previous = kind
	}
	return len(text)
}

// appendWord is byte-pair encoding. Tokens are numbered in the order in which
// they were merged, so the vocabulary is its own list of merges.
func (v *Vocabulary) appendWord(tokens []ID, word string) []ID {
	ids := v.ids()
	edges := make([]int, len(word)+1)
	for i := range edges {
		edges[i] = i
	}
	for {
		earliest, at := End, 0
		for i := 1; i < len(edges)-1; i++ {
			if id, ok := ids[word[edges[i-1]:edges[i+1]]]; ok && id < earliest {
				earliest, at = id, i
			}
		}
		if at == 0 {
			break
		}
		edges = slices.Delete(edges, at, at+1)
	}
	for i := range len(edges) - 1 {
		tokens = append(tokens, ids[word[edges[i]:edges[i+1]]])
	}
	return tokens
}
