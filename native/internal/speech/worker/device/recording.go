package device

import (
	"context"
	"errors"
)

// A recording is mono, and is read in frames of 20 ms.
const (
	RecordingRate = 16000
	FrameSize     = RecordingRate / 50
)

// ErrEcho says that all frames so far may be our own sound, and must be forgotten.
var ErrEcho = errors.New("the microphone heard the speaker")

// A Recording is an open microphone.
type Recording struct {
	input *stream
	echo  echoFinder
}

// Frame waits for the next [FrameSize] samples. Reading may go on after [ErrEcho].
func (r *Recording) Frame(ctx context.Context) ([]float32, error) {
	if err := r.input.await(ctx, func(queued int) bool { return queued >= FrameSize }); err != nil {
		return nil, err
	}
	frame := make([]float32, FrameSize)
	r.input.take(frame)
	if r.echo.inCue(frame) {
		return nil, ErrEcho
	}
	return frame, nil
}

// Close closes the microphone.
func (r *Recording) Close() { r.input.close() }

// skipQueued drops what has been recorded so far.
func (r *Recording) skipQueued() {
	for frame := make([]float32, FrameSize); r.input.queued() >= FrameSize; {
		r.input.take(frame)
		r.echo.inCue(frame)
	}
}
