package audio

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// maxJitter is how late, in seconds, a timestamp may be before it counts as a gap.
const maxJitter = 0.1

// A source is a sound track in an open file.
type source struct {
	ctx  context.Context
	file *os.File
	// track counts from 1. It is 0 for the default track.
	track int
	// rate is the one that is wanted in the end, which ffmpeg is asked for.
	rate int
}

// A decoder makes one pass over a source. Its blocks all have the same number
// of channels, and follow each other with no gap: a late start or a jump in the
// timestamps becomes silence, so that subtitles match the picture.
type decoder struct {
	source
	stream   *stream
	byFFmpeg bool
	channels int
	// duration is the length in seconds that the file states, or 0.
	duration float64

	// position is how many seconds have been returned, and decoded is where the
	// stream has got to. ffmpeg starts again from zero when it takes over.
	position, decoded float64
	// pending is a block that waits for the silence before it to be returned.
	pending block
	scratch []float32
}

func (s source) open() (*decoder, error) {
	info, err := s.file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() == 0 {
		return nil, fault.New(Unsupported, "the file is empty").Next("check that the recording was saved")
	}
	d := &decoder{source: s}
	d.stream, err = openStream(io.NewSectionReader(s.file, 0, info.Size()))
	switch {
	case err != nil:
		if err := d.fallBack(err); err != nil {
			return nil, err
		}
	case s.track > 1:
		return nil, fault.At("track", fault.Invalid("the file has only one sound track").Next("leave out track"))
	}
	d.channels, d.duration = d.stream.channels, d.stream.seconds
	if d.duration > MaxDuration.Seconds() {
		d.close()
		return nil, tooLong()
	}
	if d.stream.slow {
		_ = d.fallBack(nil) // without ffmpeg, the slow stream stays
	}
	return d, nil
}

// fallBack hands the file to ffmpeg, which forgives more, unless cause is final.
func (d *decoder) fallBack(cause error) error {
	if _, final := errors.AsType[*fault.Error](cause); final || d.byFFmpeg {
		return cause
	}
	opened, err := openFFmpeg(d.source, cause)
	if err != nil {
		return err
	}
	d.stream, d.byFFmpeg, d.decoded = opened, true, 0
	return nil
}

func (d *decoder) close() { d.stream.close() }

// next returns a block that is not empty, or io.EOF.
func (d *decoder) next() (block, error) {
	if err := d.ctx.Err(); err != nil {
		return block{}, err
	}
	for len(d.pending.samples) == 0 {
		if err := d.decode(); err != nil {
			return block{}, err
		}
	}
	b := d.pending
	if gap := int(math.Round((b.start - d.position) * float64(b.rate))); gap > 0 {
		b = d.silence(gap, b.rate)
	} else {
		b, d.pending = d.conform(b), block{}
	}
	d.position += b.seconds()
	return b, nil
}

// decode sets pending to the stream's next block, less what has been returned already.
func (d *decoder) decode() error {
	b, err := d.stream.read()
	if errors.Is(err, io.EOF) {
		return io.EOF
	} else if err != nil {
		return d.fallBack(fmt.Errorf("decoding failed at %.1f s: %w", d.position, err))
	}
	// An early timestamp is ignored, since to honour it would drop sound.
	if b.start < d.decoded+maxJitter {
		b.start = d.decoded
	}
	d.decoded = b.start + b.seconds()
	if d.decoded > MaxDuration.Seconds()+maxJitter {
		return tooLong()
	}
	repeated := int(math.Round((d.position - b.start) * float64(b.rate)))
	b.samples = b.samples[max(0, min(repeated, b.frames()))*b.channels:]
	d.pending = b
	return nil
}

// silence returns a block of that many silent frames, or of as many as a block holds.
func (d *decoder) silence(frames, rate int) block {
	length := min(frames*d.channels, blockLength(d.channels))
	d.scratch = slices.Grow(d.scratch[:0], length)[:length]
	clear(d.scratch)
	return block{samples: d.scratch, rate: rate, channels: d.channels}
}

// conform gives b the number of channels that the file started with. If b had another number,
// each new channel is the mean of b's old ones.
func (d *decoder) conform(b block) block {
	if b.channels == d.channels {
		return b
	}
	d.scratch = d.scratch[:0]
	for i := range b.frames() {
		var sum float32
		for _, sample := range b.samples[i*b.channels:][:b.channels] {
			sum += sample
		}
		for range d.channels {
			d.scratch = append(d.scratch, sum/float32(b.channels))
		}
	}
	return block{samples: d.scratch, rate: b.rate, channels: d.channels}
}
