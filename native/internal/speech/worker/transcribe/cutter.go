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
	second = SampleRate / vad.FrameSize
	// A silence of this length ends a piece, and is left out.
	longSilence = 2 * second
	// margin is kept around speech, for faint beginnings and endings.
	margin = second / 2
)

// A cutter reads a recording and hands out the pieces that hold speech. The
// pieces never overlap, so no word can be heard twice.
type cutter struct {
	audio  Reader
	detect vad.Detector
	// window is the most frames in a piece.
	window int
	// keepLoud also hands out what is about as loud as the speech. In noise or music
	// the detector can miss whole sentences that Parakeet gets right.
	keepLoud bool
	// speechEnergy is a running mean over the latest speechFrames frames of speech.
	speechEnergy, speechFrames float32

	// ahead is the audio in memory. Its first taken frames are the latest piece.
	ahead piece
	taken int
	// read counts the samples so far.
	read            int64
	speaking, ended bool
}

// position returns how many seconds have been handed out.
func (c *cutter) position() float64 {
	return min(seconds(c.ahead.first+c.taken), float64(c.read)/SampleRate)
}

// next returns the next piece, which is valid until the call after, or
// [io.EOF]. A piece may turn out to hold no speech.
func (c *cutter) next(ctx context.Context) (piece, error) {
	c.ahead.first += c.taken
	c.ahead.frames = slices.Delete(c.ahead.frames, 0, c.taken)
	c.ahead.samples = slices.Delete(c.ahead.samples, 0, c.taken*vad.FrameSize)
	c.taken = 0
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
	length, runs := len(c.ahead.frames), c.ahead.runs(longSilence, func(f frame) bool { return f.wanted })
	switch {
	case runs == nil && c.ended:
		return length
	case runs == nil:
		return length - margin
	case runs[0].from > margin:
		return runs[0].from - margin
	case c.ended || length-runs[0].to > longSilence:
		return min(runs[0].to+margin, length)
	}
	// Unbroken speech is cut at its best pause. Stop short, so that a pause is seen from both sides.
	return c.ahead.pause(c.window*3/5, c.window-margin)
}

// fill reads until it has a whole window, or the recording ends.
func (c *cutter) fill(ctx context.Context) error {
	if err := ctx.Err(); err != nil || c.ended {
		return err
	}
	had, size := len(c.ahead.samples), c.window*vad.FrameSize
	samples := slices.Grow(c.ahead.samples, size-had)[:size]
	n, err := readFull(c.audio, samples[had:])
	c.ended = errors.Is(err, io.EOF)
	if err != nil && !c.ended {
		return err
	}
	c.read += int64(n)
	clear(samples[had+n:])
	c.ahead.samples = samples[:had+(n+vad.FrameSize-1)/vad.FrameSize*vad.FrameSize]
	return c.measure(ctx, c.ahead.samples[had:])
}

func readFull(audio Reader, samples []float32) (n int, err error) {
	for n < len(samples) && err == nil {
		var more int
		more, err = audio.Read(samples[n:])
		n += more
	}
	return n, err
}

// measure adds a frame for each [vad.FrameSize] of the new samples.
func (c *cutter) measure(ctx context.Context, samples []float32) error {
	// maxSample allows for files whose floats are on the scale of 16-bit integers.
	const maxSample = 1 << 16
	for i, sample := range samples {
		// One sample that is not a number would spoil the whole clip.
		if !(-maxSample <= sample && sample <= maxSample) {
			samples[i] = 0
		}
	}
	probabilities, err := c.detect(ctx, samples)
	first := len(c.ahead.frames)
	for i, probability := range probabilities {
		c.speaking = vad.IsSpeech(probability, c.speaking)
		f := frame{energy: energy(samples[i*vad.FrameSize:][:vad.FrameSize]), probability: probability, speech: c.speaking}
		if f.speech {
			c.speechFrames = min(c.speechFrames+1, 5*second)
			c.speechEnergy += (f.energy - c.speechEnergy) / c.speechFrames
		}
		c.ahead.frames = append(c.ahead.frames, f)
	}
	const loudShare = 0.1
	for i, f := range c.ahead.frames[first:] {
		c.ahead.frames[first+i].wanted = f.speech || c.keepLoud && f.energy > loudShare*c.speechEnergy
	}
	return err
}

// energy sums the squares of the steps between samples, which discounts hum and
// rumble, and counts the faint hiss of an s.
func energy(samples []float32) (sum float32) {
	for i, sample := range samples[1:] {
		sum += (sample - samples[i]) * (sample - samples[i])
	}
	return sum
}
