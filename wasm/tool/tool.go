// Package tool is where a tool is defined, once. Its schemas, command-line
// flags, MCP entry, reference page and TypeScript types all derive from that.
package tool

import (
	"context"
	"reflect"
	"strings"
	"sync"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/schema"
)

// MaxInput is the size, in bytes of JSON, past which input is refused.
const MaxInput = 256 << 10

// A Module is a group of tools that the options switch on or off together.
type Module string

// The modules. Core holds what cannot be switched off.
const (
	Core    Module = "core"
	Time    Module = "time"
	Weather Module = "weather"
	Speech  Module = "speech"
)

// An Effect is the most that a tool does to the world.
type Effect string

// The effects.
const (
	Compute Effect = "compute"
	Read    Effect = "read"
	Write   Effect = "write"
	Network Effect = "network"
)

// A Spec says what a tool is, apart from its input and output.
type Spec struct {
	Name string
	// Description opens with a line of at most 120 characters, which is all
	// that Code Mode shows. Later lines reach the reference page and help.
	Description string
	Module      Module
	Effect      Effect
	// Asks lists the permission actions of ours that the tool may require.
	// The plugin makes each of them ask by default.
	Asks []string
	// Scriptable offers the tool through `opencode api`, except for calls
	// that give one of NotInScripts, which are input keys.
	Scriptable   bool
	NotInScripts []string
	// PluginOnly keeps the tool from the command line and MCP clients, and
	// PluginKeys keeps just those input keys from them.
	PluginOnly bool
	PluginKeys []string
	// Internal marks an operation that our own front ends call and no model sees.
	Internal bool
}

// A Tool is a [Spec] with the function behind it.
type Tool struct {
	Spec
	// Input and Output describe the tool's structs. They are built on first
	// use, which keeps start-up free of reflection.
	Input, Output func() *schema.Type

	input reflect.Type
	run   func(ctx context.Context, call *Call, input any) (any, error)
}

// Define makes a tool of run. In and Out are structs tagged as package schema
// describes; run sees only input that has passed those rules.
func Define[In, Out any](spec Spec, run func(context.Context, *Call, In) (Out, error)) *Tool {
	return newTool(&spec, reflect.TypeFor[In](), reflect.TypeFor[Out](), func(ctx context.Context, call *Call, input any) (any, error) {
		return run(ctx, call, *input.(*In))
	})
}

// Immediate is [Define] for a tool that never waits, and so needs no context.
func Immediate[In, Out any](spec Spec, run func(*Call, In) (Out, error)) *Tool {
	return newTool(&spec, reflect.TypeFor[In](), reflect.TypeFor[Out](), func(_ context.Context, call *Call, input any) (any, error) {
		return run(call, *input.(*In))
	})
}

func newTool(spec *Spec, input, output reflect.Type, run func(context.Context, *Call, any) (any, error)) *Tool {
	return &Tool{Spec: *spec, Input: describe(input), Output: describe(output), input: input, run: run}
}

func describe(t reflect.Type) func() *schema.Type {
	return sync.OnceValue(func() *schema.Type {
		described := schema.Of(t)
		described.Nullable = false // a tool that succeeds has an output
		return described
	})
}

// Run validates JSON input and runs the tool, returning its output struct. A
// panic in the tool is returned as an error.
func (t *Tool) Run(ctx context.Context, call *Call, input []byte) (_ any, err error) {
	defer fault.Recover(&err)
	if len(input) > MaxInput {
		return nil, TooLarge()
	}
	decoded := reflect.New(t.input).Interface()
	if err := t.Input().DecodeCall(input, decoded); err != nil {
		return nil, err
	}
	call = call.fresh()
	output, err := t.run(ctx, call, decoded)
	switch {
	case err == nil:
		return withAssumptions(output, call.assumed), nil
	case ctx.Err() != nil:
		return nil, fault.New(fault.Cancelled, "the call was cancelled").Next("call again if it is still wanted")
	default:
		return nil, err
	}
}

// TooLarge is the error for input over [MaxInput].
func TooLarge() error {
	return fault.New(fault.InputLimit, "the input is over the limit of %d KiB", MaxInput>>10).Next("send less")
}

// Summary is the first line of the description.
func (s Spec) Summary() string {
	summary, _, _ := strings.Cut(s.Description, "\n")
	return summary
}

// Action is the tool's id in OpenCode, and its permission action.
func (s Spec) Action() string { return "utilities_" + s.Name }
