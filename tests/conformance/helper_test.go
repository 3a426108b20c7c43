package conformance

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/opencode-utilities/opencode-utilities/native/toolset"
	"github.com/opencode-utilities/opencode-utilities/tests/openmeteo"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

// Weather is served by the stand-in. Speech has no models and no program here,
// so a valid call runs the helper's side and stops where it needs one of those.
func TestTheHelpersToolsSurviveHostileInput(t *testing.T) {
	standIn := openmeteo.Start()
	defer standIn.Close()
	standIn.Set(openmeteo.Switches{Now: time.UnixMilli(newRequest().Now)})
	home, project := t.TempDir(), t.TempDir()
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"} {
		t.Setenv(name, home)
	}
	t.Setenv("HF_ENDPOINT", standIn.URL)
	for name, contents := range map[string]string{
		"talk.wav": "",
		"work.ics": "BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:1\nDTSTART:20270104T090000Z\nRRULE:FREQ=DAILY\nEND:VEVENT\nEND:VCALENDAR\n",
	} {
		if err := os.WriteFile(filepath.Join(project, name), []byte(contents), 0o600); err != nil {
			t.Fatal(err)
		}
	}

	tools := toolset.Native()
	server := tool.NewServer(tools...)
	isDownload := func(need tool.Permission) bool { return need.Action == tool.Download }
	var record transcript
	call := func(request tool.Request) tool.Response {
		request.Directory, request.Options = project, fmt.Appendf(nil, `{"weather":{"baseUrl":%q}}`, standIn.URL)
		for {
			response := decode(t, encode(t, server.Serve(t.Context(), request, nil)))
			record.add(request, response)
			if response.Needs == nil || slices.ContainsFunc(response.Needs, isDownload) {
				return response
			}
			request.Granted = slices.Concat(request.Granted, response.Needs)
		}
	}

	valid := slices.DeleteFunc(listedRequests(t, "testdata/helper"), func(request tool.Request) bool {
		failure := call(request).Error
		if failure == nil || failure.Code == "BINARY_MISSING" {
			return false
		}
		t.Errorf("%s %s in testdata/helper: %v", request.Tool, request.Input, failure)
		return true
	})
	for _, defined := range tools {
		for _, request := range mutants(t, defined, valid) {
			call(request)
		}
		record.check(t, defined)
	}
	t.Logf("%d requests", len(record.requests))
}
