// Package conformance runs the same calls natively, under wazero and under Bun,
// and requires the same answers. It also gives every key of every tool hostile input.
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
	record := nativeTranscript(t)
	requests, want := record.requests, record.responses
	t.Logf("%d requests", len(requests))
	reactor := need.Reactor(t)
	compare := func(t *testing.T, i int, response []byte) {
		if got := decode(t, response); !reflect.DeepEqual(got, want[i]) {
			t.Errorf("%s %.200s\n got %.500s\nwant %.500s", requests[i].Tool, requests[i].Input, response, encode(t, want[i]))
		}
	}

	t.Run("every tool succeeds once and keeps to its schema", func(t *testing.T) {
		for _, defined := range dispatch.Tools(nil) {
			if succeeded := record.check(t, defined); !succeeded && !defined.Internal {
				t.Errorf("no call of %s in testdata succeeds", defined.Name)
			}
		}
	})

	t.Run("wazero", func(t *testing.T) {
		wasm, err := os.ReadFile(reactor)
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
		replay := exec.CommandContext(t.Context(), need.Tool(t, "bun"), "replay.ts", reactor, t.TempDir(), t.TempDir())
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

// nativeTranscript answers the requests in testdata, and then their mutants.
func nativeTranscript(t *testing.T) transcript {
	var record transcript
	native := dispatch.New(newStore(t))
	call := func(request tool.Request) tool.Response {
		response := decode(t, native.Handle(encode(t, request)))
		record.add(request, response)
		return response
	}
	valid := slices.DeleteFunc(listedRequests(t, "testdata"), func(request tool.Request) bool {
		return call(request).Output == nil
	})
	for _, defined := range dispatch.Tools(newStore(t)) {
		for _, request := range mutants(t, defined, valid) {
			if needs := call(request).Needs; needs != nil {
				request.Granted = slices.Concat(request.Granted, needs)
				call(request)
			}
		}
	}
	for _, input := range []string{
		strings.Repeat("[", 100) + strings.Repeat("]", 100),
		`{"timezones":["` + strings.Repeat("x", tool.MaxInput) + `"]}`,
		`{"timezones":["` + strings.Repeat("x", 1<<20) + `"]}`,
		`{}`,
	} {
		request := newRequest()
		request.Tool, request.Input = "time_now", json.RawMessage(input)
		call(request)
	}
	return record
}

// A transcript holds requests, in order, and the response to each.
type transcript struct {
	requests  []tool.Request
	responses []tool.Response
}

func (r *transcript) add(request tool.Request, response tool.Response) {
	r.requests, r.responses = append(r.requests, request), append(r.responses, response)
}

// maxMessage bounds an error's length in bytes, since a model pays to read it.
const maxMessage = 2000

// check requires a tool's outputs to fit its schema, and its errors to be short
// and foreseen. It reports whether there was any output.
func (r *transcript) check(t *testing.T, defined *tool.Tool) (succeeded bool) {
	var described jsonschema.Schema
	if err := json.Unmarshal(defined.Output().JSONSchema(), &described); err != nil {
		t.Fatal(err)
	}
	resolved, err := described.Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	for i, response := range r.responses {
		failure, input := response.Error, r.requests[i].Input
		switch {
		case r.requests[i].Tool != defined.Name:
		case failure != nil && (failure.Code == fault.Internal || len(failure.Message) > maxMessage):
			t.Errorf("%s %.200s: %d bytes of %.200v\n%s", defined.Name, input, len(failure.Message), failure, failure.Crash)
		case response.Output != nil:
			succeeded = true
			if err := resolved.Validate(response.Output); err != nil {
				t.Errorf("%s %.200s: %v", defined.Name, input, err)
			}
		}
	}
	return succeeded
}

func newRequest() tool.Request {
	now := time.Date(2027, 1, 6, 9, 0, 0, 0, time.UTC)
	return tool.Request{Now: now.UnixMilli(), SystemZone: "Europe/Berlin", Directory: "/project", Session: "session"}
}

// listedRequests reads a folder's files, in which each line gives what differs from newRequest.
func listedRequests(t *testing.T, folder string) []tool.Request {
	paths, _ := filepath.Glob(folder + "/*.jsonl")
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
