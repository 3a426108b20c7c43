package need

import (
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// redirected tells a test's child process that its cache has been chosen.
const redirected = "UTILITIES_TEST_CACHE"

// init moves the cache of every test that imports this package to the
// checkout's .cache/tests, so that no test writes into the developer's own.
// scripts/test.sh installs the speech models there.
func init() {
	if os.Getenv(redirected) != "" {
		return
	}
	output, err := exec.Command("go", "env", "GOCACHE", "GOMOD").Output()
	if err != nil {
		log.Fatalf("finding the checkout with go env: %v", err)
	}
	goCache, goMod, _ := strings.Cut(strings.TrimSpace(string(output)), "\n")
	for name, value := range map[string]string{
		redirected:       "1",
		"XDG_CACHE_HOME": filepath.Join(filepath.Dir(goMod), ".cache", "tests"),
		"GOCACHE":        goCache, // which would otherwise follow XDG_CACHE_HOME
	} {
		if err := os.Setenv(name, value); err != nil {
			log.Fatal(err)
		}
	}
}
