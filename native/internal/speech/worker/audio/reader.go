// Package audio reads sound files as a stream of mono samples, resamples, and
// writes WAV. It decodes WAV, MP3, FLAC and Ogg Opus itself, and leaves other
// formats to an installed ffmpeg.
package audio

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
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

// Longest is the length past which a recording is refused.
const Longest = 8 * time.Hour

// The sample rates that a file may have, in hertz.
const (
	lowestRate  = 4_000
	highestRate = 384_000
)

// A stream is an opened file of one format.
type stream struct {
	rate, channels int
	// seconds is the length that the file states, or 0.
	seconds float64
	// next appends some whole frames of interleaved samples to dst. After the last it returns io.EOF.
	next func(dst []float32) ([]float32, error)
	// stop, if set, ends the stream early.
	stop func()
	// slow says that ffmpeg, if it is installed, would be done sooner.
	slow bool
}

// A Reader gives a file's sound as mono samples from -1 to 1. Its memory does
// not depend on the file's length.
type Reader struct {
	ctx  context.Context
	file *os.File
	rate int

	stream    *stream
	mixer     mixer
	resampler *Resampler
	// byFFmpeg is set once our own decoders have given up.
	byFFmpeg bool

	decoded, mixed, resampled, ready []float32
	// position counts the samples made so far, and repeats those that ffmpeg
	// has yet to make again after taking over.
	position, repeats int
	err               error
}

// Open reads file, which must stay open, at rate hertz. The contents decide
// the format, not the name. Reading fails once ctx ends.
func Open(ctx context.Context, file *os.File, rate int) (*Reader, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() == 0 {
		return nil, fault.New(Unsupported, "the file is empty").Next("check that the recording was saved")
	}
	r := &Reader{ctx: ctx, file: file, rate: rate}
	err = guard(func() error {
		opened, err := openStream(io.NewSectionReader(file, 0, info.Size()))
		if err != nil {
			return err
		}
		return r.use(opened)
	})
	if err != nil {
		if err = r.fallBack(err); err != nil {
			r.Close()
			return nil, err
		}
	} else if r.stream.slow {
		if quick, err := openFFmpeg(ctx, file, rate, nil); err == nil {
			quick.seconds, r.byFFmpeg = r.stream.seconds, true
			return r, r.use(quick)
		}
	}
	return r, nil
}

// Duration returns the length in seconds that the file states, or 0.
func (r *Reader) Duration() float64 { return r.stream.seconds }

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
	if r.stream != nil && r.stream.stop != nil {
		r.stream.stop()
	}
}

func (r *Reader) use(opened *stream) error {
	r.stream = opened
	if opened.rate < lowestRate || opened.rate > highestRate {
		return fmt.Errorf("its sample rate is %d Hz", opened.rate)
	}
	if opened.seconds > Longest.Seconds() {
		return tooLong()
	}
	r.mixer, r.resampler = mixer{channels: opened.channels}, NewResampler(opened.rate, r.rate)
	return nil
}

func (r *Reader) fill() error {
	if err := r.ctx.Err(); err != nil {
		return err
	}
	err := guard(func() (err error) {
		r.decoded, err = r.stream.next(r.decoded[:0])
		return err
	})
	switch {
	case err == nil:
		r.mixed = r.mixer.append(r.mixed[:0], r.decoded)
		r.resampled = r.resampler.Append(r.resampled[:0], r.mixed)
	case errors.Is(err, io.EOF):
		r.resampled = r.resampler.Flush(r.resampled[:0])
	default:
		return r.fallBack(fmt.Errorf("decoding failed at %.1f s: %w", float64(r.position)/float64(r.rate), err))
	}
	repeated := min(r.repeats, len(r.resampled))
	r.repeats -= repeated
	r.ready = r.resampled[repeated:]
	for i, sample := range r.ready {
		r.ready[i] = clip(sample)
	}
	if r.position += len(r.ready); r.position > int(Longest.Seconds())*r.rate {
		return tooLong()
	}
	return err
}

// fallBack hands the file to ffmpeg, which forgives more, unless cause is final.
func (r *Reader) fallBack(cause error) error {
	if _, final := errors.AsType[*fault.Error](cause); final || r.byFFmpeg {
		return cause
	}
	r.byFFmpeg, r.repeats = true, r.position
	opened, err := openFFmpeg(r.ctx, r.file, r.rate, cause)
	if err != nil {
		return err
	}
	return r.use(opened)
}

var (
	errOtherFormat   = errors.New("it is not WAV, MP3, FLAC or Ogg Opus")
	errFormatChanges = errors.New("its sample rate or channels change")
)

func openStream(file *io.SectionReader) (*stream, error) {
	start := int64(0)
	for size := id3Size(peek(file, 0, id3HeaderSize)); size > 0; size = id3Size(peek(file, start, id3HeaderSize)) {
		start += size
	}
	file = io.NewSectionReader(file, start, max(0, file.Size()-start))
	switch magic := peek(file, 0, 12); {
	case bytes.HasSuffix(magic, []byte("WAVE")):
		return openWAV(file)
	case bytes.HasPrefix(magic, []byte(flacMagic)):
		return openFLAC(file)
	case bytes.HasPrefix(magic, []byte("OggS")):
		return openOpus(file)
	default:
		return openMP3(file)
	}
}

// peek returns up to size bytes from offset on.
func peek(file io.ReaderAt, offset int64, size int) []byte {
	data := make([]byte, size)
	n, _ := file.ReadAt(data, offset)
	return data[:n]
}

// guard turns a decoder's panic over a damaged file into an error.
func guard(decode func() error) (err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("it is damaged")
		}
	}()
	return decode()
}

func tooLong() error {
	return fault.New(DurationLimit, "the recording is longer than %.0f hours", Longest.Hours()).Next("split it and call once for each part")
}

// clip keeps a sample within -1 and 1, and makes NaN silence.
func clip(sample float32) float32 {
	switch {
	case sample >= -1 && sample <= 1:
		return sample
	case sample > 1:
		return 1
	case sample < -1:
		return -1
	}
	return 0
}
