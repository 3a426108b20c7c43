// Package dispatch gathers every tool that needs no syscall behind one function
// from JSON to JSON. The WASI reactor is a thin shell around it.
package dispatch

import (
	"bytes"
	"context"
	"encoding/json"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/timer"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

// MaxRequest leaves room beside the largest input for options and grants.
const MaxRequest = 2 * tool.MaxInput

// A Dispatcher answers one request at a time.
type Dispatcher struct {
	server   *tool.Server
	response bytes.Buffer
}

// New returns a dispatcher whose timers are kept in store.
func New(store timer.Store) *Dispatcher {
	return &Dispatcher{server: tool.NewServer(Tools(store)...)}
}

// Handle answers a [tool.Request] with a [tool.Response], both as JSON. The
// result is valid until the dispatcher is next used.
func (d *Dispatcher) Handle(data []byte) []byte {
	if len(data) > MaxRequest {
		return d.Refuse()
	}
	var request tool.Request
	if err := json.Unmarshal(data, &request); err != nil {
		return d.encode(tool.Failed(fault.Invalid("the request is not valid JSON")))
	}
	return d.encode(d.server.Serve(context.Background(), request, nil))
}

// Refuse is the answer to a request over [MaxRequest], which need not be read.
func (d *Dispatcher) Refuse() []byte { return d.encode(tool.Failed(tool.TooLarge())) }

func (d *Dispatcher) encode(response tool.Response) []byte {
	d.response.Reset()
	if err := json.NewEncoder(&d.response).Encode(response); err != nil {
		return d.encode(tool.Failed(err))
	}
	return d.response.Bytes()
}
