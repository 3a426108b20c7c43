package timetool_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestMeetingsAvoidBusyTimes(t *testing.T) {
	// monday asks about 11 January for one person in a place.
	monday := func(place, busy, more string) string {
		return `{"from": "2027-01-11", "to": "2027-01-11", "participants": [{"timezone": "` + place + `", "busy": ` + busy + `}]` + more + `}`
	}
	const exported = `[
		{"summary": "Review", "start": "2027-01-11T10:00:00+01:00", "end": "2027-01-11T12:00:00+01:00", "weekday": "Monday"},
		{"summary": "", "start": "2027-01-11T09:15:00+01:00", "end": "2027-01-11T10:30:00+01:00", "weekday": "Monday"},
		{"summary": "Pills", "start": "2027-01-11T14:00:00+01:00", "end": "2027-01-11T14:00:00+01:00", "weekday": "Monday"},
		{"summary": "Birthday", "start": "2027-01-11T00:00:00+01:00", "end": "2027-01-12T00:00:00+01:00", "all_day": true, "free": true}]`
	const sundayOff = `[{"start": "2027-01-10T00:00:00-08:00", "end": "2027-01-11T00:00:00-08:00", "all_day": true}]`
	expectCalendar(t, "time_meeting", "", map[string]string{
		monday("Berlin", exported, ""):                                                       "slots.#=1; slots.0.start_utc=2027-01-11T11:00:00Z; slots.0.end_utc=2027-01-11T16:00:00Z",
		monday("Berlin", exported, `, "duration": "15m"`):                                    "slots.#=2; slots.0.end_utc=2027-01-11T08:15:00Z",
		monday("Berlin", exported, `, "duration": "6h"`):                                     "slots.#=0; nearest.start_utc=2027-01-11T11:00:00Z; nearest.outside.0.minutes=60",
		monday("Bengaluru", sundayOff, ""):                                                   "slots.0.local.0.start=2027-01-11T09:00:00+05:30",
		monday("London", `[{"start": "2027-01-11 09:00", "end": "2027-01-11 16:00"}]`, ""):   "slots.0.start_utc=2027-01-11T16:00:00Z; assumed~no offset are in Europe/London",
		monday("Berlin", `["Monday 9am-2pm"]`, ""):                                           "slots.0.start_utc=2027-01-11T13:00:00Z; assumed~until 2027-01-11T14:00:00+01:00",
		monday("Berlin", `[{"start": "Jan 11 9:00", "end": "11:00"}]`, ""):                   "slots.0.start_utc=2027-01-11T10:00:00Z",
		monday("Berlin", `[{"start": "2027-01-08", "end": "2027-01-11"}]`, ""):               "slots.#=0; nearest=<nil>; notes~nobody busy",
		monday("Berlin", `"Monday"`, `, "ics": "Plan"`):                                      "slots.#=0; ics=<nil>",
		monday("Berlin", `[{"start": 1799654400, "end": 1799665200}]`, ""):                   "slots.0.start_utc=2027-01-11T11:00:00Z",
		monday("Berlin", `["Friday"]`, ""):                                                   "slots.#=1; assumed~every week",
		monday("Berlin", `["Monday 9am"]`, ""):                                               "error~participants[0].busy[0].end: is required",
		monday("Berlin", `[{"start": "soon"}]`, ""):                                          "error~participants[0].busy[0].start: ",
		monday("Berlin", `[{"start": "2027-01-11T10:00Z", "end": "2027-01-11T09:00Z"}]`, ""): "error~busy[0].end: must not be before start",
		monday("Berlin", "["+strings.Repeat(`"Friday", `, 50)+`"Friday"]`, ""):               "error~at most 50",
	})
}

func TestBusyTimesInWordsFallInTheSearch(t *testing.T) {
	search := func(from, to, busy string) string {
		return `{"from": "2027-` + from + `", "to": "2027-` + to + `", "participants": [{"timezone": "Berlin", "busy": ` + busy + `}]}`
	}
	cases := map[string]string{
		search("02-01", "02-03", `["9:00-13:00"]`):                                          "slots.#=3; slots.0.start_utc=2027-02-01T12:00:00Z; slots.2.start_utc=2027-02-03T12:00:00Z; assumed~every day",
		search("02-01", "02-01", `["tomorrow 9am-1pm", "today"]`):                           "slots.0.start_utc=2027-02-01T08:00:00Z; assumed~outside the search",
		search("02-05", "02-12", `["Monday to Thursday", "Friday 9am-1pm"]`):                "slots.#=2; slots.1.start_utc=2027-02-12T12:00:00Z",
		search("01-11", "01-15", `["this Friday", "Jan 11", "next Tuesday"]`):               "slots.#=3; slots.2.weekday=Friday",
		search("02-01", "02-02", `[{"start": "9:00", "end": "13:00"}, "2027-02-01 1-3pm"]`): "slots.0.start_utc=2027-02-01T14:00:00Z; slots.1.start_utc=2027-02-02T12:00:00Z",
		search("02-01", "02-01", `["22:00-10:00"]`):                                         "slots.0.start_utc=2027-02-01T09:00:00Z",
	}
	for i, weekday := range []string{"Monday", "Tuesday", "Wednesday", "Thursday", "Friday"} {
		day := fmt.Sprintf("02-%02d", i+1)
		cases[search(day, day, `["`+weekday+`"]`)] = "slots.#=0; nearest=<nil>"
		cases[search(day, day, `["`+weekday+` morning"]`)] = "slots.0.start_utc=2027-" + day + "T11:00:00Z"
		cases[search(day, day, `["`+weekday+` 9am-1pm"]`)] = "slots.0.start_utc=2027-" + day + "T12:00:00Z"
	}
	expectCalendar(t, "time_meeting", "", cases)
}

func TestAMeetingComesAsCalendarText(t *testing.T) {
	expectCalendar(t, "time_meeting", "", map[string]string{
		`{"participants": ["Berlin", "Boston"], "from": "2027-01-11", "duration": "45m", "ics": "Plan, Q3"}`: `ics~DTSTART:20270111T140000Z; ics~DTEND:20270111T144500Z; ics~SUMMARY:Plan\, Q3`,
		`{"participants": ["Berlin", "Boston"], "from": "2027-01-12T15:15Z", "ics": "Plan"}`:                 "ics~DTSTART:20270112T151500Z",
		`{"participants": ["Berlin", "Boston"], "from": "2027-01-11"}`:                                       "ics=<nil>",
	})
}

func TestACityOfThreeLettersIsAParticipant(t *testing.T) {
	expectCalendar(t, "time_meeting", "", map[string]string{`{"participants": ["Ulm"]}`: "assumed~Baden-Württemberg"})
}
