package timer

import (
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

// Tools returns the timer tools, and the operations with which the plugin
// announces timers and shows them on screen. A nil store has no timers, and
// refuses to set one.
func Tools(store Store) []*tool.Tool {
	return []*tool.Tool{
		tool.Immediate(tool.Spec{
			Name: "timer_set", Module: tool.Time, Effect: tool.Write, Asks: []string{tool.SetTimer, tool.WakeSession}, PluginKeys: []string{"wake"},
			Description: "Set a project timer: at a deadline, in a duration, repeating with every, or a stopwatch.\n\n" +
				"A deadline may be in plain language, and is in the user's zone unless it or timezone names another. " +
				"replace keeps the keys that the call leaves out. A project holds up to 10,000 timers.",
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

		internal("timer_poll", tool.Write, "Find whether there is news, the sessions to wake, and the next deadline.", store.poll),
		internal("timer_news", tool.Read, "Word the timers that have come due since the last call.", store.news),
		internal("timer_notice", tool.Write, "Return the lines about due timers that belong in the calling session.", store.notices),
		internal("timer_lease", tool.Write, "Keep other processes from waking a session for a few seconds.", store.lease),
		internal("timer_claim", tool.Write, "Take the one right to start a due wake's turn.", store.claim),
		internal("timer_release", tool.Write, "Turn wakes that cannot run into ordinary reminders.", store.release),

		internal("timer_summary", tool.Read, "Count the timers that wait to be acknowledged, and find the next.", store.summary),
		internal("timer_overview", tool.Read, "List the timers for /timers.", store.overview),
		internal("timer_dismiss", tool.Write, "Acknowledge a due timer for the user.", store.dismiss),
		internal("timer_snooze", tool.Write, "Put a timer off for the user.", store.snooze),
		internal("timer_command", tool.Write, "Set a reminder from the text after /timer.", store.command),
	}
}

func internal[In, Out any](name string, effect tool.Effect, description string, run func(*tool.Call, In) (Out, error)) *tool.Tool {
	return tool.Immediate(tool.Spec{Name: name, Module: tool.Time, Effect: effect, Internal: true, Description: description}, run)
}
