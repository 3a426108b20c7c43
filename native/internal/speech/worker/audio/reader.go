package audio

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// A Selection picks part of a file's sound. The zero Selection is every
// channel of the default track.
type Selection struct {
	// Track and Channel count from 1.
	Track, Channel int
	// Mix keeps [Reader.Split] from taking the channels apart.
	Mix bool
}

// A Reader gives a file's sound as mono samples from -1 to 1. It holds only a
// block of them at a time, however long the file is.
type Reader struct {
	source   source
	duration float64
	together bool
	// decoder is nil from the end of the survey until the first Read.
	decoder *decoder
	// survey is nil unless the channels are mixed by it.
	survey *survey
	// mix is nil until it has been decided.
	mix mix
	// replay is what remains of a recording that the survey kept whole.
	replay []block

	mixer                   mixer
	resampler               *Resampler
	rate                    int // of the resampler's input
	limiter                 limiter
	mixed, resampled, ready []float32
	err                     error
}

// Open reads the default track of file, which must stay open, at rate hertz.
// The contents decide the format, not the name. Reading fails once ctx ends.
func Open(ctx context.Context, file *os.File, rate int) (*Reader, error) {
	return Selection{}.Open(ctx, file, rate)
}

// Open is like the function [Open], for the selected sound.
func (s Selection) Open(ctx context.Context, file *os.File, rate int) (*Reader, error) {
	from := source{ctx: ctx, file: file, track: s.Track, rate: rate}
	d, err := from.open()
	if err != nil {
		return nil, err
	}
	r := &Reader{source: from, duration: d.duration, decoder: d, together: s.Mix}
	switch {
	case s.Channel > d.channels:
		d.close()
		return nil, fault.At("channel", fault.Invalid("the sound has no channel %d, only %d", s.Channel, d.channels).Next("leave out channel"))
	case s.Channel > 0 || d.channels == 1:
		r.mix = onlyChannel(max(0, s.Channel-1))
	}
	return r, nil
}

// Duration returns the length in seconds that the file states, or 0.
func (r *Reader) Duration() float64 { return r.duration }

// Split returns a Reader for the left channel and one for the right, if each
// has a sound of its own, as the two sides of a call do. Otherwise it returns
// none. Call it before Read, and read the two one after the other.
func (r *Reader) Split() ([]*Reader, error) {
	if err := r.decideMix(); err != nil || r.survey == nil || r.together {
		return nil, err
	}
	var sides []*Reader
	for _, side := range r.survey.sides() {
		sides = append(sides, &Reader{source: r.source, duration: r.duration, mix: side, replay: r.replay})
	}
	return sides, nil
}

// RightIsLouder compares the sides that [Reader.Split] returned, between two times in seconds.
func (r *Reader) RightIsLouder(start, end float64) bool {
	return r.survey.louder(int((start+end)/2*windowsPerSecond), int((end-start)/2*windowsPerSecond)) == right
}

// Read fills samples as an [io.Reader] fills bytes.
func (r *Reader) Read(samples []float32) (int, error) {
	for len(r.ready) == 0 && r.err == nil {
		r.err = r.fill()
	}
	if len(r.ready) == 0 {
		return 0, r.err
	}
	n := copy(samples, r.ready)
	r.ready = r.ready[n:]
	return n, nil
}

// Close ends any decoding still under way. It leaves the file open.
func (r *Reader) Close() {
	if r.decoder != nil {
		r.decoder.close()
		r.decoder = nil
	}
}

// decideMix surveys the whole recording, unless the mix is known.
func (r *Reader) decideMix() error {
	// A short recording is kept, since starting ffmpeg again would be a large share of the work.
	const maxKeptSamples = 4 << 20
	if r.mix != nil {
		return nil
	}
	defer r.Close()
	r.survey = newSurvey(r.decoder.channels)
	for total := 0; ; {
		b, err := r.decoder.next()
		if errors.Is(err, io.EOF) {
			r.duration, r.mix = r.decoder.position, r.survey.downmix()
			return nil
		} else if err != nil {
			r.err = err
			return err
		}
		r.survey.add(b)
		total += len(b.samples)
		if total <= maxKeptSamples {
			b.samples = slices.Clone(b.samples)
			r.replay = append(r.replay, b)
		} else {
			r.replay = nil
		}
	}
}

func (r *Reader) nextBlock() (b block, err error) {
	if err := r.source.ctx.Err(); err != nil {
		return b, err
	}
	if err := r.decideMix(); err != nil {
		return b, err
	}
	switch {
	case len(r.replay) > 0:
		b, r.replay = r.replay[0], r.replay[1:]
		return b, nil
	case r.replay != nil:
		return b, io.EOF
	case r.decoder == nil:
		r.decoder, err = r.source.open()
		if err != nil {
			return b, err
		}
	}
	return r.decoder.next()
}

// fill makes the next samples ready. It may also do so when it returns io.EOF.
func (r *Reader) fill() error {
	b, err := r.nextBlock()
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	r.resampled = r.resampled[:0]
	if r.resampler != nil && (err != nil || b.rate != r.rate) {
		r.resampled, r.resampler = r.resampler.Flush(r.resampled), nil
	}
	if err == nil {
		if r.resampler == nil {
			r.resampler, r.rate = NewResampler(b.rate, r.source.rate), b.rate
		}
		r.mixed = r.mixer.append(r.mixed[:0], b, r.mix)
		r.resampled = r.resampler.Append(r.resampled, r.mixed)
	}
	r.limiter.limit(r.resampled, r.source.rate)
	r.ready = r.resampled
	return err
}
