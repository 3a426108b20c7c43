package timer

import (
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

// Tools returns the timer tools, and the operations with which the plugin
// announces timers that come due.
func Tools(store Store) []*tool.Tool {
	return []*tool.Tool{
		tool.Immediate(tool.Spec{
			Name: "timer_set", Module: tool.Time, Effect: tool.Write, Asks: []string{tool.SetTimer, tool.WakeSession}, PluginKeys: []string{"wake"},
			Description: "Set a project timer, at a deadline or in a duration.\n\n" +
				"A deadline needs a zone: its own offset, one that it names, or timezone. It may be in plain language. " +
				"A project holds up to 10,000 timers.",
		}, store.set),
		tool.Immediate(tool.Spec{
			Name: "timer_get", Module: tool.Time, Effect: tool.Read, Scriptable: true,
			Description: "Get a timer and the time it has left.",
		}, store.get),
		tool.Immediate(tool.Spec{
			Name: "timer_list", Module: tool.Time, Effect: tool.Read, Scriptable: true,
			Description: "List the project's timers, soonest first.",
		}, store.list),
		tool.Immediate(tool.Spec{
			Name: "timer_check", Module: tool.Time, Effect: tool.Read, Scriptable: true,
			Description: "List the timers that are due. It changes nothing.",
		}, store.check),
		tool.Immediate(tool.Spec{
			Name: "timer_delete", Module: tool.Time, Effect: tool.Write, Asks: []string{tool.DeleteTimer},
			Description: "Delete a timer.",
		}, store.remove),
		tool.Immediate(tool.Spec{
			Name: "timer_poll", Module: tool.Time, Effect: tool.Read, Internal: true,
			Description: "Find the timers that have come due, the wakes that wait, and the next deadline.",
		}, store.poll),
		tool.Immediate(tool.Spec{
			Name: "timer_claim", Module: tool.Time, Effect: tool.Write, Internal: true,
			Description: "Take the one right to start a due timer's turn.",
		}, store.claim),
		tool.Immediate(tool.Spec{
			Name: "timer_notice", Module: tool.Time, Effect: tool.Write, Internal: true,
			Description: "Word the timers that the calling session has not been told of.",
		}, store.notice),
	}
}
