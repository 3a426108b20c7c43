// Package need lets a test skip when a tool is missing, and fails it instead
// under CI=true. Importing it also keeps a test out of the developer's cache.
package need

import (
	"os"
	"os/exec"
	"testing"
)

// Skip skips the test, saying why, or fails it in CI.
func Skip(tb testing.TB, format string, args ...any) {
	tb.Helper()
	if os.Getenv("CI") == "true" {
		tb.Fatalf(format, args...)
	}
	tb.Skipf(format, args...)
}

// Tool returns the path of a program, or calls [Skip].
func Tool(tb testing.TB, name string) string {
	tb.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Skip(tb, "%s is not installed", name)
	}
	return path
}
