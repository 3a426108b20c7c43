package protocol

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

// Serve answers requests until in closes. It then cancels those still running
// and gives them a moment to clean up.
func Serve(in io.Reader, out io.Writer, handlers ...Handler) {
	var (
		sending sync.Mutex
		replies = json.NewEncoder(out)
		cancels sync.Map // by request
		running sync.WaitGroup
	)
	send := func(message reply) {
		sending.Lock()
		defer sending.Unlock()
		_ = replies.Encode(message) // a client that has gone closes the input too
	}
	all, cancelAll := context.WithCancel(context.Background())
	for requests := json.NewDecoder(in); ; {
		var next request
		if err := requests.Decode(&next); err != nil {
			break
		}
		if next.Operation == "" {
			if cancel, ok := cancels.Load(next.ID); ok {
				cancel.(context.CancelFunc)()
			}
			continue
		}
		ctx, cancel := context.WithCancel(all)
		cancels.Store(next.ID, cancel)
		running.Go(func() {
			defer cancel()
			defer cancels.Delete(next.ID)
			send(answer(ctx, handlers, next, func(progress tool.Progress) { send(reply{ID: next.ID, Progress: &progress}) }))
		})
	}
	cancelAll()

	finished := make(chan struct{})
	go func() {
		running.Wait()
		close(finished)
	}()
	select {
	case <-finished:
	case <-time.After(cancelGrace):
	}
}

func answer(ctx context.Context, handlers []Handler, message request, report func(tool.Progress)) reply {
	at := slices.IndexFunc(handlers, func(h Handler) bool { return h.operation == message.Operation })
	if at < 0 {
		return reply{ID: message.ID, Error: fault.New(Failed, "the speech program is from another version").Next("build or install it again")}
	}
	output, err := handlers[at].run(ctx, message.Input, report)
	if err == nil {
		return reply{ID: message.ID, Output: output}
	}
	coded, ok := errors.AsType[*fault.Error](err)
	if !ok {
		coded = fault.New(Failed, "%v", err).Next("call again, and check the status if it recurs")
	}
	return reply{ID: message.ID, Error: coded}
}
