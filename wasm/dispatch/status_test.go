package dispatch_test

import (
	"regexp"
	"testing"

	"github.com/opencode-utilities/opencode-utilities/wasm/dispatch"
)

func TestStatusNamesTheReleasesOfItsData(t *testing.T) {
	got := dispatch.New(noTimers).Handle([]byte(`{"tool": "status"}`))
	want := regexp.MustCompile(`^{"output":{"version":"\d+\.\d+\.\d+","data":{"zones":"20\d\d[a-z]","holidays":"[^"]*\d+\.\d+[^"]*"}}}\n$`)
	if !want.Match(got) {
		t.Errorf("got %s, want a match for %s", got, want)
	}
}
