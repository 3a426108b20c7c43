package transcribe

import (
	"context"
	"math"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/transcript"
)

// settlingSpeech is how many seconds of one language settle it as the recording's.
const settlingSpeech = 8

// A draft gathers a recording's segments and works out its language. A word or
// two is too little to tell that by, so pieces are held until it is settled,
// and those that were taken for another language are heard again.
type draft struct {
	listener
	language string
	segments []transcript.Segment

	held []heldPiece
	// votes holds the seconds of speech in each language, and leader the one with most.
	votes  map[string]float64
	leader string
}

type heldPiece struct {
	piece
	heard Recognition
}

func (d *draft) add(ctx context.Context, p piece) error {
	heard, err := d.hear(ctx, p, d.language)
	if err != nil || len(heard.Segments) == 0 {
		return err
	}
	if d.language != "" {
		d.segments = append(d.segments, heard.Segments...)
		return nil
	}
	d.held = append(d.held, heldPiece{p.clone(), heard})
	// Even a grunt counts for something, which bounds what is held.
	if d.votes[heard.Language] += max(p.allSpeech(), seconds(len(p.frames))/4); d.votes[heard.Language] > d.votes[d.leader] {
		d.leader = heard.Language
	}
	if d.votes[d.leader] < settlingSpeech {
		return nil
	}
	return d.settle(ctx)
}

func (d *draft) settle(ctx context.Context) (err error) {
	for _, held := range d.held {
		if d.language = d.leader; held.heard.Language != d.language {
			if held.heard, err = d.hear(ctx, held.piece, d.language); err != nil {
				return err
			}
		}
		d.segments = append(d.segments, held.heard.Segments...)
	}
	d.held = nil
	return nil
}

func (d *draft) finish(ctx context.Context, duration float64) (transcript.Transcript, error) {
	if err := d.settle(ctx); err != nil {
		return transcript.Transcript{}, err
	}
	tidy := func(time float64) float64 { return min(math.Round(time*1000), math.Floor(duration*1000)) / 1000 }
	segments := make([]transcript.Segment, len(d.segments))
	for i, segment := range d.segments {
		segments[i] = transcript.Segment{Start: tidy(segment.Start), End: tidy(segment.End), Text: segment.Text}
	}
	return transcript.Transcript{Language: d.language, Duration: duration, Segments: segments}, nil
}
