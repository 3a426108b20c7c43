package transcribe

import (
	"math"
	"slices"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/vad"
)

const framesPerSecond = SampleRate / vad.FrameSize

// A frame is what we know of [vad.FrameSize] samples.
type frame struct {
	energy           float32
	sounding, speech bool
}

// A piece is a stretch of the recording, in whole frames.
type piece struct {
	// first counts the frames that came before.
	first   int
	frames  []frame
	samples []float32
}

func seconds(frames int) float64 { return float64(frames) / framesPerSecond }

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

// soundEnd returns the frame after the last sound.
func (p piece) soundEnd() int {
	for i, f := range slices.Backward(p.frames) {
		if f.sounding {
			return i + 1
		}
	}
	return 0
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
		// These reach over a gap between words, between phrases and between sentences.
		for _, reach := range [...]int{2, 6, 12, 20} {
			start, end := max(0, i-reach), min(len(p.frames), i+reach)
			loudness *= floor + (totals[end]-totals[start])/float64(end-start)
		}
		if loudness <= lowest*1.001 {
			best, lowest = i, min(lowest, loudness)
		}
	}
	return best
}

// levelled returns the samples, made as loud as Whisper expects if they are faint.
func (p piece) levelled() []float32 {
	const faint = 0.25
	var peak float32
	for _, sample := range p.samples {
		if sample > peak {
			peak = sample
		} else if -sample > peak {
			peak = -sample
		}
	}
	if peak >= faint || peak == 0 {
		return p.samples
	}
	louder := make([]float32, len(p.samples))
	for i, sample := range p.samples {
		louder[i] = sample * (faint / peak)
	}
	return louder
}
