package fault_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

func panicWith(value any) (err error) {
	defer fault.Recover(&err)
	panic(value)
}

func TestAPanicReportsFramesAndNoValues(t *testing.T) {
	crash := fault.From(panicWith("a secret"))
	frames := regexp.MustCompile(`^panic of type string\nat fault_test.panicWith \(crash_test.go:\d+\)(\nat \S+ \(\S+:\d+\))+$`)
	if crash.Code != fault.Internal || !frames.MatchString(crash.Crash) {
		t.Errorf("got %s with the report %q", crash.Code, crash.Crash)
	}
	if strings.Contains(crash.Error(), "secret") {
		t.Errorf("the error shows the panic's value: %v", crash)
	}
}
