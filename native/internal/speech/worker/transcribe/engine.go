package transcribe

import (
	"context"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/transcript"
)

// An Engine runs a Whisper model. [Transcribe] does everything that does not
// depend on how. Engines are safe for concurrent use; calls may take turns.
type Engine interface {
	// Recognize returns what is said in one clip.
	Recognize(ctx context.Context, clip Clip) (Recognition, error)
	// Close frees the model. No call may be under way.
	Close() error
}

// A Clip is at most 30 seconds of audio that holds speech.
type Clip struct {
	Samples []float32
	// SoundEnd is when the last sound ends, in seconds.
	SoundEnd float64
	// Language is one of [transcript.Languages], or empty to detect it.
	Language string
	// Prompt is text that the model takes to have come before the clip.
	Prompt string
	// Thorough asks for the full 30-second window that Whisper was trained on.
	// Otherwise the engine may save time with a shorter one.
	Thorough bool
}

// Seconds returns the clip's length.
func (c Clip) Seconds() float64 { return float64(len(c.Samples)) / SampleRate }

// Exhausted reports whether nothing can follow a segment that ends at a time.
// An engine may stop there: in a short window the model often starts over.
func (c Clip) Exhausted(time float64) bool { return time > c.SoundEnd-0.3 }

// TokenLimit returns more tokens than anyone could say in the clip, in any
// script. An engine stops there, since the model must be repeating itself.
func (c Clip) TokenLimit() int { return min(224, 24+int(40*c.Seconds())) }

// A Recognition is what an [Engine] heard in a [Clip].
type Recognition struct {
	Language string
	// Segments are timed from the start of the clip. Their text is as the
	// model wrote it, spaces included.
	Segments []transcript.Segment
	// Confidence is the mean logarithm of the text tokens' probabilities.
	Confidence float64
	// NoSpeech is the model's own estimate of the chance that nobody speaks.
	NoSpeech float64
	// Unfinished says that the model had not ended at the token limit.
	Unfinished bool
}
