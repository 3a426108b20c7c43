package need

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Reactor builds utilities.wasm from the current source and returns its path.
func Reactor(tb testing.TB) string {
	tb.Helper()
	path, err := BuildReactor(tb.TempDir())
	if err != nil {
		tb.Fatal(err)
	}
	return path
}

// BuildReactor is [Reactor] for a TestMain, which has no [testing.TB]. It uses
// the flags of build.sh, so that Go compiles nothing twice.
func BuildReactor(folder string) (string, error) {
	path := filepath.Join(folder, "utilities.wasm")
	command := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w",
		"-buildmode=c-shared", "-o", path, "github.com/opencode-utilities/opencode-utilities/wasm/reactor")
	command.Env = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm")
	if output, err := command.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building utilities.wasm: %w\n%s", err, output)
	}
	return path, nil
}
