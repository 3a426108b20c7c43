package subtitle

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/transcript"
)

// maxWidth is the length of a line, in narrow characters.
const maxWidth = 42

// A token is a word, or a part of one that is too long for a line.
type token struct {
	text       string
	start, end float64
	width      float64
	// label names the channel, as it is shown before the text. It is usually empty.
	label string
	// spaced says that a space parts it from the channel's token before.
	spaced bool
	// breakCost is how bad it is to end a line or a cue after it.
	breakCost float64
	// endsSegment and endsSentence say that it is the last of one.
	endsSegment, endsSentence bool
}

// tokensOf returns the words of all channels in order of their start.
func tokensOf(heard transcript.Transcript) []token {
	var tokens []token
	latest := map[string]int{} // the index of each channel's latest token
	for _, segment := range heard.Segments {
		for _, t := range segmentTokens(segment) {
			if at, ok := latest[t.label]; ok {
				previous := &tokens[at]
				t.start = max(t.start, previous.start)
				t.spaced = t.spaced && strings.Contains(transcript.Join(previous.text, t.text), " ")
				previous.endsSentence = endsSentence(previous.text, t.text)
				previous.breakCost = breakCost(*previous, t, heard.Language)
			}
			t.end = max(t.end, t.start)
			latest[t.label] = len(tokens)
			tokens = append(tokens, t)
		}
	}
	slices.SortStableFunc(tokens, func(a, b token) int { return cmp.Compare(a.start, b.start) })
	return tokens
}

func segmentTokens(segment transcript.Segment) []token {
	words := segment.Words
	if len(words) == 0 {
		words = []transcript.Word{{Start: segment.Start, End: segment.End, Text: segment.Text}}
	}
	var tokens []token
	for _, word := range words {
		tokens = append(tokens, wordTokens(word, segment.Label())...)
	}
	if len(tokens) > 0 {
		tokens[len(tokens)-1].endsSegment = true
	}
	return tokens
}

// wordTokens cuts a word at any spaces, and into characters where it does not
// fit a line. The parts share its time by their widths.
func wordTokens(word transcript.Word, label string) []token {
	var tokens []token
	var total float64
	for field := range strings.FieldsFuncSeq(word.Text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }) {
		parts := []string{field}
		if widthOf(label+field) > maxWidth {
			parts = characters(field)
		}
		for i, part := range parts {
			tokens = append(tokens, token{text: part, width: widthOf(part), label: label, spaced: i == 0})
			total += widthOf(part)
		}
	}
	at := word.Start
	for i := range tokens {
		tokens[i].start = at
		at += (word.End - word.Start) * tokens[i].width / total
		tokens[i].end = at
	}
	return tokens
}

// characters cuts text before each character, keeping accents and vowel signs with their letter.
func characters(text string) []string {
	var parts []string
	start := 0
	for at, r := range text {
		if at > 0 && !unicode.In(r, unicode.Mark, unicode.Join_Control) {
			parts, start = append(parts, text[start:at]), at
		}
	}
	return append(parts, text[start:])
}

// widthOf counts characters. Chinese, Japanese and Korean ones count for more,
// since a line holds only 16 of them.
func widthOf(text string) (total float64) {
	const wide = maxWidth / 16.0
	for _, r := range text {
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			total += wide
		} else {
			total++
		}
	}
	return total
}
