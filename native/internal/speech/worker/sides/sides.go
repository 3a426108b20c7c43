// Package sides transcribes the two sides of a call one after the other, and
// merges what they say into one labelled transcript.
package sides

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/transcript"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/audio"
)

// A Transcriber reads sound to its end, and tells progress how many seconds are done.
type Transcriber func(sound *audio.Reader, progress func(seconds float64)) (transcript.Transcript, error)

// Transcribe transcribes each channel of sound if it has a speaker on each, and
// otherwise sound as a whole.
func Transcribe(sound *audio.Reader, progress func(seconds float64), transcribe Transcriber) (transcript.Transcript, error) {
	readers, err := sound.Split()
	if err != nil {
		return transcript.Transcript{}, err
	}
	if len(readers) == 0 {
		return transcribe(sound, progress)
	}
	var heard [2]transcript.Transcript
	for i, side := range readers {
		heard[i], err = transcribe(side, func(seconds float64) { progress((float64(i)*sound.Duration() + seconds) / 2) })
		side.Close()
		if err != nil {
			return transcript.Transcript{}, err
		}
	}
	return merge(heard[0], heard[1], sound.RightIsLouder), nil
}

// merge puts both sides' segments in order of their start. If only one side has
// words, as when the other holds music or hum, they get no label.
func merge(left, right transcript.Transcript, rightIsLouder func(start, end float64) bool) transcript.Transcript {
	// What is on both sides belongs to the louder one. The other is its echo.
	inLeft := repeatTest(left.Segments)
	right.Segments = slices.DeleteFunc(right.Segments, func(s transcript.Segment) bool { return inLeft(s) && !rightIsLouder(s.Start, s.End) })
	left.Segments = slices.DeleteFunc(left.Segments, repeatTest(right.Segments))
	merged := left
	if len(right.Text()) > len(left.Text()) {
		merged.Language = right.Language
	}
	if len(left.Segments) > 0 && len(right.Segments) > 0 {
		label(left, "left")
		label(right, "right")
	}
	merged.Segments = append(merged.Segments, right.Segments...)
	slices.SortStableFunc(merged.Segments, func(a, b transcript.Segment) int { return cmp.Compare(a.Start, b.Start) })
	merged.Gaps = append(merged.Gaps, right.Gaps...)
	slices.SortStableFunc(merged.Gaps, func(a, b transcript.Gap) int { return cmp.Compare(a.Start, b.Start) })
	return merged
}

func label(side transcript.Transcript, channel string) {
	for i := range side.Segments {
		side.Segments[i].Channel = channel
	}
	for i := range side.Gaps {
		side.Gaps[i].Channel = channel
	}
}

// repeatTest returns a test of whether a segment has mostly the words that others
// have at that time. That is crosstalk which package audio did not mute.
func repeatTest(others []transcript.Segment) func(transcript.Segment) bool {
	// Two people often say the same word or two at once, such as "bye bye".
	const minWords, maxDelay = 3, 0.5
	var otherWords []transcript.Word
	for _, other := range others {
		otherWords = append(otherWords, other.Words...)
	}
	isRepeated := func(word transcript.Word) bool {
		at, _ := slices.BinarySearchFunc(otherWords, word.Start-maxDelay, func(w transcript.Word, start float64) int { return cmp.Compare(w.Start, start) })
		for ; at < len(otherWords) && otherWords[at].Start <= word.Start+maxDelay; at++ {
			if strings.EqualFold(bare(otherWords[at]), bare(word)) {
				return true
			}
		}
		return false
	}
	return func(segment transcript.Segment) bool {
		repeated := 0
		for _, word := range segment.Words {
			if isRepeated(word) {
				repeated++
			}
		}
		return repeated >= minWords && 4*repeated >= 3*len(segment.Words)
	}
}

func bare(word transcript.Word) string { return strings.TrimFunc(word.Text, unicode.IsPunct) }
