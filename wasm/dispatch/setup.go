package dispatch

import (
	"github.com/opencode-utilities/opencode-utilities/wasm/options"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

// optionsTool tells the plugin what it needs to know before the first call.
func optionsTool() *tool.Tool {
	return tool.Immediate(tool.Spec{
		Name: "options_check", Description: "Validate the options and fill in their defaults.",
		Module: tool.Core, Effect: tool.Compute, Internal: true,
	}, func(call *tool.Call, _ struct{}) (options.Options, error) {
		return *call.Options, nil
	})
}
