package dispatch

import (
	"testing"

	"github.com/opencode-utilities/opencode-utilities/wasm/holiday"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

func TestTheModuleReportsItsVersionAndData(t *testing.T) {
	output, err := statusTool().Run(t.Context(), &tool.Call{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	report := output.(statusReport)
	want := dataStatus{Zones: zone.Version(), Holidays: holiday.Version()}
	if report.Version != tool.Version || *report.Data != want {
		t.Errorf("got version %q and %+v, want %q and %+v", report.Version, *report.Data, tool.Version, want)
	}
}
