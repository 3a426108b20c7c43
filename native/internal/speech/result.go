package speech

import (
	"encoding/json"
	"math"
	"slices"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/transcript"
)

// A result must stay well under the 50 kB at which OpenCode cuts a tool's
// output. Sizes are in bytes of JSON.
const (
	maxResultSize  = 32 << 10
	maxExcerptSize = 8 << 10
)

// transcriptJSON is a transcript as results and .json files hold it.
type transcriptJSON struct {
	Text         string               `json:"text"`
	Language     string               `json:"language"`
	DurationSecs float64              `json:"duration_secs"`
	Segments     []transcript.Segment `json:"segments"`
	Gaps         []transcript.Gap     `json:"gaps,omitempty" doc:"speech that gave no words"`
}

func jsonOf(heard transcript.Transcript) transcriptJSON {
	round := func(seconds float64) float64 { return math.Round(seconds*1000) / 1000 }
	segments := append([]transcript.Segment{}, heard.Segments...)
	for i, segment := range segments {
		segments[i].Start, segments[i].End = round(segment.Start), round(segment.End)
	}
	return transcriptJSON{fullText(heard), heard.Language, round(heard.Duration), segments, heard.Gaps}
}

// resultOf returns as much of a transcript as a model can take, and whether that is only its beginning.
func resultOf(heard transcript.Transcript, withWords bool) (result transcriptJSON, truncated bool) {
	heard.Segments = slices.Clone(heard.Segments)
	for i := range heard.Segments {
		if !withWords {
			heard.Segments[i].Words = nil
		}
	}
	if sizeAsJSON(jsonOf(heard)) <= maxResultSize {
		return jsonOf(heard), false
	}
	room := maxExcerptSize
	for i, segment := range heard.Segments {
		room -= sizeAsJSON(segment) + len(segment.Text) // "text" repeats it
		if room < 0 && i > 0 {
			heard.Segments = heard.Segments[:i]
			break
		}
	}
	const maxGaps = 100
	heard.Gaps = heard.Gaps[:min(len(heard.Gaps), maxGaps)]
	return jsonOf(heard), true
}

func sizeAsJSON(value any) int {
	data, _ := json.Marshal(value) // it came as JSON, so it holds no NaN
	return len(data)
}
