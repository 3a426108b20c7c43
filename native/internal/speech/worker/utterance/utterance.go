// Package utterance listens until someone has spoken and then paused.
// Recognition starts as the pause does, so the words are usually ready by the
// time it is long enough to count as the end.
package utterance

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/device"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/vad"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// Time is counted in frames of audio, so a busy machine cannot shorten a pause.
const (
	frameLength = time.Second * device.FrameSize / device.RecordingRate

	// endingPause leaves room for the breath in "yes … but not that".
	endingPause = time.Second
	// likelyEnd is the pause at which recognition starts.
	likelyEnd = 300 * time.Millisecond
	// leadIn is kept from before speech is detected, for its soft beginning.
	leadIn = time.Second
	// earliestStart is how soon speech can be detected that began after the cue.
	earliestStart = 400 * time.Millisecond
	// startTimeout is how long the speaker has to begin.
	startTimeout = 10 * time.Second
)

// A Listener hears one utterance at a time.
type Listener struct {
	// Frame returns the next 20 ms, as [device.Recording.Frame] does.
	Frame func(context.Context) ([]float32, error)
	// Detect is for this listener alone.
	Detect vad.Detector
	// Recognize returns the words in samples, or "" for noise. Calls never overlap.
	Recognize func(ctx context.Context, samples []float32) (string, error)
}

// An Utterance is what was heard. Its text is empty if nobody spoke in time.
type Utterance struct {
	Text string
	// Early means that the speaker may have begun before the recording did.
	Early bool
	// CutOff means that the limit came before the speaker had finished.
	CutOff bool
}

// Listen returns the first utterance that has words in it. It takes at most limit of audio.
func (l Listener) Listen(ctx context.Context, limit time.Duration) (Utterance, error) {
	heard := clip{detect: l.Detect}
	draft := draft{recognize: l.Recognize}
	defer draft.discard()

	for elapsed := time.Duration(0); elapsed < limit && (heard.hasSpeech || elapsed < startTimeout); elapsed += frameLength {
		frame, err := l.Frame(ctx)
		if errors.Is(err, device.ErrEcho) {
			heard.forget()
			continue
		} else if err != nil {
			return Utterance{}, err
		}
		if err := heard.add(ctx, frame); err != nil {
			return Utterance{}, err
		}
		switch {
		case !heard.hasSpeech:
		case heard.pause == 0:
			draft.abandon()
		case heard.pause == likelyEnd:
			draft.begin(ctx, heard.samples)
		case heard.pause == endingPause:
			if text, err := draft.wait(); text != "" || err != nil {
				return Utterance{Text: text, Early: heard.lead < earliestStart}, err
			}
			heard.forget() // a cough or a door
		}
	}
	if !heard.hasSpeech {
		return Utterance{}, nil
	}
	draft.begin(ctx, heard.samples)
	text, err := draft.wait()
	return Utterance{Text: text, CutOff: text != ""}, err
}

// A clip gathers audio from shortly before speech begins.
type clip struct {
	detect vad.Detector
	// unjudged holds the samples that do not yet fill one of the detector's frames.
	unjudged  []float32
	speaking  bool
	samples   []float32
	hasSpeech bool
	// lead is the time before the speech, and pause the time since.
	lead, pause time.Duration
}

func (c *clip) add(ctx context.Context, frame []float32) error {
	c.samples = append(c.samples, frame...)
	c.pause += frameLength
	c.unjudged = append(c.unjudged, frame...)
	if len(c.unjudged) >= vad.FrameSize {
		probabilities, err := c.detect(ctx, c.unjudged[:vad.FrameSize])
		if err != nil {
			return err
		}
		c.speaking = vad.IsSpeech(probabilities[0], c.speaking)
		c.unjudged = slices.Delete(c.unjudged, 0, vad.FrameSize)
	}
	if c.speaking {
		c.hasSpeech, c.pause = true, 0
	}
	if !c.hasSpeech {
		c.lead += frameLength
		c.samples = c.samples[max(len(c.samples)-int(leadIn/frameLength)*device.FrameSize, 0):]
	}
	return nil
}

func (c *clip) forget() { *c = clip{detect: c.detect} }

// A draft is the recognition of a clip that may yet grow.
type draft struct {
	recognize func(context.Context, []float32) (string, error)
	cancel    context.CancelFunc
	done      chan struct{}
	text      string
	err       error
}

func (d *draft) begin(ctx context.Context, samples []float32) {
	d.discard()
	ctx, cancel := context.WithCancel(ctx)
	d.cancel, d.done = cancel, make(chan struct{})
	go func() {
		defer close(d.done)
		defer fault.Recover(&d.err)
		d.text, d.err = d.recognize(ctx, slices.Clone(samples))
	}()
}

func (d *draft) wait() (string, error) {
	<-d.done
	return d.text, d.err
}

// abandon stops the work without waiting for it.
func (d *draft) abandon() {
	if d.cancel != nil {
		d.cancel()
	}
}

func (d *draft) discard() {
	d.abandon()
	if d.done != nil {
		<-d.done
	}
}
