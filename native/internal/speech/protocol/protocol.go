// Package protocol holds the client and the server that connect utilities to the
// speech program. The models run in a second process so that a missing library
// or a crash in C takes nothing else down, and so that their memory can be freed.
//
// Each message is a line of JSON on the program's standard input or output. A
// request is answered by any number of progress replies and one final reply.
// Requests may overlap. The program ends when its input closes.
package protocol

import (
	"context"
	"encoding/json"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

// The codes of this package.
const (
	Failed        fault.Code = "SPEECH_FAILED"
	BinaryMissing fault.Code = "BINARY_MISSING"
)

// A request starts an operation or, with none named, cancels one.
type request struct {
	ID        uint64          `json:"id"`
	Operation string          `json:"operation,omitempty"`
	Input     json.RawMessage `json:"input,omitempty"`
}

// A reply has one field set beside its ID.
type reply struct {
	ID       uint64          `json:"id"`
	Progress *tool.Progress  `json:"progress,omitempty"`
	Output   json.RawMessage `json:"output,omitempty"`
	Error    *fault.Error    `json:"error,omitempty"`
}

// An Operation is the name of something that the program does, typed by what
// it takes and gives. Both must survive JSON.
type Operation[In, Out any] string

// Call runs the operation in client's program. onProgress may be nil, and runs
// on the caller's goroutine. Once ctx ends, Call returns within a second.
func (o Operation[In, Out]) Call(ctx context.Context, client *Client, input In, onProgress func(tool.Progress)) (Out, error) {
	var output Out
	data, err := json.Marshal(input)
	if err != nil {
		return output, err
	}
	data, err = client.call(ctx, request{Operation: string(o), Input: data}, onProgress)
	if err != nil {
		return output, err
	}
	err = json.Unmarshal(data, &output)
	return output, err
}

// A Handler carries out one operation for [Serve].
type Handler struct {
	operation string
	run       func(ctx context.Context, input []byte, report func(tool.Progress)) (json.RawMessage, error)
}

// Handle makes run the operation's handler. An error without a code reaches
// the caller as [Failed].
func (o Operation[In, Out]) Handle(run func(ctx context.Context, input In, report func(tool.Progress)) (Out, error)) Handler {
	return Handler{string(o), func(ctx context.Context, data []byte, report func(tool.Progress)) (_ json.RawMessage, err error) {
		defer fault.Recover(&err)
		var input In
		if err := json.Unmarshal(data, &input); err != nil {
			return nil, err
		}
		output, err := run(ctx, input, report)
		if err != nil {
			return nil, err
		}
		return json.Marshal(output)
	}}
}
