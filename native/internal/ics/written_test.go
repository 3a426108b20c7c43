package ics

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/opencode-utilities/opencode-utilities/wasm/dispatch"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

func TestReadsBackWhatRecurrenceWrites(t *testing.T) {
	const title = "Plan; review, and \\ 会議 with a title that is long enough to be folded over two lines"
	tools := dispatch.Tools(nil)
	recurrence := tools[slices.IndexFunc(tools, func(t *tool.Tool) bool { return t.Name == "time_recurrence" })]
	for _, given := range []keys{
		{"rule": "30 9 * * 1-5", "country": "DE", "duration": "15m"},
		{"rule": "30 9 * * 1", "timezone": "America/Santiago"},
		{"rule": "30 2 * * 0"},
		{"rule": "- cron: '0 23 * * 5'", "timezone": "Europe/Berlin"},
		{"rule": "0 17 L * *", "country": "US", "roll": "previous"},
		{"rule": "0 9 1,15 * *"},
		{"rule": "FREQ=WEEKLY;INTERVAL=2;BYDAY=SU,TU;WKST=SU", "start": "2027-03-23T09:00", "timezone": "+05:30"},
		{"rule": "FREQ=MONTHLY;BYDAY=-1FR;COUNT=5", "start": "2027-03-22"},
	} {
		given["ics"], given["until"] = title, "2027-12-31"
		call := newCall(t, "")
		input, _ := json.Marshal(given)
		result, err := recurrence.Run(t.Context(), call, input)
		if err != nil {
			t.Fatal(given, err)
		}
		var written struct {
			Occurrences   []string
			Timezone, ICS string
		}
		encoded, _ := json.Marshal(result)
		if err := json.Unmarshal(encoded, &written); err != nil {
			t.Fatal(err)
		}
		read := list(t, written.ICS, keys{"from": "2027-01-01", "to": "2029-01-01", "timezone": written.Timezone})
		var starts []string
		for _, event := range read.Events {
			starts = append(starts, event.Start)
		}
		if !slices.Equal(starts, written.Occurrences) || read.Events[0].Summary != title || !read.Complete {
			t.Errorf("%v: read %+v\nfrom %s", given, read, written.ICS)
		}
	}
}
