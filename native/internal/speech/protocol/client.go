package protocol

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

// cancelGrace is how long a cancelled operation has to end by itself.
const cancelGrace = 500 * time.Millisecond

// A Client starts the program on first need, keeps it for later calls, and
// starts another after it has ended. It is safe for concurrent use.
type Client struct {
	path string
	idle time.Duration

	mu      sync.Mutex
	current *process
	// calls counts the calls in progress, and lastID numbers the latest.
	calls     int
	lastID    uint64
	idleTimer *time.Timer
}

// NewClient returns a client of the program at path, which it stops once there
// has been no call for idle. The program also ends with this process.
func NewClient(path string, idle time.Duration) *Client {
	return &Client{path: path, idle: idle}
}

func (c *Client) call(ctx context.Context, message request, onProgress func(tool.Progress)) (json.RawMessage, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	program, id, err := c.begin()
	if err != nil {
		return nil, err
	}
	defer c.end()
	message.ID = id
	replies := program.send(message)
	defer program.forget(id)
	for {
		select {
		case next, open := <-replies:
			switch {
			case !open:
				return nil, program.failure
			case next.Error != nil:
				return nil, next.Error
			case next.Progress == nil:
				return next.Output, nil
			case onProgress != nil:
				onProgress(*next.Progress)
			}
		case <-ctx.Done():
			c.cancel(program, id, replies)
			return nil, ctx.Err()
		}
	}
}

// cancel waits a moment for an operation to stop. C code cannot always be
// interrupted, so the program is then killed, unless another call needs it.
func (c *Client) cancel(program *process, id uint64, replies <-chan reply) {
	program.cancel(id)
	for deadline := time.After(cancelGrace); ; {
		select {
		case next := <-replies:
			if next.Progress == nil {
				return
			}
		case <-deadline:
			c.mu.Lock()
			defer c.mu.Unlock()
			if c.calls == 1 && c.current == program {
				c.current = nil
				program.kill()
			}
			return
		}
	}
}

func (c *Client) begin() (*process, uint64, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.current == nil || c.current.hasEnded() {
		started, err := start(c.path)
		if err != nil {
			return nil, 0, err
		}
		c.current = started
	}
	if c.idleTimer != nil {
		c.idleTimer.Stop()
	}
	c.calls++
	c.lastID++
	return c.current, c.lastID, nil
}

// end starts the idle timer after the last call. The client keeps that timer,
// since a program that exited by itself could do so just as a request was sent.
func (c *Client) end() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.calls--
	if c.calls > 0 {
		return
	}
	last := c.lastID
	c.idleTimer = time.AfterFunc(c.idle, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.lastID == last && c.current != nil {
			c.current.closeInput()
			c.current = nil
		}
	})
}
