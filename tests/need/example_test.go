package need_test

import (
	"fmt"
	"os"
	"path/filepath"

	_ "github.com/opencode-utilities/opencode-utilities/tests/need"
)

// Importing the package is enough to move a test's cache into the checkout.
func Example() {
	here, _ := os.Getwd()
	fmt.Println(filepath.Rel(here, os.Getenv("XDG_CACHE_HOME")))
	// Output: ../../.cache/tests <nil>
}
