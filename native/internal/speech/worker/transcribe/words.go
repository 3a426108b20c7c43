package transcribe

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/transcript"
)

// A Token is a piece of a model's text, timed in seconds from the start of the clip.
type Token struct {
	// Text starts with a space if it starts a word. It may be part of a character.
	Text       string
	Start, End float64
	LogProb    float64
}

// NewSegment joins tokens into words. Punctuation goes with the word that it
// belongs to, and counts for neither its time nor its probability.
func NewSegment(start, end float64, tokens []Token) transcript.Segment {
	segment := transcript.Segment{Start: start, End: end}
	for len(tokens) > 0 {
		length := wordLength(tokens)
		word, text := newWord(tokens[:length])
		segment.Text, tokens = segment.Text+text, tokens[length:]
		if hasWords(word.Text) {
			segment.Words = append(segment.Words, word)
		}
	}
	return segment
}

// wordLength returns how many tokens make the first word.
func wordLength(tokens []Token) int {
	var text string
	for i, token := range tokens {
		if hasWords(text) && utf8.ValidString(text) && startsWord(text, tokens[i:]) {
			return i
		}
		text += token.Text
	}
	return len(tokens)
}

// startsWord reports whether the rest of the tokens begin with a new word.
func startsWord(before string, rest []Token) bool {
	var upcoming strings.Builder
	for _, token := range rest[:min(len(rest), utf8.UTFMax)] {
		upcoming.WriteString(token.Text)
	}
	ahead := upcoming.String()
	unspaced := strings.TrimLeft(ahead, " ")
	next, _ := utf8.DecodeRuneInString(unspaced)
	last, _ := utf8.DecodeLastRuneInString(before)
	if len(unspaced) == len(ahead) {
		return (isWordy(next) || unicode.Is(unicode.Ps, next)) && (transcript.Unspaced(last) || transcript.Unspaced(next))
	}
	// French puts a space before these, and ".NET" is a word.
	mark, _, _ := strings.Cut(unspaced, " ")
	return strings.Trim(mark, "?!:;»%.,…") != ""
}

// newWord also returns the tokens' text as it was written.
func newWord(tokens []Token) (word transcript.Word, text string) {
	count := 0.0
	for _, token := range tokens {
		text += token.Text
		if !hasWords(token.Text) && utf8.ValidString(token.Text) {
			continue
		}
		if count == 0 {
			word.Start = token.Start
		}
		word.End, word.LogProb, count = token.End, word.LogProb+token.LogProb, count+1
	}
	word.Text, word.LogProb = strayPunctuation.Replace(oneLine(text)), word.LogProb/max(count, 1)
	return word, text
}

// strayPunctuation closes up the space that a model sometimes writes before a full stop or a comma.
var strayPunctuation = strings.NewReplacer(" .", ".", " ,", ",")

func oneLine(text string) string {
	return strings.Join(strings.Fields(strings.ToValidUTF8(text, "")), " ")
}

func textOf(words []transcript.Word) string {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = word.Text
	}
	return transcript.Join(texts...)
}

// splitWords yields the runs of words between breaks.
func splitWords(words []transcript.Word, isBreak func(word, next transcript.Word) bool) iter.Seq[[]transcript.Word] {
	return func(yield func([]transcript.Word) bool) {
		first := 0
		for i, word := range words {
			if i+1 < len(words) && !isBreak(word, words[i+1]) {
				continue
			}
			if !yield(words[first : i+1 : i+1]) {
				return
			}
			first = i + 1
		}
	}
}

// meanLogProb is 0 for no words.
func meanLogProb(words []transcript.Word) (mean float64) {
	for _, word := range words {
		mean += word.LogProb / float64(len(words))
	}
	return mean
}

// within returns the words whose middles lie in p.
func (p piece) within(words []transcript.Word) []transcript.Word {
	return slices.DeleteFunc(slices.Clone(words), func(word transcript.Word) bool { return !p.holds(word) })
}

func (p piece) holds(word transcript.Word) bool {
	middle := (word.Start + word.End) / 2
	return p.start() <= middle && middle < p.end()
}
