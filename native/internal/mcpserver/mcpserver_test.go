package mcpserver

import (
	"slices"
	"testing"

	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

func TestProgressRisesAcrossSteps(t *testing.T) {
	var got [][2]float64
	report := monotonic(func(p tool.Progress) { got = append(got, [2]float64{p.Done, p.Total}) })
	for _, step := range [][2]float64{{0, 100}, {100, 100}, {0, 0}, {2, 5}, {2, 5}, {5, 5}} {
		report(tool.Progress{Done: step[0], Total: step[1]})
	}
	if want := [][2]float64{{0, 100}, {100, 100}, {102, 105}, {105, 105}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
