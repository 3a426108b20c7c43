package protocol

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
)

const (
	// maxKept is enough for the stacks of all goroutines, which come after the
	// line that gives the cause.
	maxKept   = 64 << 10
	maxTail   = 400
	maxFrames = 32
)

// An errorOutput keeps the end of a program's standard error, to report if it dies.
type errorOutput struct {
	mu   sync.Mutex
	kept []byte
}

func (o *errorOutput) Write(data []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.kept = append(o.kept, data...)
	o.kept = o.kept[max(len(o.kept)-maxKept, 0):]
	return len(data), nil
}

func (o *errorOutput) clear() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.kept = nil
}

// split returns the last of what came before any Go stack, which may hold
// input, and the stack's frames without their arguments, which hold none.
func (o *errorOutput) split() (tail string, frames []string) {
	// These are compiled here to keep them out of every program's start-up.
	stacksStart := regexp.MustCompile(`(?m)^(?:goroutine \d+ .*|runtime stack):$`)
	frame := regexp.MustCompile(`(?m)^(?:[\w.-]+/)*([\w.*()\[\]-]+)\(.*\)\n\t.*/([\w.-]+\.go:\d+)`)

	o.mu.Lock()
	defer o.mu.Unlock()
	parts := stacksStart.Split(string(o.kept), -1)
	for _, match := range frame.FindAllStringSubmatch(strings.Join(parts[1:], ""), -1) {
		if !strings.HasPrefix(match[1], "runtime.") && len(frames) < maxFrames {
			frames = append(frames, fmt.Sprintf("at %s (%s)", match[1], match[2]))
		}
	}
	message := []rune(strings.Join(strings.Fields(parts[0]), " "))
	return string(message[max(len(message)-maxTail, 0):]), frames
}
