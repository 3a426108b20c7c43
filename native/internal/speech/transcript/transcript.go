// Package transcript describes what was said in a recording, and in which
// language. The speech program writes a transcript, and the helper formats it.
package transcript

import "strings"

// A Transcript is what was said in a recording.
type Transcript struct {
	// Language is the code that was asked for or detected. It is empty if none
	// was asked for and nobody spoke.
	Language string
	// Duration is the recording's length in seconds.
	Duration float64
	// Segments are in order and do not overlap. The slice is never nil.
	Segments []Segment
}

// A Segment is a phrase or sentence, timed in seconds.
type Segment struct {
	Start float64 `json:"start"`
	End   float64 `json:"end"`
	// Text is valid UTF-8 on one line, and never empty.
	Text string `json:"text"`
}

// Text returns all the segments as one text.
func (t Transcript) Text() string {
	separator := " "
	if writtenWithoutSpaces(t.Language) {
		separator = ""
	}
	texts := make([]string, len(t.Segments))
	for i, segment := range t.Segments {
		texts[i] = segment.Text
	}
	return strings.Join(texts, separator)
}
