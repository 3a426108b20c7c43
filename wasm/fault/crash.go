package fault

import (
	"fmt"
	"path"
	"runtime"
	"strings"
)

// maxFrames bounds the stack that a crash report lists.
const maxFrames = 32

// Recover turns a panic into an [Internal] error in *err, so that one call
// fails and the program goes on. Defer it directly, at the top of a call and
// of each goroutine that the call starts:
//
//	defer fault.Recover(&err)
func Recover(err *error) {
	value := recover()
	if value == nil {
		return
	}
	// The value could hold input or a key, so only the runtime's own text is
	// shown, and only to the caller.
	problem := "the tool panicked"
	if cause, ok := value.(runtime.Error); ok {
		problem += ": " + cause.Error()
	}
	crash := New(Internal, "%s", problem).Next("report this as a bug, with the stack from the log")
	crash.Crash = fmt.Sprintf("panic of type %T\n%s", value, panicStack())
	*err = crash
}

// panicStack lists the frames of the panic in progress, one on each line. Unlike
// debug.Stack, it leaves out the functions' arguments.
func panicStack() string {
	const own = 3 // runtime.Callers, panicStack and Recover
	var counters [maxFrames]uintptr
	frames := runtime.CallersFrames(counters[:runtime.Callers(own, counters[:])])
	var lines []string
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if !strings.HasPrefix(frame.Function, "runtime.") {
			lines = append(lines, fmt.Sprintf("at %s (%s:%d)", path.Base(frame.Function), path.Base(frame.File), frame.Line))
		}
	}
	return strings.Join(lines, "\n")
}
