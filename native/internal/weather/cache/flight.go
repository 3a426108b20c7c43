package cache

import (
	"context"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// A flight is a fetch that several callers may be waiting for.
type flight[T any] struct {
	waiting int
	cancel  context.CancelFunc
	done    chan struct{}
	answer  Answer[T]
	err     error
}

// share runs fetch, or joins the run that is under way for path. Unlike
// singleflight, it cancels the run when the last caller gives up, and no sooner.
func (c *Cache[T]) share(ctx context.Context, path string, fetch func(context.Context) (Answer[T], error)) (Answer[T], error) {
	c.mu.Lock()
	f, joined := c.flights[path]
	if !joined {
		f = c.launch(ctx, path, fetch)
	}
	f.waiting++
	c.mu.Unlock()
	defer c.leave(path, f)

	select {
	case <-ctx.Done():
		return Answer[T]{}, ctx.Err()
	case <-f.done:
		answer := f.answer
		answer.Fetched = answer.Fetched && !joined
		return answer, f.err
	}
}

// launch starts a flight. The caller holds c.mu.
func (c *Cache[T]) launch(ctx context.Context, path string, fetch func(context.Context) (Answer[T], error)) *flight[T] {
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	f := &flight[T]{cancel: cancel, done: make(chan struct{})}
	if c.flights == nil {
		c.flights = map[string]*flight[T]{}
	}
	c.flights[path] = f
	go func() {
		defer close(f.done)
		f.run(ctx, fetch)
		c.mu.Lock()
		defer c.mu.Unlock()
		c.end(path, f)
	}()
	return f
}

// run turns a panic into the flight's error, since no caller's goroutine could recover it.
func (f *flight[T]) run(ctx context.Context, fetch func(context.Context) (Answer[T], error)) {
	defer fault.Recover(&f.err)
	f.answer, f.err = fetch(ctx)
}

func (c *Cache[T]) leave(path string, f *flight[T]) {
	c.mu.Lock()
	defer c.mu.Unlock()
	f.waiting--
	if f.waiting == 0 {
		c.end(path, f)
	}
}

// end stops a flight and lets no one else join it. The caller holds c.mu.
func (c *Cache[T]) end(path string, f *flight[T]) {
	f.cancel()
	if c.flights[path] == f {
		delete(c.flights, path)
	}
}
