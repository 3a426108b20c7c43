// Package subtitle makes subtitles from a transcript's word times, by the usual
// rules of the trade: at most two lines of 42 characters and 7 seconds, broken
// where the sentence breaks, shown long enough to read, and one at a time.
package subtitle

import (
	"fmt"
	"math"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/transcript"
)

// A cue is one subtitle, timed in seconds.
type cue struct {
	start, end float64
	lines      []string
}

func cuesOf(heard transcript.Transcript) []cue {
	cues := group(tokensOf(heard))
	schedule(cues, heard.Duration)
	return cues
}

// SRT returns a SubRip file.
func SRT(heard transcript.Transcript) []byte {
	// SubRip has no escapes, so what a player would take for markup or for a
	// timing line gives way to characters that look the same.
	plain := strings.NewReplacer("<", "＜", "-->", "→", "{", "｛", `\`, "＼")
	var data []byte
	for i, c := range cuesOf(heard) {
		data = fmt.Appendf(data, "%d\n%s\n%s\n\n", i+1, c.timing(','), plain.Replace(strings.Join(c.lines, "\n")))
	}
	return data
}

// VTT returns a WebVTT file.
func VTT(heard transcript.Transcript) []byte {
	escaped := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
	data := []byte("WEBVTT\n\n")
	for _, c := range cuesOf(heard) {
		data = fmt.Appendf(data, "%s\n%s\n\n", c.timing('.'), escaped.Replace(strings.Join(c.lines, "\n")))
	}
	return data
}

// timing returns a cue's line of times.
func (c cue) timing(decimalMark rune) string {
	clock := func(seconds float64) string {
		ms := int64(math.Round(seconds * 1000))
		return fmt.Sprintf("%02d:%02d:%02d%c%03d", ms/3_600_000, ms/60_000%60, ms/1000%60, decimalMark, ms%1000)
	}
	return clock(c.start) + " --> " + clock(c.end)
}
