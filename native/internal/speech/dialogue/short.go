package dialogue

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A short form is at most about twenty seconds of speech.
const (
	maxSentences  = 3
	maxCharacters = 300
)

// Short returns the opening sentences of a Markdown message, without code
// blocks, tables or URLs. It is empty when the message has no prose.
func Short(message string) string {
	var opening []string
	room := maxCharacters
	for paragraph := range paragraphs(message) {
		for sentence := range sentences(paragraph) {
			room -= utf8.RuneCountInString(sentence)
			if room < 0 && opening != nil {
				return strings.Join(opening, " ")
			}
			sentence, _ = clip(sentence, maxCharacters)
			opening = append(opening, closed(sentence))
			if len(opening) == maxSentences {
				return strings.Join(opening, " ")
			}
		}
	}
	return strings.Join(opening, " ")
}

// sentences splits a paragraph whose words are one space apart.
func sentences(paragraph string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, end := 0, 0
		for word := range strings.SplitSeq(paragraph, " ") {
			end += len(word)
			if end == len(paragraph) || endsSentence(word, paragraph[end+1:]) {
				if !yield(paragraph[start:end]) {
					return
				}
				start = end + 1
			}
			end++
		}
	}
}

func endsSentence(word, following string) bool {
	switch strings.ToLower(strings.TrimLeft(word, "(")) {
	case "e.g.", "i.e.", "vs.", "cf.", "approx.", "mr.", "mrs.", "ms.", "dr.", "st.":
		return false
	case "etc.", "a.m.", "p.m.", "u.s.":
		next, _ := utf8.DecodeRuneInString(following)
		return unicode.IsUpper(next)
	}
	return isClosed(word)
}

func isClosed(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, `)"'”’`))
	return strings.ContainsRune(".!?…。！？", last)
}

// closed ends text as a sentence, so that a voice pauses after it.
func closed(text string) string {
	if isClosed(text) {
		return text
	}
	return strings.TrimRight(text, ",;: ") + "."
}

// clip cuts text to at most limit characters, between words where it can.
func clip(text string, limit int) (kept string, whole bool) {
	for at := range text {
		limit--
		if limit < 0 {
			if space := strings.LastIndexByte(text[:at+1], ' '); space > 0 {
				at = space
			}
			return text[:at], false
		}
	}
	return text, true
}
