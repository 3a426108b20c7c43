package transcribe

import (
	"math"
	"slices"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/vad"
)

// A frame is what we know of [vad.FrameSize] samples.
type frame struct {
	energy float32
	// probability is the detector's, and speech its verdict.
	probability float32
	speech      bool
	// wanted says that the model should hear the frame.
	wanted bool
}

// A piece is a stretch of the recording, in whole frames.
type piece struct {
	// first counts the frames that came before.
	first   int
	frames  []frame
	samples []float32
}

func seconds(frames int) float64 { return float64(frames) * vad.FrameSize / SampleRate }

func frameCount(seconds float64) int { return int(seconds * SampleRate / vad.FrameSize) }

// start and end are the piece's times in the recording.
func (p piece) start() float64   { return seconds(p.first) }
func (p piece) end() float64     { return seconds(p.first + len(p.frames)) }
func (p piece) seconds() float64 { return seconds(len(p.frames)) }

// between returns the part of p between two times in the recording.
func (p piece) between(start, end float64) piece {
	frame := func(time float64) int { return min(max(frameCount(time+seconds(1)/2)-p.first, 0), len(p.frames)) }
	return p.slice(frame(start), max(frame(start), frame(end)))
}

// phrases cuts p in the middle of each pause at which the language might change.
func (p piece) phrases() (phrases []piece) {
	runs, from := p.speechRuns(second/4), 0
	for i := 1; i < len(runs); i++ {
		to := (runs[i-1].to + runs[i].from) / 2
		phrases, from = append(phrases, p.slice(from, to)), to
	}
	return append(phrases, p.slice(from, len(p.frames)))
}

// halves cuts p at a pause near its middle.
func (p piece) halves() []piece {
	length := len(p.frames)
	middle := p.pause(length/3, 2*length/3)
	return []piece{p.slice(0, middle), p.slice(middle, length)}
}

func (p piece) slice(from, to int) piece {
	return piece{p.first + from, p.frames[from:to], p.samples[from*vad.FrameSize : to*vad.FrameSize]}
}

func (p piece) clone() piece { return piece{p.first, slices.Clone(p.frames), slices.Clone(p.samples)} }

// speech returns how many seconds of speech there are between two times in the piece.
func (p piece) speech(from, to float64) float64 {
	count := 0
	for i, f := range p.frames {
		if f.speech && from <= seconds(i) && seconds(i) < to {
			count++
		}
	}
	return seconds(count)
}

func (p piece) allSpeech() float64 { return p.speech(0, math.Inf(1)) }

// likely returns how many seconds of p the detector gave at least a probability.
func (p piece) likely(probability float32) float64 {
	count := 0
	for _, f := range p.frames {
		if f.probability >= probability {
			count++
		}
	}
	return seconds(count)
}

func (p piece) meanEnergy() (mean float64) {
	for _, f := range p.frames {
		mean += float64(f.energy) / float64(len(p.frames))
	}
	return mean
}

// A span is a range of a piece's frames.
type span struct{ from, to int }

// speechRuns returns the runs of speech, joining those that at most maxPause frames divide.
func (p piece) speechRuns(maxPause int) []span {
	return p.runs(maxPause, func(f frame) bool { return f.speech })
}

func (p piece) runs(maxPause int, counts func(frame) bool) (runs []span) {
	for i, f := range p.frames {
		switch last := len(runs) - 1; {
		case !counts(f):
		case last >= 0 && i-runs[last].to <= maxPause:
			runs[last].to = i + 1
		default:
			runs = append(runs, span{i, i + 1})
		}
	}
	return runs
}

// pause returns the best frame to cut at, between two others: the middle of
// the quietest and longest pause, and the later of two that are alike.
func (p piece) pause(from, to int) int {
	totals := make([]float64, len(p.frames)+1)
	for i, f := range p.frames {
		totals[i+1] = totals[i] + float64(f.energy)
	}
	// Anything 35 dB below the mean is as good as silence.
	floor := totals[len(p.frames)] / float64(len(p.frames)) * 3e-4
	best, lowest := to, math.Inf(1)
	for i := from; i < to; i++ {
		loudness := 1.0
		if p.frames[i].speech {
			loudness = 100 // In noise, the detector knows better than the energy does.
		}
		// These reach over a gap between words, between phrases and between sentences.
		for _, reach := range [...]int{1, 4, 8, 12} {
			start, end := max(0, i-reach), min(len(p.frames), i+reach)
			loudness *= floor + (totals[end]-totals[start])/float64(end-start)
		}
		if loudness <= lowest*1.001 {
			best, lowest = i, min(lowest, loudness)
		}
	}
	return best
}

// levelled returns the samples, made as loud as the models expect if they are faint.
// A DC offset does not count as loudness.
func (p piece) levelled() []float32 {
	const faint = 0.25
	if len(p.samples) == 0 {
		return nil
	}
	var sum float64
	for _, sample := range p.samples {
		sum += float64(sample)
	}
	offset := float32(sum / float64(len(p.samples)))
	peak := max(slices.Max(p.samples)-offset, offset-slices.Min(p.samples))
	if peak >= faint || peak == 0 {
		return p.samples
	}
	louder := make([]float32, len(p.samples))
	for i, sample := range p.samples {
		louder[i] = (sample - offset) * (faint / peak)
	}
	return louder
}
