package meteo

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"time"
)

const (
	// The free tier refuses a sixth request in flight from one address, and
	// runs one at a time, so three lose no speed and leave room for other processes.
	freeSlots     = 3
	customerSlots = 16

	maxAttempts   = 4
	maxRedirects  = 3
	maxReplyBytes = 4 << 20 // several times our largest, a year of hours
)

// Timeouts bound how long a request takes.
type Timeouts struct {
	// Total covers the wait for a free slot and all attempts. Idle ends an
	// attempt that has received nothing for that long.
	Total, Idle time.Duration
	// Backoff is the wait after the first failure. It doubles, twice at most.
	Backoff time.Duration
}

// A Client makes requests. It is safe for concurrent use.
type Client struct {
	http           http.Client
	timeouts       Timeouts
	free, customer chan struct{}
}

// NewClient returns a client that sends its requests through transport.
func NewClient(transport http.RoundTripper, timeouts Timeouts) *Client {
	return &Client{
		http:     http.Client{Transport: transport, CheckRedirect: stayOnHost},
		timeouts: timeouts,
		free:     make(chan struct{}, freeSlots),
		customer: make(chan struct{}, customerSlots),
	}
}

// stayOnHost refuses a redirect that would take the request, and its API key,
// away from the host that the user permitted.
func stayOnHost(next *http.Request, via []*http.Request) error {
	first := via[0].URL
	downgrade := first.Scheme == "https" && next.URL.Scheme != "https"
	if next.URL.Host != first.Host || downgrade || len(via) > maxRedirects {
		return http.ErrUseLastResponse
	}
	return nil
}

// fetch tries a request until parse accepts its reply. now is used to say when a rate limit ends.
func fetch[T any](ctx context.Context, c *Client, request Request, now time.Time, parse func([]byte) (T, error)) (T, error) {
	ctx, cancel := context.WithTimeout(ctx, c.timeouts.Total)
	defer cancel()

	var none T
	var last failure
	for attempts, backoff := 0, c.timeouts.Backoff; ; backoff = min(2*backoff, 4*c.timeouts.Backoff) {
		status, body, err := c.attempt(ctx, request)
		switch {
		case err != nil && ctx.Err() != nil && last.err != nil: // the earlier failure says more than the deadline
			return none, last.err
		case err != nil:
			last = request.unreachable(err)
		case status != http.StatusOK:
			last = request.refused(status, body, now)
		default:
			parsed, err := parse(body)
			if err == nil {
				return parsed, nil
			}
			last = request.malformed()
		}
		if last.retry != untilDeadline {
			attempts++
		}
		if last.retry == never || attempts == maxAttempts {
			return none, last.err
		}
		select {
		case <-time.After(backoff/2 + rand.N(backoff)): // the jitter keeps processes from retrying in step
		case <-ctx.Done():
			return none, last.err
		}
	}
}

var (
	errTooLarge = fmt.Errorf("its reply is over %d MiB", maxReplyBytes>>20)
	errIdle     = errors.New("nothing arrived in time")
)

func (c *Client) attempt(ctx context.Context, request Request) (status int, body []byte, err error) {
	slots := c.free
	if request.Account.key != "" {
		slots = c.customer
	}
	select {
	case slots <- struct{}{}:
		defer func() { <-slots }()
	case <-ctx.Done():
		return 0, nil, ctx.Err()
	}

	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	idle := time.AfterFunc(c.timeouts.Idle, func() { cancel(errIdle) })
	defer idle.Stop()
	outgoing, err := http.NewRequestWithContext(ctx, http.MethodGet, request.urlWithKey(), nil)
	if err != nil {
		return 0, nil, err
	}
	outgoing.Header.Set("User-Agent", "opencode-utilities")
	response, err := c.http.Do(outgoing)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	arrived := func() { idle.Reset(c.timeouts.Idle) }
	arrived()
	body, err = io.ReadAll(watchedReader{http.MaxBytesReader(nil, response.Body, maxReplyBytes), arrived})
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		err = errTooLarge
	}
	return response.StatusCode, body, err
}

// A watchedReader calls onRead after each read.
type watchedReader struct {
	io.Reader
	onRead func()
}

func (r watchedReader) Read(p []byte) (int, error) {
	defer r.onRead()
	return r.Reader.Read(p)
}
