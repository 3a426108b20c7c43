package transcribe

import (
	"cmp"
	"context"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/transcript"
)

// A listener has an engine recognise pieces, and does not take its word for
// them. Whisper repeats itself, skips sentences and hears words in noise.
type listener struct {
	engine Engine
	prompt string
	quick  bool
}

const (
	// A piece that goes wrong is halved if it has this many frames.
	shortestDivisible = 8 * framesPerSecond
	// With fewer seconds of speech, a short window often mistakes the language.
	shortestDetectable = 1.2
)

// hear returns what is said in a piece, timed from the start of the recording.
func (l listener) hear(ctx context.Context, p piece, language string) (Recognition, error) {
	if p.allSpeech() == 0 {
		return Recognition{}, nil
	}
	clip := Clip{
		Samples: p.levelled(), SoundEnd: seconds(p.soundEnd()), Language: language, Prompt: l.prompt,
		Thorough: !l.quick || language == "" && p.allSpeech() < shortestDetectable,
	}
	for {
		heard, err := l.recognize(ctx, clip)
		if err != nil {
			return Recognition{}, err
		}
		switch verdict := judge(p, heard); {
		case verdict.faulty && len(p.frames) >= shortestDivisible:
			return l.hearHalves(ctx, p, language)
		case (verdict.faulty || verdict.unsure) && !clip.Thorough:
			clip.Thorough = true
		case verdict.imagined:
			return Recognition{}, nil
		default:
			if heard.Unfinished {
				heard.Segments = withoutLoop(heard.Segments)
			}
			for i := range heard.Segments {
				heard.Segments[i].Start += seconds(p.first)
				heard.Segments[i].End += seconds(p.first)
			}
			return heard, nil
		}
	}
}

func (l listener) hearHalves(ctx context.Context, p piece, language string) (Recognition, error) {
	length := len(p.frames)
	middle := p.pause(length/3, 2*length/3)
	first, err := l.hear(ctx, p.slice(0, middle), language)
	if err != nil {
		return Recognition{}, err
	}
	second, err := l.hear(ctx, p.slice(middle, length), cmp.Or(language, first.Language))
	second.Language = cmp.Or(first.Language, second.Language)
	second.Segments = append(first.Segments, second.Segments...)
	return second, err
}

// recognize returns the segments that have words, in order and within the clip.
func (l listener) recognize(ctx context.Context, clip Clip) (Recognition, error) {
	heard, err := l.engine.Recognize(ctx, clip)
	var kept []transcript.Segment
	reached := 0.0
	for _, segment := range heard.Segments {
		if len(kept) > 0 && clip.Exhausted(reached) {
			heard.Unfinished = false
			break
		}
		if segment.Text = strings.Join(strings.Fields(strings.ToValidUTF8(segment.Text, "")), " "); !hasWords(segment.Text) {
			continue
		}
		segment.Start = min(max(segment.Start, reached), clip.Seconds()-seconds(1))
		segment.End = min(max(segment.End, segment.Start+seconds(1)), clip.Seconds())
		kept, reached = append(kept, segment), segment.End
	}
	heard.Segments = kept
	return heard, err
}
