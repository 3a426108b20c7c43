package vevent

import (
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/opencode-utilities/opencode-utilities/wasm/recur"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

var now = time.Date(2027, 1, 2, 12, 0, 0, 0, time.UTC)

func nineIn(t *testing.T, name string) time.Time {
	t.Helper()
	location, err := zone.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	return time.Date(2027, 1, 4, 9, 0, 0, 0, location)
}

func TestLines(t *testing.T) {
	berlin, fixed := nineIn(t, "Europe/Berlin"), nineIn(t, "+05:30")
	for want, event := range map[string]Event{
		"DTSTAMP:20270102T120000Z\nSUMMARY:Event\nDTSTART:20270104T080000Z\nDTEND:20270104T090000Z\nEND": {Start: berlin, End: berlin.Add(time.Hour)},
		`SUMMARY:a\, b\; c\\\nEND:VEVENT` + "\nDTSTART":                                                  {Summary: "a, b; c\\\x00\r\nEND:VEVENT"},
		"TZOFFSETTO:+0200\nRRULE:FREQ=YEARLY;BYMONTH=3;BYDAY=-1SU\nEND:DAYLIGHT":                         {Start: berlin, Rule: "FREQ=DAILY"},
		"DTSTART;TZID=UTC+0530:20270104T090000":                                                          {Start: fixed, Rule: "FREQ=DAILY"},
		"RRULE:FREQ=DAILY;UNTIL=20270704T070000Z\nEXDATE;TZID=Europe/Berlin:20270105T090000": {
			Start: berlin, Rule: "FREQ=DAILY", Last: berlin.AddDate(0, 6, 0), Excluded: []time.Time{berlin.AddDate(0, 0, 1).UTC()},
		},
		"DTEND;VALUE=DATE:20270105\nRRULE:FREQ=YEARLY;UNTIL=20290104\n": {
			Start: berlin, End: berlin.AddDate(0, 0, 1), AllDay: true, Rule: "FREQ=YEARLY", Last: berlin.AddDate(2, 0, 0),
		},
	} {
		if got := Encode(now, event); !strings.Contains(got, strings.ReplaceAll(want, "\n", "\r\n")) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
}

func TestFolding(t *testing.T) {
	for padding := range 5 {
		summary := strings.Repeat("x", padding) + strings.Repeat("会議 🗓", 40)
		text := Encode(now, Event{Summary: summary})
		for line := range strings.SplitSeq(text, "\r\n") {
			if len(line) > 75 || !utf8.ValidString(line) {
				t.Errorf("bad line %q", line)
			}
		}
		if !strings.Contains(strings.ReplaceAll(text, "\r\n ", ""), "SUMMARY:"+summary+"\r\n") {
			t.Errorf("unfolding does not restore the summary:\n%s", text)
		}
	}
}

// A reader that does not know the zone's name has only the VTIMEZONE to go by.
func TestEveryZoneIsDefinedByItsVTIMEZONE(t *testing.T) {
	for _, name := range zone.List(zone.Filter{}) {
		start := nineIn(t, name)
		w := &writer{}
		w.timezone("Unknown", start, time.Time{})
		var zones recur.Timezones
		for line := range strings.SplitSeq(w.String(), "\r\n") {
			property, value, _ := strings.Cut(line, ":")
			zones.Add(property, value)
		}
		defined, err := zones.Load("Unknown")
		if err != nil {
			t.Fatal(name, err)
		}
		instants := []time.Time{start}
		for at, ok := zone.NextTransition(start); ok && at.Year() < 2037; at, ok = zone.NextTransition(at) {
			instants = append(instants, at.Add(-time.Second), at)
		}
		for _, at := range instants {
			if got, want := at.In(defined).Format(time.RFC3339), at.Format(time.RFC3339); got != want {
				t.Fatalf("%s: %s is read as %s", name, want, got)
			}
		}
	}
}
