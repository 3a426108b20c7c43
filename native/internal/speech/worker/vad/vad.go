// Package vad is voice activity detection: it tells speech from other sound in
// 16 kHz audio. It runs Silero VAD, which is behind the build tag "speech".
package vad

import "context"

// FrameSize is the number of samples in a frame: 32 ms.
const FrameSize = 512

// IsSpeech judges a frame by its probability. It takes less to go on with speech than to begin it.
func IsSpeech(probability float32, wasSpeech bool) bool {
	const onset, offset = 0.5, 0.35
	return probability >= onset || wasSpeech && probability >= offset
}

// A Detector follows one stream. It takes the next samples, in whole frames, and
// returns the probability of speech in each frame.
type Detector func(ctx context.Context, samples []float32) ([]float32, error)
