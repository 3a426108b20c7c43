// Package transcribe turns a stream of speech into timed text. It finds the
// speech, cuts it into clips that Whisper can take, and checks what an
// [Engine] makes of each. It is pure Go; package engine opens an Engine.
package transcribe

import (
	"context"
	"errors"
	"io"
	"strings"
	"unicode"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/transcript"
)

// SampleRate is the rate of all audio here, in hertz.
const SampleRate = 16000

// A Reader gives mono samples in [-1, 1] at [SampleRate], as an [io.Reader]
// gives bytes.
type Reader interface {
	Read(samples []float32) (n int, err error)
}

// NewReader returns a [Reader] of samples that are already in memory.
func NewReader(samples []float32) Reader { return &sliceReader{samples} }

type sliceReader struct{ rest []float32 }

func (r *sliceReader) Read(samples []float32) (int, error) {
	if len(r.rest) == 0 {
		return 0, io.EOF
	}
	n := copy(samples, r.rest)
	r.rest = r.rest[n:]
	return n, nil
}

// Options guide a transcription. All are optional.
type Options struct {
	// Language is a tag that [transcript.ParseLanguage] accepts.
	Language string
	// Vocabulary lists words to favour, such as names and jargon.
	Vocabulary []string
	// Quick first tries a window as short as the clip. For a few seconds of speech
	// that is several times faster, at about one more error in a hundred words.
	Quick bool
	// Progress is told how many seconds of the recording are done.
	Progress func(seconds float64)
}

// Transcribe reads audio to its end and returns what is said in it.
func Transcribe(ctx context.Context, engine Engine, audio Reader, options Options) (transcript.Transcript, error) {
	language, err := transcript.ParseLanguage(options.Language)
	if err != nil {
		return transcript.Transcript{}, err
	}
	pieces := newCutter(audio)
	text := draft{listener: listener{engine, prompt(options.Vocabulary), options.Quick}, language: language, votes: map[string]float64{}}
	for {
		p, err := pieces.next(ctx)
		duration := float64(pieces.read) / SampleRate
		if errors.Is(err, io.EOF) {
			return text.finish(ctx, duration)
		}
		if err == nil {
			err = text.add(ctx, p)
		}
		if err != nil {
			return transcript.Transcript{}, err
		}
		if options.Progress != nil {
			options.Progress(min(seconds(p.first+len(p.frames)), duration))
		}
	}
}

// prompt lists as many of the words as surely fit into the model's context.
func prompt(vocabulary []string) string {
	const longest = 600
	var text string
	for _, word := range vocabulary {
		word = strings.Join(strings.FieldsFunc(word, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
		if word != "" && len(text)+len(word) <= longest {
			text += word + ", "
		}
	}
	if text == "" {
		return ""
	}
	return strings.TrimSuffix(text, ", ") + "."
}
