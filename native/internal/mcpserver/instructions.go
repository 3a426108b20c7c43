package mcpserver

import (
	"maps"
	"slices"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/wasm/options"
)

const timeInstructions = "Never work out a date, weekday, offset or count of working days yourself: call a tool. " +
	"The tools know the current time and the user's zone, so do not call time_now first. " +
	`Pass dates and times as the user wrote them ("next Friday 3pm PT"), and tell the user what a result says was assumed.`

// instructions is what a client adds to its model's system text. It holds no
// time or zone, since it is sent once and the server may run for days.
func instructions(settings *options.Options) string {
	if settings == nil || !settings.Modules.Time {
		return ""
	}
	clockOff := settings.Clock != nil && !*settings.Clock
	if clockOff || len(settings.Calendars) == 0 {
		return timeInstructions
	}
	return timeInstructions + " The user's work calendars: " + strings.Join(slices.Sorted(maps.Keys(settings.Calendars)), ", ") + "."
}
