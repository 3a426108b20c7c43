package device

import (
	"context"
	"sync"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// A direction says whether a stream plays or records. Its value names the device in messages.
type direction string

const (
	speaker    direction = "speaker"
	microphone direction = "microphone"
)

// buffering returns the length of a device's period, and how many periods its
// buffer holds. They are large enough for a machine that is busy compiling.
// PulseAudio keeps
// only one period ahead of a speaker, so that one is long.
func (d direction) buffering() (period time.Duration, periods int) {
	if d == speaker {
		return 120 * time.Millisecond, 2
	}
	return 20 * time.Millisecond, 100
}

// deviceTimeout is how long a device may go without asking for or giving samples before it counts as gone.
const deviceTimeout = 5 * time.Second

// A stream queues samples between an open device's thread and one goroutine.
type stream struct {
	direction direction
	rate      int
	served    chan struct{}
	// release closes the device, once it is open.
	release func()

	mutex sync.Mutex
	queue []float32
}

func newStream(direction direction, rate int) *stream {
	return &stream{direction: direction, rate: rate, served: make(chan struct{}, 1)}
}

func (s *stream) close() {
	if s.release != nil {
		s.release()
	}
}

func (s *stream) put(samples []float32) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.queue = append(s.queue, samples...)
}

// take fills buffer from the queue, and with silence when that runs out.
func (s *stream) take(buffer []float32) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	taken := copy(buffer, s.queue)
	clear(buffer[taken:])
	s.queue = s.queue[taken:]
}

func (s *stream) queued() int {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return len(s.queue)
}

// await waits for the queue to have a length that is ready.
func (s *stream) await(ctx context.Context, ready func(queued int) bool) error {
	for ctx.Err() == nil && !ready(s.queued()) {
		select {
		case <-s.served:
		case <-ctx.Done():
		case <-time.After(deviceTimeout):
			return fault.New(Unavailable, "the %s stopped responding", s.direction).Next("check that it is connected, and try again")
		}
	}
	return ctx.Err()
}

// Check fails with [Unavailable] if there is no speaker. It makes no sound.
func Check() error {
	output := newStream(speaker, RecordingRate)
	defer output.close()
	return output.open()
}

func missing(device direction) *fault.Error {
	return fault.New(Unavailable, "there is no %s on the machine that this runs on", device).
		Next("connect one, or go on in text")
}
