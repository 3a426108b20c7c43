package ics

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/options"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

// file writes a calendar. Each event is its lines joined by "|", and has the
// UID u unless it gives one. A part that starts with "^" stands outside any event.
func file(parts ...string) string {
	lines := []string{"BEGIN:VCALENDAR"}
	for _, part := range parts {
		if outside, ok := strings.CutPrefix(part, "^"); ok {
			lines = append(lines, outside)
		} else {
			lines = append(lines, "BEGIN:VEVENT|UID:u", strings.TrimSuffix(part, "|"), "END:VEVENT")
		}
	}
	return strings.ReplaceAll(strings.Join(lines, "|")+"|END:VCALENDAR|", "|", "\r\n")
}

// newCall is a call by a user in Berlin on Monday 2027-03-22, in the week that ends with the clocks going forward.
func newCall(t testing.TB, text string) *tool.Call {
	call := &tool.Call{
		Now: time.Date(2027, 3, 22, 11, 0, 0, 0, time.UTC), SystemZone: "Europe/Berlin", Directory: t.TempDir(),
		Approve: func([]tool.Permission) error { return nil },
	}
	if err := os.WriteFile(filepath.Join(call.Directory, "a.ics"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return call
}

type keys map[string]any

func run(ctx context.Context, call *tool.Call, given keys) (output, error) {
	given["path"] = "a.ics"
	encoded, _ := json.Marshal(given)
	result, err := Tools()[0].Run(ctx, call, encoded)
	out, _ := result.(output)
	return out, err
}

func list(t *testing.T, text string, given keys) output {
	t.Helper()
	out, err := run(t.Context(), newCall(t, text), given)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func marchAndApril() keys { return keys{"from": "2027-03-01", "to": "2027-04-30"} }

// brief writes each event as its start and end in the year, and what else it has.
func brief(out output) string {
	var lines []string
	for _, e := range out.Events {
		line := e.Start[5:16] + " " + e.End[5:16] + " " + e.Summary
		if e.AllDay {
			line += " all-day"
		}
		if e.Free {
			line += " free"
		}
		lines = append(lines, strings.Join(strings.Fields(line), " "))
	}
	return strings.Join(lines, ", ")
}

const (
	nine   = "DTSTART;TZID=Europe/Berlin:20270322T090000|DTEND;TZID=Europe/Berlin:20270322T100000|"
	thrice = nine + "RRULE:FREQ=WEEKLY;COUNT=3|"
	first  = "03-22T09:00 03-22T10:00"
	second = "03-29T09:00 03-29T10:00"
	third  = "04-05T09:00 04-05T10:00"
	ourOwn = "^BEGIN:VTIMEZONE|TZID:Customized Time Zone|BEGIN:STANDARD|DTSTART:16010101T020000|TZOFFSETFROM:-0400|TZOFFSETTO:-0500|" +
		"RRULE:FREQ=YEARLY;BYDAY=1SU;BYMONTH=11|END:STANDARD|BEGIN:DAYLIGHT|DTSTART:16010101T020000|TZOFFSETFROM:-0500|" +
		"TZOFFSETTO:-0400|RRULE:FREQ=YEARLY;BYDAY=2SU;BYMONTH=3|END:DAYLIGHT|END:VTIMEZONE"
)

var cases = []struct{ name, file, want string }{
	{"a rule keeps its clock time", file(thrice), first + ", " + second + ", " + third},
	{"a rule in UTC does not", file("DTSTART:20270322T080000Z|RRULE:FREQ=WEEKLY;COUNT=2"), "03-22T09:00 03-22T09:00, 03-29T10:00 03-29T10:00"},
	{"EXDATE in UTC", file(thrice + "EXDATE:20270322T080000Z,20270329T070000Z"), third},
	{"EXDATE as a day", file(thrice + "EXDATE;VALUE=DATE:20270329|EXDATE:20270405T000000"), first},
	{"EXDATE with a stray Z", file(thrice + "EXDATE:20270329T090000Z"), first + ", " + third},
	{"EXDATE at another time", file(thrice + "EXDATE:20270329T110000Z"), first + ", " + second + ", " + third},
	{"a long list", file(thrice + "EXDATE;TZID=Europe/Berlin:" + strings.Repeat("20270322T090000,", 300) + "20270329T090000"), third},
	{"EXRULE", file(thrice + "EXRULE:FREQ=WEEKLY;INTERVAL=2"), second},
	{"RDATE", file(nine + "RDATE;VALUE=DATE:20270329|RDATE;VALUE=PERIOD:20270322T080000Z/PT2H"), "03-22T09:00 03-22T11:00, " + second},
	{"COUNT with UNTIL", file(nine + "RRULE:FREQ=WEEKLY;COUNT=9;UNTIL=20270329;BYDAY=;X-A=1"), first + ", " + second},
	{"a start off its rule", file(nine + "RRULE:FREQ=MONTHLY;BYMONTHDAY=5"), first + ", " + third},
	{"a series cut to nothing", file(nine + "RRULE:FREQ=DAILY;UNTIL=20270321T225959Z"), ""},
	{
		"moved in and out of the range",
		file(nine+"SUMMARY:a|RRULE:FREQ=YEARLY", "RECURRENCE-ID:20280322T080000Z|DTSTART:20270405T070000Z",
			"RECURRENCE-ID:20270322T080000Z|DTSTART:20260101T070000Z"),
		third + " a",
	},
	{"moved onto another", file(thrice, "RECURRENCE-ID:20270329T070000Z|"+nine), first + ", " + first + ", " + third},
	{"cancelled", file("RECURRENCE-ID:20270329T070000Z|STATUS:CANCELLED", thrice), first + ", " + third},
	{"moved, then deleted", file(thrice+"EXDATE:20270329T070000Z", "RECURRENCE-ID:20270329T070000Z|"+nine), first + ", " + third},
	{"a cancellation", file("^METHOD:CANCEL", thrice), ""},
	{"one occurrence with no series", file("RECURRENCE-ID:20270329T070000Z|" + nine), first},
	{"a later revision", file(nine+"SEQUENCE:2|SUMMARY:new", thrice+"SEQUENCE:1"), first + " new"},
	{"one UID for two events", file(nine+"SUMMARY:a", nine+"SUMMARY:b", nine+"SUMMARY:b"), first + " a, " + first + " b"},
	{
		"this and future",
		file(thrice, "RECURRENCE-ID;RANGE=THISANDFUTURE:20270322T080000Z|DTSTART:20270323T130000Z|DURATION:PT30M|SUMMARY:b",
			"RECURRENCE-ID;RANGE=THISANDFUTURE:20270405T070000Z|STATUS:CANCELLED"),
		"03-23T14:00 03-23T14:30 b, 03-30T14:00 03-30T14:30 b",
	},
	{
		"this and future, from outside the range",
		file("DTSTART:20280101T090000|RRULE:FREQ=DAILY;COUNT=2", "RECURRENCE-ID;RANGE=THISANDFUTURE:20280101T090000|DTSTART:20270327T090000"),
		"03-27T09:00 03-27T09:00, 03-28T09:00 03-28T09:00",
	},
	{"a day of 23 hours", file("DTSTART;VALUE=DATE:20270328|TRANSP:TRANSPARENT"), "03-28T00:00 03-29T00:00 all-day free"},
	{"a day that ends as it starts", file("DTSTART:20270328|DTEND:20270328"), "03-28T00:00 03-29T00:00 all-day"},
	{"a birthday from 1604", file("DTSTART;VALUE=DATE:16040401|RRULE:FREQ=YEARLY"), "04-01T00:00 04-02T00:00 all-day"},
	{
		"days until a midnight in UTC",
		file("^X-WR-TIMEZONE:Asia/Tokyo", "DTSTART;VALUE=DATE:20270401|RRULE:FREQ=DAILY;UNTIL=20270401T150000Z|EXDATE:20270331T150000Z"),
		"04-02T00:00 04-03T00:00 all-day",
	},
	{"days until the end of one", file("DTSTART;VALUE=DATE:20270401|RRULE:FREQ=DAILY;UNTIL=20270401T235959Z"), "04-01T00:00 04-02T00:00 all-day"},
	{
		"Outlook's all-day event",
		file("DTSTART;TZID=Tokyo Standard Time:20270401T000000|DTEND;TZID=Tokyo Standard Time:20270403T000000|" +
			"X-MICROSOFT-CDO-ALLDAYEVENT:TRUE|X-MICROSOFT-CDO-BUSYSTATUS:FREE"),
		"04-01T00:00 04-03T00:00 all-day free",
	},
	{"working elsewhere", file("DTSTART:20270401|TRANSP:OPAQUE|X-MICROSOFT-CDO-BUSYSTATUS:WORKINGELSEWHERE"), "04-01T00:00 04-02T00:00 all-day free"},
	{"begun before the range", file("DTSTART:20260215|DURATION:P3W|RRULE:FREQ=YEARLY"), "02-15T00:00 03-08T00:00 all-day"},
	{"ended as the range begins", file("DTSTART:20270228", "UID:v|DTSTART:20270501"), ""},
	{"a night shift", file("DTSTART:20270320T220000|DTEND:20270321T060000|RRULE:FREQ=WEEKLY;COUNT=2"), "03-20T22:00 03-21T06:00, 03-27T22:00 03-28T06:00"},
	{"hours elapse, and days do not", file("DTSTART:20270327T120000|DURATION:PT24H", "UID:v|DTSTART:20270327T120000|DURATION:P1D"), "03-27T12:00 03-28T12:00, 03-27T12:00 03-28T13:00"},
	{"a flight", file("DTSTART;TZID=Europe/London:20270322T080000|DTEND;TZID=America/New_York:20270322T120000"), "03-22T09:00 03-22T17:00"},
	{"floating, in the calendar's zone", file("^X-WR-TIMEZONE:Europe/London", "DTSTART:20270322T080000|DURATION:PT1H"), first},
	{"the file's own zone", file("DTSTART;TZID=Customized Time Zone:20270308T090000|RRULE:FREQ=WEEKLY;COUNT=2", ourOwn), "03-08T15:00 03-08T15:00, 03-15T14:00 03-15T14:00"},
	{"Outlook's label", file(`DTSTART;TZID="(UTC-05:00) Eastern Time (US & Canada)":20270322T040000|DURATION:PT1H`), first},
	{"a label with no quotes", file("DTSTART;TZID=(UTC+00:00) Dublin, Edinburgh, Lisbon, London:20270329T080000|DURATION:PT1H"), second},
	{"a prefixed name", file("DTSTART;TZID=/mozilla.org/20070129_1/Europe/London:20270329T080000|DURATION:PT1H"), second},
	{"an alarm's lines", file("BEGIN:VALARM|SUMMARY:ring|DURATION:PT5M|END:VALARM|SUMMARY:a|DTSTART:20270322T090000"), "03-22T09:00 03-22T09:00 a"},
	{"a to-do", file("^BEGIN:VTODO|DTSTART:20270322|END:VTODO", nine), first},
	{
		"declined by the owner",
		file("^X-WR-CALNAME:me@example.com", nine+"SUMMARY:a|ATTENDEE;PARTSTAT=DECLINED:mailto:me@example.com",
			nine+"SUMMARY:b|ATTENDEE;PARTSTAT=DECLINED:mailto:not-me@example.com"),
		first + " a free, " + first + " b",
	},
	{"text", file(nine + `SUMMARY;LANGUAGE=de:Grü` + "\xc3| \x9f" + `e\, \nBEGIN:VEVENT` + "\x1b[2J"), first + " Grüße, BEGIN:VEVENT [2J"},
	{"folded with no space", file(nine + "SUMMARY:Stand|up|RRULE:FREQ=WEEKLY;|COUNT=1"), first + " Standup"},
}

func TestWhatOccurs(t *testing.T) {
	for _, c := range cases {
		out := list(t, c.file, marchAndApril())
		if got := brief(out); got != c.want || !out.Complete {
			t.Errorf("%s:\n got %s %v\nwant %s", c.name, got, out.Notes, c.want)
		}
	}
}

func TestHowAFileIsSavedChangesNothing(t *testing.T) {
	plain := file(ourOwn, "DTSTART;TZID=Customized Time Zone:20270308T090000|RRULE:FREQ=WEEKLY;COUNT=2|SUMMARY:Café|TRANSP:TRANSPARENT")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	want := brief(list(t, plain, marchAndApril()))
	for name, text := range map[string]string{
		"BOM":              "\ufeff" + plain,
		"UTF-16":           utf16,
		"LF":               strings.ReplaceAll(plain, "\r\n", "\n"),
		"CR":               strings.ReplaceAll(plain, "\r\n", "\r"),
		"CR CR LF":         strings.ReplaceAll(plain, "\r\n", "\r\r\n"),
		"blank lines":      strings.ReplaceAll(plain, "\r\n", "\r\n\r\n"),
		"trailing spaces":  strings.ReplaceAll(plain, "\r\n", " \r\n"),
		"no last line end": strings.TrimSpace(plain),
		"folded anywhere":  strings.NewReplacer("T", "T\r\n\t", ";", "\r\n ;").Replace(plain),
		"lower case":       strings.NewReplacer("BEGIN:VEVENT", "begin:vevent", "DTSTART;TZID", "dtstart;tzid").Replace(plain),
		"two calendars":    file() + plain,
	} {
		if out := list(t, text, marchAndApril()); brief(out) != want || !out.Complete {
			t.Errorf("%s: got %s %v, want %s", name, brief(out), out.Notes, want)
		}
	}
}

func TestNothingIsDroppedInSilence(t *testing.T) {
	for _, c := range []struct{ file, events, note string }{
		{file("SUMMARY:a|DTSTART:20270230", "UID:v|"+nine), first, `"a" at line 2 is left out: DTSTART must be`},
		{file("SUMMARY:a"), "", "it has no DTSTART"},
		{file(`DTSTART;TZID=a"b:20270322T090000`), "", "its DTSTART is malformed"},
		{file("DTSTART" + strings.Repeat(";A=b", 1<<18) + ":20270322"), "", "its DTSTART is malformed"},
		{file(nine + "RRULE:FREQ=FORTNIGHTLY"), first, "is listed without its repeats"},
		{file(nine + "EXDATE:soon"), first, "may be listed too often"},
		{file(nine + "RDATE:soon"), first, "lacks a date"},
		{file("DTSTART:20000101T000000|RRULE:FREQ=SECONDLY;COUNT=999999999"), "", "lacks some repeats"},
		{strings.TrimSuffix(file(nine), "END:VEVENT\r\nEND:VCALENDAR\r\n"), first, "stops before its END"},
		{file("^BEGIN:VFREEBUSY|END:VFREEBUSY"), "", "VFREEBUSY"},
		{file(slices.Repeat([]string{"SUMMARY:a"}, 9)...), "", "4 more such problems"},
	} {
		out := list(t, c.file, marchAndApril())
		if brief(out) != c.events || out.Complete || !strings.Contains(strings.Join(out.Notes, " "), c.note) {
			t.Errorf("got %s %v, want %s and %q", brief(out), out.Notes, c.events, c.note)
		}
	}
	out := list(t, file("DTSTART;TZID=Narnia:20270322T090000|DURATION:PT1H", "UID:v|STATUS:CANCELLED|"+thrice), marchAndApril())
	if brief(out) != first || out.Cancelled != 3 || !slices.Contains(out.Assumed, `the file's unknown zone "Narnia": Europe/Berlin`) {
		t.Errorf("got %+v", out)
	}
}

func TestRange(t *testing.T) {
	for _, c := range []struct {
		given    keys
		from, to string
		events   int
	}{
		{keys{}, "2027-03-22T00:00:00+01:00", "2027-03-29T00:00:00+02:00", 7},
		{keys{"from": "next week"}, "2027-03-29T00:00:00+02:00", "2027-04-05T00:00:00+02:00", 7},
		{keys{"to": "tomorrow", "timezone": "Tokyo"}, "2027-03-22T00:00:00+09:00", "2027-03-24T00:00:00+09:00", 2},
		{keys{"from": "2027-03-22T09:30", "to": "2027-03-22T09:30"}, "2027-03-22T09:30:00+01:00", "2027-03-22T09:30:00+01:00", 1},
	} {
		if out := list(t, file(nine+"RRULE:FREQ=DAILY"), c.given); out.From != c.from || out.To != c.to || len(out.Events) != c.events {
			t.Errorf("%v: got %s to %s with %d events", c.given, out.From, out.To, len(out.Events))
		}
	}
}

func TestAnEndlessRuleIsCut(t *testing.T) {
	out := list(t, file("DTSTART:19700101T000000|RRULE:FREQ=SECONDLY|SUMMARY:"+strings.Repeat("é", 1<<20)), keys{"to": "9000-01-01"})
	if len(out.Events) != 300 || out.Complete || !strings.Contains(out.Notes[0], "next starts at 2027-03-22T00:05:00+01:00") {
		t.Errorf("got %d events and %v", len(out.Events), out.Notes)
	}
	if got := len([]rune(out.Events[0].Summary)); got != maxSummaryLength+1 {
		t.Errorf("the summary has %d characters", got)
	}
}

// The search narrows as the agenda fills, which must never change what comes first.
func TestACutListIsTheStartOfTheWholeOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 30 {
		var events []string
		for i := range 20 {
			events = append(events, fmt.Sprintf("UID:%d|SUMMARY:%[1]d|DTSTART:202702%02dT%02d0000|DURATION:PT%dH|RRULE:FREQ=DAILY;INTERVAL=%d",
				i, 1+random.IntN(28), random.IntN(3), random.IntN(60), 1+random.IntN(9)))
		}
		count := 1 + random.IntN(40)
		whole := list(t, file(events...), keys{"to": "2027-05-01", "count": 10000})
		if cut := list(t, file(events...), keys{"to": "2027-05-01", "count": count}); !slices.Equal(cut.Events, whole.Events[:count]) {
			t.Fatalf("the first %d differ: %s", count, brief(cut))
		}
	}
}

func TestSlowRulesStopAtTheDeadline(t *testing.T) {
	slow := slices.Repeat([]string{"DTSTART:20000101T000000|RRULE:FREQ=SECONDLY;COUNT=999999999"}, 20000)
	call := newCall(t, file(slow...))
	call.Options = &options.Options{}
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	if _, err := events(ctx, call, input{Path: "a.ics", Count: 1}); !fault.Is(err, fault.InputLimit) {
		t.Errorf("got %v", err)
	}
}

func TestRefusals(t *testing.T) {
	large, denied := newCall(t, file()), newCall(t, file())
	if err := os.Truncate(filepath.Join(large.Directory, "a.ics"), maxFileSize+1); err != nil {
		t.Fatal(err)
	}
	denied.Approve = nil
	for _, c := range []struct {
		call  *tool.Call
		given keys
		want  string
	}{
		{large, keys{}, "INPUT_LIMIT: the file is over the limit of 100 MB"},
		{denied, keys{}, "PERMISSION_DENIED"},
		{newCall(t, "PK\x03\x04"), keys{}, "INPUT_INVALID: path: is not an iCalendar file"},
		{newCall(t, ""), keys{}, "INPUT_INVALID: path: is not an iCalendar file"},
		{newCall(t, file()), keys{"from": "2027-03-02", "to": "2027-02-01"}, "INPUT_INVALID: to: is before from"},
	} {
		if _, err := run(t.Context(), c.call, c.given); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func FuzzFile(f *testing.F) {
	for _, c := range cases {
		f.Add(c.file)
	}
	from := time.Date(2027, 3, 1, 0, 0, 0, 0, time.UTC)
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := parse(t.Context(), strings.NewReader(text))
		if err != nil {
			return
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		found := newAgenda(from, from.AddDate(0, 2, 0), 20)
		_ = found.addFile(ctx, parsed, func(...string) {}) // what was found before a timeout must be sound too
		for _, o := range found.occurrences {
			if o.end.Before(o.start) || o.end.Before(from) {
				t.Errorf("an occurrence runs from %s to %s", o.start, o.end)
			}
		}
	})
}
