package need

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Reactor builds utilities.wasm from the current source and returns its path.
func Reactor(tb testing.TB) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "utilities.wasm")
	command := exec.CommandContext(tb.Context(), "go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w",
		"-buildmode=c-shared", "-o", path, "github.com/opencode-utilities/opencode-utilities/wasm/reactor")
	command.Env = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm")
	if output, err := command.CombinedOutput(); err != nil {
		tb.Fatalf("building the module: %v\n%s", err, output)
	}
	return path
}
