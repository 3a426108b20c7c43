// Package transcript describes what was said in a recording, and in which
// language. The speech program writes a transcript, and the helper formats it.
package transcript

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Transcript is what was said in a recording.
type Transcript struct {
	// Language is the code that was asked for or detected. It is empty if none
	// was asked for and nobody spoke.
	Language string
	// Duration is the recording's length in seconds.
	Duration float64
	// Segments are in order of their starts, and overlap only on different channels. The slice is never nil.
	Segments []Segment
	// Gaps are in order.
	Gaps []Gap
}

// A Gap is a stretch in which someone speaks but no words were recognised.
type Gap struct {
	Start float64 `json:"start"`
	End   float64 `json:"end"`
	// Channel is as in [Segment].
	Channel string `json:"channel,omitempty"`
}

// A Segment is a phrase or sentence, timed in seconds.
type Segment struct {
	Start float64 `json:"start"`
	End   float64 `json:"end"`
	// Text is valid UTF-8 on one line, and never empty.
	Text string `json:"text"`
	// Channel names the audio channel, such as "left", when a recording's
	// channels are transcribed separately.
	Channel string `json:"channel,omitempty"`
	// Doubtful says that the model was unsure of the words.
	Doubtful bool `json:"doubtful,omitempty"`
	// Words are in order, and lie between Start and End.
	Words []Word `json:"words,omitempty"`
}

// A Word is one word with its punctuation, timed in seconds. In a script that
// is written without spaces it is one character or a few.
type Word struct {
	Start float64 `json:"start"`
	End   float64 `json:"end"`
	// Text has no space at either end.
	Text string `json:"text"`
	// LogProb is the mean logarithm of its tokens' probabilities. It stays in the speech program.
	LogProb float64 `json:"-"`
}

// Label returns what is written before the segment's text to name its channel,
// such as "[left] ". Without a channel it is empty.
func (s Segment) Label() string {
	if s.Channel == "" {
		return ""
	}
	return "[" + s.Channel + "] "
}

// Join puts words or sentences together. It leaves out the space where either
// neighbour is in a script that is written without spaces.
func Join(texts ...string) string {
	var joined strings.Builder
	for _, text := range texts {
		last, _ := utf8.DecodeLastRuneInString(joined.String())
		first, _ := utf8.DecodeRuneInString(text)
		if joined.Len() > 0 && text != "" && !Unspaced(last) && !Unspaced(first) {
			joined.WriteByte(' ')
		}
		joined.WriteString(text)
	}
	return joined.String()
}

// Unspaced reports whether r is a Chinese or Japanese character or punctuation
// mark, which has no space beside it.
func Unspaced(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) || r == 'ー' ||
		r >= '\u3000' && r <= '\u303f' || r >= '\uff00' && r <= '\uff65'
}

// Text returns all the segments as one text.
func (t Transcript) Text() string {
	texts := make([]string, len(t.Segments))
	for i, segment := range t.Segments {
		texts[i] = segment.Text
	}
	return Join(texts...)
}
