package transcribe

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/vad"
)

// Lengths, in frames.
const (
	// Unbroken speech is cut at its best pause between these two.
	shortestCut, longestPiece = 18 * framesPerSecond, 29 * framesPerSecond
	// A silence of this length ends a piece, and is left out.
	longSilence = 2 * framesPerSecond
	// margin is kept around sound, for faint beginnings and endings.
	margin = 2 * framesPerSecond / 5
)

// A cutter reads a recording and hands out the pieces that hold speech. The
// pieces never overlap, so no word can be heard twice.
type cutter struct {
	audio    Reader
	detector *vad.Detector
	// ahead is the audio in memory. Its first taken frames are the latest piece.
	ahead piece
	taken int
	// read counts the samples so far.
	read  int64
	ended bool
}

func newCutter(audio Reader) *cutter { return &cutter{audio: audio, detector: vad.New()} }

// next returns the next piece, which is valid until the call after, or
// [io.EOF]. A piece may turn out to hold no speech.
func (c *cutter) next(ctx context.Context) (piece, error) {
	c.ahead.first += c.taken
	c.ahead.frames = slices.Delete(c.ahead.frames, 0, c.taken)
	c.ahead.samples = slices.Delete(c.ahead.samples, 0, c.taken*vad.FrameSize)
	if err := c.fill(ctx); err != nil {
		return piece{}, err
	}
	if len(c.ahead.frames) == 0 {
		return piece{}, io.EOF
	}
	c.taken = c.end()
	return c.ahead.slice(0, c.taken), nil
}

// end returns the length of the next piece.
func (c *cutter) end() int {
	frames := c.ahead.frames
	start := slices.IndexFunc(frames, func(f frame) bool { return f.sounding })
	switch {
	case start < 0 && c.ended:
		return len(frames)
	case start < 0:
		return len(frames) - margin
	case start > margin:
		return start - margin
	}
	soundEnd := start
	for i := start; i < len(frames); i++ {
		if frames[i].sounding {
			soundEnd = i + 1
		} else if i-soundEnd >= longSilence {
			return soundEnd + margin
		}
	}
	if c.ended {
		return min(soundEnd+margin, len(frames))
	}
	// Stop short, so that a pause is seen from both sides.
	return c.ahead.pause(shortestCut, longestPiece-margin)
}

// fill reads until it has the longest piece, or the recording ends.
func (c *cutter) fill(ctx context.Context) error {
	const batch = framesPerSecond
	for !c.ended && len(c.ahead.frames) < longestPiece {
		if err := ctx.Err(); err != nil {
			return err
		}
		had, wanted := len(c.ahead.samples), min(batch, longestPiece-len(c.ahead.frames))*vad.FrameSize
		samples := slices.Grow(c.ahead.samples, wanted)[:had+wanted]
		n, err := readFull(c.audio, samples[had:])
		if c.ended = errors.Is(err, io.EOF); err != nil && !c.ended {
			return err
		}
		c.read += int64(n)
		clear(samples[had+n:])
		c.ahead.samples = samples[:had+(n+vad.FrameSize-1)/vad.FrameSize*vad.FrameSize]
		for samples := range slices.Chunk(c.ahead.samples[had:], vad.FrameSize) {
			c.ahead.frames = append(c.ahead.frames, c.measure(samples))
		}
	}
	return nil
}

func readFull(audio Reader, samples []float32) (n int, err error) {
	for n < len(samples) && err == nil {
		var more int
		more, err = audio.Read(samples[n:])
		n += more
	}
	return n, err
}

func (c *cutter) measure(samples []float32) (f frame) {
	for i := range samples {
		// One sample that is not a number would spoil the whole clip.
		if sample := samples[i]; !(-loudest <= sample && sample <= loudest) {
			samples[i] = 0
		}
		// Differences discount hum and rumble, and count the faint hiss of an s.
		step := samples[i] - samples[max(i-1, 0)]
		f.energy += step * step
	}
	f.speech = c.detector.Frame(samples)
	f.sounding = c.detector.Sounding()
	return f
}

// loudest allows for files whose floats are on the scale of 16-bit integers.
const loudest = 1 << 16
