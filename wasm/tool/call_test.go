package tool_test

import (
	"strings"
	"testing"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

func TestACallWithoutApproveIsDenied(t *testing.T) {
	var call tool.Call
	if err := call.Require(tool.Permission{Action: tool.ReadFile}); !fault.Is(err, tool.PermissionDenied) {
		t.Errorf("got %v", err)
	}
}

func TestAPanicFailsThatCallAlone(t *testing.T) {
	type index struct {
		At int `json:"at"`
	}
	server := tool.NewServer(tool.Immediate(tool.Spec{Name: "pick"}, func(_ *tool.Call, in index) (index, error) {
		return []index{{7}}[in.At], nil
	}))
	failed := server.Serve(t.Context(), tool.Request{Tool: "pick", Input: []byte(`{"at":4242}`)}, nil).Error
	if failed.Code != fault.Internal || !strings.Contains(failed.Crash, "call_test.go:") || strings.Contains(failed.Crash, "4242") {
		t.Errorf("got %+v", *failed)
	}
	if next := server.Serve(t.Context(), tool.Request{Tool: "pick", Input: []byte(`{"at":0}`)}, nil); next.Output != (index{7}) {
		t.Errorf("the next call gave %+v", next)
	}
}

func TestZeroValuesMeanNowAndTheDefaultOptions(t *testing.T) {
	started := time.Now().Truncate(time.Millisecond)
	check := tool.Immediate(tool.Spec{Name: "check"}, func(call *tool.Call, none struct{}) (struct{}, error) {
		if call.Now.Before(started) || !call.Options.Modules.Time {
			t.Errorf("the tool saw %v and %+v", call.Now, call.Options)
		}
		return none, nil
	})
	if _, err := check.Run(t.Context(), &tool.Call{}, nil); err != nil {
		t.Error(err)
	}
	if failed := tool.NewServer(check).Serve(t.Context(), tool.Request{Tool: "check"}, nil).Error; failed != nil {
		t.Error(failed)
	}
	if failed := new(tool.Server).Serve(t.Context(), tool.Request{Tool: "check"}, nil).Error; failed.Code != fault.InputInvalid {
		t.Errorf("a server with no tools gave %v", failed)
	}
}

func TestZeroValuesWorkOutsideRun(t *testing.T) {
	started := time.Now().Truncate(time.Millisecond)
	call := tool.Call{SystemZone: "Asia/Tokyo"}
	got, err := call.ReadTime("at", "in 1 hour", tool.Reading{})
	if err != nil || got.Before(started) || got.Location().String() != "Asia/Tokyo" {
		t.Errorf("got %v, %v", got, err)
	}
	if _, _, err := (tool.When{}).Bounds(nil); err == nil {
		t.Error("the zero When has bounds")
	}
}
