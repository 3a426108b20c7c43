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

	mostTries     = 4
	mostRedirects = 3
	largestReply  = 4 << 20 // several times our largest, a year of hours
)

// Patience bounds how long a request takes.
type Patience struct {
	// Deadline covers the wait for a turn and all tries; Try covers one.
	Deadline, Try time.Duration
	// Pause is the wait after the first failure. It doubles, twice at most.
	Pause time.Duration
}

// A Client makes requests. It is safe for concurrent use.
type Client struct {
	http           http.Client
	patience       Patience
	free, customer chan struct{}
}

// NewClient returns a client that sends its requests through transport.
func NewClient(transport http.RoundTripper, patience Patience) *Client {
	return &Client{
		http:     http.Client{Transport: transport, CheckRedirect: stayOnHost},
		patience: patience,
		free:     make(chan struct{}, freeSlots),
		customer: make(chan struct{}, customerSlots),
	}
}

// stayOnHost keeps the key, and the call, to the host that was permitted.
func stayOnHost(next *http.Request, via []*http.Request) error {
	first := via[0].URL
	downgrade := first.Scheme == "https" && next.URL.Scheme != "https"
	if next.URL.Host != first.Host || downgrade || len(via) > mostRedirects {
		return http.ErrUseLastResponse
	}
	return nil
}

// fetch tries a request until parse accepts its reply. now dates the end of a rate limit.
func fetch[T any](ctx context.Context, c *Client, request Request, now time.Time, parse func([]byte) (T, error)) (T, error) {
	ctx, cancel := context.WithTimeout(ctx, c.patience.Deadline)
	defer cancel()

	var none T
	var last failure
	for tries, pause := 0, c.patience.Pause; ; pause = min(2*pause, 4*c.patience.Pause) {
		status, body, err := c.try(ctx, request)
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
			last = request.garbled()
		}
		if last.retry != untilDeadline {
			tries++
		}
		if last.retry == never || tries == mostTries {
			return none, last.err
		}
		select {
		case <-time.After(pause/2 + rand.N(pause)): // jitter parts processes that collided
		case <-ctx.Done():
			return none, last.err
		}
	}
}

var errTooLarge = fmt.Errorf("its reply is over %d MiB", largestReply>>20)

func (c *Client) try(ctx context.Context, request Request) (status int, body []byte, err error) {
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

	ctx, cancel := context.WithTimeout(ctx, c.patience.Try)
	defer cancel()
	outgoing, err := http.NewRequestWithContext(ctx, http.MethodGet, request.signed(), nil)
	if err != nil {
		return 0, nil, err
	}
	outgoing.Header.Set("User-Agent", "opencode-utilities")
	response, err := c.http.Do(outgoing)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	body, err = io.ReadAll(http.MaxBytesReader(nil, response.Body, largestReply))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		err = errTooLarge
	}
	return response.StatusCode, body, err
}
