package synthesize

import (
	"errors"
	"math"
)

const (
	// peak leaves room for a resampler's overshoot.
	peak = 0.9
	// minPeak is the peak below which a model has said nothing.
	minPeak = 1e-3
)

// pauseAfter returns the seconds of silence to add after a phrase.
func pauseAfter(phrase string) float64 {
	switch phrase[len(phrase)-1] {
	case '.', '!', '?':
		return 0.25
	case ',', ';', ':':
		return 0.1
	default:
		return 0
	}
}

// normalize brings a phrase to the same level as every other, and adds its pause.
func normalize(audio []float32, sampleRate int, pause float64) ([]float32, error) {
	var loudest float32
	for _, sample := range audio {
		loudest = max(loudest, sample, -sample)
	}
	if loudest < minPeak || math.IsNaN(float64(loudest)) {
		return nil, errors.New("the voice's model made no sound")
	}
	gain := peak / loudest
	for i := range audio {
		audio[i] *= gain
	}
	return append(audio, make([]float32, int(pause*float64(sampleRate)))...), nil
}
