package timetool

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

var clockServer = tool.NewServer(Tools()...)

// expectParts makes a call and requires each part in its output's JSON, or in its error.
func expectParts(t *testing.T, request tool.Request, parts ...string) {
	t.Helper()
	request.Now = 1799229600000 // Wednesday 2027-01-06 10:00 UTC
	response := clockServer.Serve(t.Context(), request, nil)
	got, err := json.Marshal(response.Output)
	if err != nil {
		t.Fatal(err)
	}
	if response.Error != nil {
		got = []byte(response.Error.Message)
	}
	refusalWanted := strings.HasPrefix(parts[0], "INPUT_") || strings.HasPrefix(parts[0], "TIME_")
	for _, part := range parts {
		if !strings.Contains(string(got), part) || refusalWanted != (response.Error != nil) {
			t.Errorf("%s %s\n got %s\nwant %s", request.Tool, request.Input, got, part)
		}
	}
}

func TestClockTools(t *testing.T) {
	table, err := os.ReadFile("testdata/clock.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(table)) {
		if row := strings.Split(strings.TrimSpace(line), "\t"); len(row) == 3 {
			expectParts(t, tool.Request{Tool: row[0], Input: []byte(row[1]), SystemZone: "Europe/Berlin"}, strings.Split(row[2], "|")...)
		}
	}
}

func TestAnUnknownSystemZoneMattersOnlyWhereItIsNeeded(t *testing.T) {
	refusal := []string{"INPUT_INVALID", "set the `timezone` option"}
	for call, want := range map[[2]string][]string{
		{"time_now", `{}`}:      refusal,
		{"time_calendar", `{}`}: refusal,
		{"time_convert", `{"datetime":"2026-07-01T09:00","to_timezone":"UTC"}`}:       refusal,
		{"time_parse", `{"text":"tomorrow"}`}:                                         refusal,
		{"time_now", `{"timezones":"Tokyo"}`}:                                         {"19:00:00+09:00"},
		{"time_calendar", `{"date":"2026-07-01"}`}:                                    {"Wednesday"},
		{"time_add", `{"date":"2026-07-01","duration":"P1D"}`}:                        {"2026-07-02"},
		{"time_convert", `{"datetime":"2026-07-01T09:00+02:00","to_timezone":"UTC"}`}: {"07:00:00Z"},
		{"time_parse", `{"text":"tomorrow 9am JST"}`}:                                 {"2027-01-07T09:00:00+09:00"},
	} {
		expectParts(t, tool.Request{Tool: call[0], Input: []byte(call[1]), SystemZone: "Etc/Unknown"}, want...)
	}
}

func TestClockToolsFollowTheOptions(t *testing.T) {
	options := []byte(`{"timezone":"Chicago","calendars":{"default":{"country":"US"}}}`)
	expectParts(t, tool.Request{Tool: "time_now", Options: options, SystemZone: "Asia/Tokyo"}, "2027-01-06T04:00:00-06:00")
	expectParts(t, tool.Request{Tool: "time_parse", Options: options, Input: []byte(`{"text":"in 8 business days"}`)},
		"2027-01-19", "the calendar named default") // 18 January is Martin Luther King Day
}

func BenchmarkConvert(b *testing.B) {
	request := tool.Request{
		Tool: "time_convert", SystemZone: "Europe/Berlin",
		Input: []byte(`{"datetime":"2026-07-01T09:00","from_timezone":"Europe/London","to_timezone":"America/New_York"}`),
	}
	for b.Loop() {
		clockServer.Serve(b.Context(), request, nil)
	}
}
