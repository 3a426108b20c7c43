// Package conformance runs the same calls natively, under wazero and under Bun,
// and requires the same answers.
package conformance

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/opencode-utilities/opencode-utilities/host"
	"github.com/opencode-utilities/opencode-utilities/native/toolset"
	"github.com/opencode-utilities/opencode-utilities/tests/need"
	"github.com/opencode-utilities/opencode-utilities/wasm/dispatch"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/timer"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

func TestHostsAgree(t *testing.T) {
	requests := slices.Concat(listedRequests(t), hostileRequests())
	module, native := need.Reactor(t), dispatch.New(newStore(t))
	want := make([]tool.Response, len(requests))
	for i, request := range requests {
		want[i] = decode(t, native.Handle(encode(t, request)))
	}
	compare := func(t *testing.T, i int, response []byte) {
		if got := decode(t, response); !reflect.DeepEqual(got, want[i]) {
			t.Errorf("%s %.200s\n got %.500s\nwant %.500s", requests[i].Tool, requests[i].Input, response, encode(t, want[i]))
		}
	}

	t.Run("every tool succeeds once and keeps to its schema", func(t *testing.T) {
		checkOutputs(t, requests, want)
	})

	t.Run("wazero", func(t *testing.T) {
		wasm, err := os.ReadFile(module)
		if err != nil {
			t.Fatal(err)
		}
		running, err := host.Open(t.Context(), wasm, host.Config{Timers: newStore(t).Exchange})
		if err != nil {
			t.Fatal(err)
		}
		defer running.Close(t.Context())
		for i, request := range requests {
			response, err := running.Call(t.Context(), request)
			if err != nil {
				t.Fatalf("%s %.200s: %v", request.Tool, request.Input, err)
			}
			compare(t, i, encode(t, response))
		}
	})

	t.Run("Bun", func(t *testing.T) {
		var lines bytes.Buffer
		for _, request := range requests {
			lines.Write(append(encode(t, request), '\n'))
		}
		replay := exec.CommandContext(t.Context(), need.Tool(t, "bun"), "replay.ts", module, t.TempDir(), t.TempDir())
		replay.Stdin, replay.Stderr = &lines, t.Output()
		output, err := replay.Output()
		responses := bytes.Split(output, []byte("\n"))
		if err != nil || len(responses) != len(requests) {
			t.Fatalf("%d responses to %d requests: %v", len(responses), len(requests), err)
		}
		for i, response := range responses {
			compare(t, i, response)
		}
	})
}

func checkOutputs(t *testing.T, requests []tool.Request, responses []tool.Response) {
	for _, defined := range dispatch.Tools(nil) {
		var described jsonschema.Schema
		if err := json.Unmarshal(defined.Output().JSONSchema(), &described); err != nil {
			t.Fatal(err)
		}
		resolved, err := described.Resolve(nil)
		if err != nil {
			t.Fatal(err)
		}
		succeeded := false
		for i, response := range responses {
			switch {
			case requests[i].Tool != defined.Name:
			case response.Error != nil && response.Error.Code == fault.Internal:
				t.Errorf("%s %.200s: %v", defined.Name, requests[i].Input, response.Error)
			case response.Output != nil:
				succeeded = true
				if err := resolved.Validate(response.Output); err != nil {
					t.Errorf("%s %.200s: %v", defined.Name, requests[i].Input, err)
				}
			}
		}
		if !succeeded && !defined.Internal {
			t.Errorf("no call of %s in testdata succeeds", defined.Name)
		}
	}
}

func newRequest() tool.Request {
	now := time.Date(2027, 1, 6, 9, 0, 0, 0, time.UTC)
	return tool.Request{Now: now.UnixMilli(), SystemZone: "Europe/Berlin", Directory: "/project", Session: "session"}
}

// listedRequests reads testdata, where a line gives what differs from newRequest.
func listedRequests(t *testing.T) []tool.Request {
	paths, _ := filepath.Glob("testdata/*.jsonl")
	var requests []tool.Request
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for line := range bytes.Lines(data) {
			request := newRequest()
			if err := json.Unmarshal(line, &request); err != nil {
				t.Fatalf("%s: %s: %v", path, line, err)
			}
			requests = append(requests, request)
		}
	}
	return requests
}

// hostileRequests gives every key of every tool values of the wrong type or size.
func hostileRequests() []tool.Request {
	values := []string{
		`true`, `-1`, `1e+300`, `1000000`, `""`, `"\u0000"`, `"2026-02-30"`, `"💥"`, `[null]`, `{"x":1}`,
		`"` + strings.Repeat("9", 5000) + `"`, strings.Repeat("[", 100) + strings.Repeat("]", 100),
	}
	var requests []tool.Request
	add := func(name, input string) {
		request := newRequest()
		request.Tool, request.Input = name, json.RawMessage(input)
		requests = append(requests, request)
	}
	for _, defined := range dispatch.Tools(nil) {
		add(defined.Name, `"text"`)
		add(defined.Name, `{"unheard_of":1}`)
		for _, key := range defined.Input().Names() {
			for _, value := range values {
				add(defined.Name, `{"`+key+`":`+value+`}`)
			}
		}
	}
	for _, size := range []int{tool.MaxInput, 1 << 20} {
		add("time_format", `{"input":"`+strings.Repeat("x", size)+`"}`)
	}
	add("time_now", `{}`)
	return requests
}

func newStore(t *testing.T) timer.Store {
	store, timers := toolset.ProjectTimers(t.TempDir(), t.TempDir())
	t.Cleanup(func() { _ = timers.Close() })
	return store
}

func encode(t *testing.T, value any) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func decode(t *testing.T, data []byte) (response tool.Response) {
	if err := json.Unmarshal(data, &response); err != nil {
		t.Fatalf("%.200s: %v", data, err)
	}
	return response
}
