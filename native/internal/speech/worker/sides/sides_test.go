package sides

import (
	"slices"
	"strings"
	"testing"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/transcript"
)

// said returns text as a segment, with a word every 0.3 s from start.
func said(start float64, text string) transcript.Segment {
	segment := transcript.Segment{Start: start, End: start, Text: text}
	for word := range strings.FieldsSeq(text) {
		segment.Words = append(segment.Words, transcript.Word{Start: segment.End, End: segment.End + 0.3, Text: word})
		segment.End += 0.3
	}
	return segment
}

func TestMerge(t *testing.T) {
	rightIsLouder := func(start, _ float64) bool { return start >= 10 }
	type segments = []transcript.Segment
	for name, c := range map[string]struct {
		left, right segments
		want        []string
	}{
		"in order of time": {
			segments{said(0, "Hello?"), said(4, "Bye bye.")}, segments{said(1, "Wrong number."), said(4.1, "Bye bye.")},
			[]string{"[left] Hello?", "[right] Wrong number.", "[left] Bye bye.", "[right] Bye bye."},
		},
		"one side has no words": {segments{}, segments{said(1, "Anyone there?")}, []string{"Anyone there?"}},
		"one speaker on both": {
			segments{said(0, "This call is recorded.")}, segments{said(0.1, "this call is recorded")},
			[]string{"This call is recorded."},
		},
		"echo of the right": {
			segments{said(0, "Yes?"), said(10.2, "It is me again.")}, segments{said(10, "It is me again.")},
			[]string{"[left] Yes?", "[right] It is me again."},
		},
		"repeated in reply": {
			segments{said(0, "Four one seven.")}, segments{said(2, "Four one seven.")},
			[]string{"[left] Four one seven.", "[right] Four one seven."},
		},
	} {
		var got []string
		for _, segment := range merge(transcript.Transcript{Segments: c.left}, transcript.Transcript{Segments: c.right}, rightIsLouder).Segments {
			got = append(got, segment.Label()+segment.Text)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
