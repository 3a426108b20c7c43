package mcpserver

import (
	"maps"
	"slices"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/native/toolset"
	"github.com/opencode-utilities/opencode-utilities/wasm/options"
)

// instructions is what a client adds to its model's system text. It holds no
// time or zone, since it is sent once and the server may run for days.
func instructions(settings *options.Options) string {
	if settings == nil || !settings.Modules.Time {
		return ""
	}
	clockOff := settings.Clock != nil && !*settings.Clock
	if clockOff || len(settings.Calendars) == 0 {
		return toolset.TimeGuide
	}
	return toolset.TimeGuide + " The user's work calendars: " + strings.Join(slices.Sorted(maps.Keys(settings.Calendars)), ", ") + "."
}
