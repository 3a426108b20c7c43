package dispatch

import (
	"slices"

	"github.com/opencode-utilities/opencode-utilities/wasm/internal/timetool"
	"github.com/opencode-utilities/opencode-utilities/wasm/timer"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

// Tools returns every tool that utilities.wasm carries.
func Tools(store timer.Store) []*tool.Tool {
	return slices.Concat(
		timetool.Tools(),
		timer.Tools(store),
		[]*tool.Tool{toggleTool(), statusTool(), optionsTool(), clockTool()},
	)
}
