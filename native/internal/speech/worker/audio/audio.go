// Package audio reads sound files as a stream of mono samples, resamples, and
// writes WAV. It decodes WAV, MP3, FLAC and Ogg Opus itself, and leaves other
// formats to an installed ffmpeg.
//
// Sound passes through these steps:
//
//   - A stream decodes one format into blocks of interleaved samples.
//   - A decoder picks the stream, and fills gaps in its timestamps with silence.
//   - A survey, made in a pass of its own, decides how the channels are mixed.
//   - A [Reader] mixes the channels, resamples, and keeps the level within full scale.
package audio

import (
	"math"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// The codes of this package.
const (
	WAVInvalid     fault.Code = "WAV_INVALID"
	WAVUnsupported fault.Code = "WAV_UNSUPPORTED"
	Unsupported    fault.Code = "AUDIO_UNSUPPORTED"
	DurationLimit  fault.Code = "AUDIO_DURATION_LIMIT"
)

// MaxDuration is the length past which a recording is refused.
const MaxDuration = 8 * time.Hour

// The sample rates that a file may have, in hertz.
const (
	minRate = 4_000
	maxRate = 384_000
)

func tooLong() error {
	return fault.New(DurationLimit, "the recording is longer than %.0f hours", MaxDuration.Hours()).Next("split it and call once for each part")
}

// clip keeps a sample within -1 and 1, and makes NaN silence.
func clip(sample float32) float32 { return max(-1, min(plausible(sample), 1)) }

// plausible returns 0 for a float that cannot be a sample: NaN, or one beyond the range of
// 32-bit integers, which is the widest scale that programs write.
func plausible(sample float32) float32 {
	if sample >= math.MinInt32 && sample <= math.MaxInt32 {
		return sample
	}
	return 0
}
