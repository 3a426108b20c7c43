// Package toolset lists the tools that the native programs offer.
package toolset

import (
	"io"
	"slices"

	"github.com/opencode-utilities/opencode-utilities/native/internal/ics"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech"
	"github.com/opencode-utilities/opencode-utilities/native/internal/timerstore"
	"github.com/opencode-utilities/opencode-utilities/native/internal/weather"
	"github.com/opencode-utilities/opencode-utilities/wasm/dispatch"
	"github.com/opencode-utilities/opencode-utilities/wasm/timer"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

// TimeGuide tells a model, in its system text, what holds for every time tool.
const TimeGuide = "Use the time tools for any date, zone or working-day arithmetic. " +
	"Pass dates, times, durations and places as the user wrote them ('next Friday 3pm PT', 'next week', a log's timestamp). " +
	"Omit what defaults: the zone is the user's, a start is now, mode is inferred. Relay what a result says was assumed."

// Native returns the tools that need a syscall, which the plugin reaches
// through the helper.
func Native() []*tool.Tool {
	return slices.Concat(ics.Tools(), weather.Tools(), speech.Tools())
}

// All adds the reactor's tools, linked natively, to [Native].
func All(store timer.Store) []*tool.Tool {
	return slices.Concat(dispatch.Tools(store), Native())
}

// Offered returns the tools that a user may call from outside OpenCode.
func Offered(store timer.Store) []*tool.Tool {
	return slices.DeleteFunc(All(store), func(t *tool.Tool) bool { return t.Internal || t.PluginOnly })
}

// ProjectTimers returns the store that OpenCode uses for the project in
// directory, and the means to close it. An empty stateRoot is the default one.
func ProjectTimers(stateRoot, directory string) (timer.Store, io.Closer) {
	store := timerstore.New(stateRoot, directory)
	return store.Run, store
}
