package tool_test

import (
	"context"
	"fmt"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

// A call that needs a permission does nothing until it is repeated with the
// grant, and a grant for one file does not cover another put in its place.
func ExampleServer() {
	type source struct {
		Path string `json:"path"`
	}
	stamp := "first"
	server := tool.NewServer(tool.Define(tool.Spec{Name: "read"},
		func(_ context.Context, call *tool.Call, in source) (source, error) {
			return in, call.Require(tool.Permission{Action: tool.ReadFile, Resources: []string{in.Path}, Stamp: stamp})
		}))

	request := tool.Request{Tool: "read", Input: []byte(`{"path": "/a.wav"}`)}
	request.Granted = server.Serve(context.Background(), request, nil).Needs
	fmt.Println(request.Granted[0].Action, request.Granted[0].Resources)
	fmt.Println(server.Serve(context.Background(), request, nil).Output)
	stamp = "second"
	fmt.Println(server.Serve(context.Background(), request, nil).Error.Code)
	// Output:
	// read [/a.wav]
	// {/a.wav}
	// SOURCE_CHANGED
}

// A tool reads its dates through the call, and embeds Assumptions to report how.
func ExampleCall_ReadTime() {
	type input struct {
		At string `json:"at"`
	}
	type output struct {
		UTC time.Time
		tool.Assumptions
	}
	toUTC := tool.Immediate(tool.Spec{Name: "to_utc"}, func(call *tool.Call, in input) (output, error) {
		t, err := call.ReadTime("at", in.At, tool.Reading{})
		return output{UTC: t.UTC()}, err
	})

	call := &tool.Call{Now: time.Date(2027, time.January, 6, 9, 0, 0, 0, time.UTC), SystemZone: "Europe/Berlin"}
	fmt.Println(toUTC.Run(context.Background(), call, []byte(`{"at": "3pm"}`)))
	// Output: {2027-01-06 14:00:00 +0000 UTC {[at: today]}} <nil>
}
