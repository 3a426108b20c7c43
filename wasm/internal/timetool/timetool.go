// Package timetool defines the time_* tools, one to a file. Each reads its
// input, calls the library packages beside this one, and shapes the result.
package timetool

import (
	"slices"

	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

var defined []*tool.Tool

// Tools returns every time tool.
func Tools() []*tool.Tool { return slices.Clone(defined) }

// define adds a tool to the package.
func define[In, Out any](spec tool.Spec, run func(*tool.Call, In) (Out, error)) *tool.Tool {
	return register(tool.Immediate(spec, run))
}

// register fills in what the specs of all time tools share.
func register(t *tool.Tool) *tool.Tool {
	t.Module, t.Effect, t.Scriptable = tool.Time, tool.Compute, true
	defined = append(defined, t)
	return t
}
