package recur

import (
	"cmp"
	"strings"
	"testing"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

var now = time.Date(2027, 1, 6, 15, 37, 12, 5e8, time.UTC) // a Wednesday, 10:37 in New York

// An example lists occurrences without their year's century or their seconds
// when those are 0. It ends in "…" unless the list is complete.
type example struct {
	rule, start, want string
	zone, until       string // New York, unless zone is set
}

func query(tb testing.TB, zoneName, start, until string, count int) Query {
	location, err := zone.Load(cmp.Or(zoneName, "America/New_York"))
	if err != nil {
		tb.Fatal(err)
	}
	q := Query{Location: location, Now: now, Count: count}
	q.Start, _ = datetime.Parse(start, now)
	q.Until, _ = datetime.Parse(until, now)
	return q
}

func list(text string, q Query) ([]time.Time, bool, error) {
	rule, err := Parse(text)
	if err != nil {
		return nil, false, err
	}
	return rule.List(q)
}

func check(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		count := max(1, len(strings.Fields(strings.TrimSuffix(e.want, "…"))))
		times, complete, err := list(e.rule, query(t, e.zone, e.start, e.until, count))
		var got []string
		for _, at := range times {
			got = append(got, strings.Replace(at.Format("06-01-02T15:04:05-07"), ":00"+at.Format("-07"), at.Format("-07"), 1))
		}
		if !complete {
			got = append(got, "…")
		}
		if err != nil || strings.Join(got, " ") != e.want {
			t.Errorf("%q from %s:\n got %s (%v)\nwant %s", e.rule, e.start, strings.Join(got, " "), err, e.want)
		}
	}
}

func TestRuleParts(t *testing.T) {
	check(t, []example{
		{rule: "FREQ=MONTHLY", start: "2027-01-31T09:00", want: "27-01-31T09:00-05 27-03-31T09:00-04 27-05-31T09:00-04 …"},
		{rule: "FREQ=WEEKLY;BYDAY=MO;COUNT=2", start: "2027-01-06T09:00", want: "27-01-11T09:00-05 27-01-18T09:00-05"},
		{rule: "FREQ=YEARLY;BYDAY=20MO,-1SU", start: "2027-01-01", want: "27-05-17T00:00-04 27-12-26T00:00-05 …"},
		{rule: "FREQ=MONTHLY;BYDAY=1MO,FR;COUNT=3", start: "2027-02-01", want: "27-02-01T00:00-05 27-02-05T00:00-05 27-02-12T00:00-05"},
		{rule: "FREQ=YEARLY;BYYEARDAY=-1,366,60", start: "2028-01-01", want: "28-02-29T00:00-05 28-12-31T00:00-05 29-03-01T00:00-05 …"},
		{rule: "FREQ=YEARLY;BYWEEKNO=53;BYDAY=FR", start: "2026-06-01", want: "27-01-01T00:00-05 32-12-31T00:00-05 …"},
		{rule: "FREQ=YEARLY;BYWEEKNO=20", start: "2027-05-19", want: "27-05-19T00:00-04 28-05-17T00:00-04 …"},
		{rule: "FREQ=YEARLY;INTERVAL=2;BYWEEKNO=1;BYDAY=MO", start: "2025-12-29", want: "25-12-29T00:00-05 28-01-03T00:00-05 29-12-31T00:00-05 …"},
		{rule: "FREQ=WEEKLY;BYDAY=MO,WE,FR;BYSETPOS=2", start: "2027-01-06", want: "27-01-06T00:00-05 27-01-13T00:00-05 …"},
		{rule: "FREQ=MONTHLY;BYMONTHDAY=1,2;BYHOUR=8,9;BYSETPOS=2,-2", start: "2027-01-01", want: "27-01-01T09:00-05 27-01-02T08:00-05 …"},
		{rule: "FREQ=HOURLY;INTERVAL=7;BYMINUTE=10,20;BYSETPOS=-1", start: "2027-01-01T17:00", want: "27-01-01T17:20-05 27-01-02T00:20-05 …"},
		{rule: "FREQ=MINUTELY;INTERVAL=90;BYHOUR=9;BYDAY=SA", start: "2027-01-01", want: "27-01-02T09:00-05 27-01-09T09:00-05 …"},
		{rule: "FREQ=SECONDLY;INTERVAL=45", start: "2027-01-01T23:59:30", want: "27-01-01T23:59:30-05 27-01-02T00:00:15-05 …"},
		{rule: "FREQ=DAILY;UNTIL=20270102", start: "2027-01-01T23:00", want: "27-01-01T23:00-05 27-01-02T23:00-05"},
		{rule: "FREQ=DAILY;UNTIL=20270102T140000Z", start: "2027-01-01T09:00", want: "27-01-01T09:00-05 27-01-02T09:00-05"},
		{rule: "FREQ=DAILY;UNTIL=20270102T085959", start: "2027-01-01T09:00", want: "27-01-01T09:00-05"},
		{rule: "FREQ=DAILY", start: "2027-01-01T09:00", until: "2027-01-02", want: "27-01-01T09:00-05 27-01-02T09:00-05"},
		{rule: "FREQ=DAILY", start: "9999-12-30T09:00", want: "99-12-30T09:00-05 99-12-31T09:00-05"},
		{rule: "DTSTART:00010101T000000Z RRULE:FREQ=DAILY;COUNT=2", zone: "UTC-5", want: "01-01-01T19:00-05"},
		{rule: "FREQ=YEARLY;INTERVAL=1000000000", start: "2027-01-01", want: "27-01-01T00:00-05"},
		{rule: "FREQ=DAILY", want: "27-01-06T10:37:12-05 …"},
		{rule: "FREQ=DAILY;BYHOUR=9;COUNT=1", want: "27-01-07T09:00-05"},
	})
}

func TestCron(t *testing.T) {
	check(t, []example{
		{rule: "* * * * *", want: "27-01-06T10:38-05 …"},
		{rule: "0 9 * * *", start: "2027-01-06T09:00", want: "27-01-07T09:00-05 …"},
		{rule: "@Daily", start: "2027-01-06", want: "27-01-06T00:00-05 …"},
		{rule: "@weekly", want: "27-01-10T00:00-05 …"},
		{rule: "0 0 13 * fri", want: "27-01-08T00:00-05 27-01-13T00:00-05 27-01-15T00:00-05 …"},
		{rule: "0 0 1-31/10 * 5", want: "27-01-08T00:00-05 27-01-11T00:00-05 …"},
		{rule: "0 3 */2 * MON", want: "27-01-11T03:00-05 27-01-25T03:00-05 27-02-01T03:00-05 …"},
		{rule: "0 3 13 * */5", want: "27-06-13T03:00-04 27-08-13T03:00-04 …"},
		{rule: "0 0 30 2 MON", want: "27-02-01T00:00-05 …"},
		{rule: "0 23-1 ? * SAT-SUN", want: "27-01-09T00:00-05 27-01-09T01:00-05 27-01-09T23:00-05 27-01-10T00:00-05 …"},
		{rule: "0 0 * * 6-7", want: "27-01-09T00:00-05 27-01-10T00:00-05 27-01-16T00:00-05 …"},
		{rule: "40/15 11 * * *", want: "27-01-06T11:40-05 27-01-06T11:55-05 27-01-07T11:40-05 …"},
		{rule: "0 0 L * *", want: "27-01-31T00:00-05 27-02-28T00:00-05 …"},
		{rule: "0 0 * * 5L,MON#2", want: "27-01-11T00:00-05 27-01-29T00:00-05 …"},
		{rule: "0 0 29 February *", start: "2096-03-01", want: "04-02-29T00:00-05 …"},
		{rule: "'0\t9 * * *  /usr/bin/backup --all'", want: "27-01-07T09:00-05 …"},
		{rule: "CRON_TZ=Asia/Tokyo 0 9 * * *", want: "27-01-06T19:00-05 …"},
	})
}

// New York skips 02:00 to 03:00 on 14 March 2027, and repeats 01:00 to 02:00 on 7 November.
func TestClockChanges(t *testing.T) {
	check(t, []example{
		{rule: "FREQ=DAILY;COUNT=3", start: "2027-03-13T02:30", want: "27-03-13T02:30-05 27-03-14T03:30-04 27-03-15T02:30-04"},
		{rule: "FREQ=HOURLY;COUNT=3", start: "2027-03-14T01:30", want: "27-03-14T01:30-05 27-03-14T03:30-04 27-03-14T04:30-04"},
		{rule: "FREQ=MINUTELY;INTERVAL=45", start: "2027-03-14T01:30", want: "27-03-14T01:30-05 27-03-14T03:00-04 27-03-14T03:15-04 27-03-14T03:45-04 …"},
		{rule: "FREQ=YEARLY;BYMONTH=3;BYDAY=2SU;BYHOUR=2", start: "2027-01-01", want: "27-03-14T03:00-04 28-03-12T03:00-04 …"},
		{rule: "DTSTART:20270314T023000 FREQ=DAILY", want: "27-03-14T03:30-04 27-03-15T02:30-04 …"},
		{rule: "FREQ=DAILY", start: "2027-11-06T01:30", want: "27-11-06T01:30-04 27-11-07T01:30-04 27-11-08T01:30-05 …"},
		{rule: "FREQ=HOURLY", start: "2027-11-07T00:30", want: "27-11-07T00:30-04 27-11-07T01:30-04 27-11-07T02:30-05 …"},
		{rule: "FREQ=MINUTELY;INTERVAL=20", start: "2027-11-07T01:30-05:00", want: "27-11-07T01:30-05 27-11-07T01:50-05 27-11-07T02:10-05 …"},
		{rule: "FREQ=DAILY", zone: "America/Sao_Paulo", start: "2018-11-04", want: "18-11-04T01:00-02 18-11-05T00:00-02 …"},
		{rule: "FREQ=DAILY", zone: "Pacific/Apia", start: "2011-12-29T09:00", want: "11-12-29T09:00-10 11-12-31T09:00+14 12-01-01T09:00+14 …"},

		{rule: "15,45 2 * * *", start: "2027-03-14", want: "27-03-14T03:00-04 27-03-15T02:15-04 …"},
		{rule: "0 2,3 * * *", start: "2027-03-14", want: "27-03-14T03:00-04 27-03-15T02:00-04 …"},
		{rule: "30 */2 * * *", start: "2027-03-14", want: "27-03-14T00:30-05 27-03-14T04:30-04 …"},
		{rule: "30 1 * * *", start: "2027-11-07", want: "27-11-07T01:30-04 27-11-08T01:30-05 …"},
		{rule: "30 1 * * *", start: "2027-11-07T01:10-05:00", want: "27-11-08T01:30-05 …"},
		{rule: "*/30 1 * * *", start: "2027-11-07", want: "27-11-07T01:00-04 27-11-07T01:30-04 27-11-07T01:00-05 27-11-07T01:30-05 …"},
		{rule: "@hourly", start: "2027-11-07T01:40-04:00", want: "27-11-07T01:00-05 27-11-07T02:00-05 …"},
		{rule: "0 9 * * *", zone: "Pacific/Apia", start: "2011-12-29", want: "11-12-29T09:00-10 11-12-31T09:00+14 …"},
	})
}

func TestPastedLines(t *testing.T) {
	const want = "27-01-04T03:00-05 27-01-18T03:00-05"
	var examples []example
	for _, rule := range []string{
		"DTSTART;TZID=Europe/Berlin:20270104T090000\nRRULE:FREQ=WEEKLY;COUNT=3\nEXDATE;TZID=Europe/Berlin:20270111T090000",
		"\ufeffRRULE:FREQ=WEE\r\n KLY;COUNT=3;\r\nEXDATE:20270111T080000Z\r\nDTSTART;TZID=\"W. Europe Standard Time\":20270104T090000\r\n",
		"  DTSTART:20270104T080000Z\n  rrule: freq=weekly; count=3\n  EXDATE;VALUE=DATE:20270111",
		`DTSTART:20270104T080000Z\nRRULE:FREQ=WEEKLY;COUNT=3\nEXDATE:20270111T080000Z`,
		"DTSTART;TZID=W. Europe Standard Time:20270104T090000 RRULE:FREQ=WEEKLY; COUNT=3 EXDATE:20270111T090000",
		"FREQ=WEEKLY;DTSTART=2027-01-04T09:00:00+01:00;INTERVAL=2;COUNT=2",
		"DTSTART:20270104T080000Z\nFREQ=DAILY;COUNT=1\nRDATE:20270118,20270104T080000Z/PT1H",
		"BEGIN:VCALENDAR\nBEGIN:VTIMEZONE\nBEGIN:DAYLIGHT\nDTSTART:19700329T020000\nRRULE:FREQ=YEARLY\nEND:DAYLIGHT\nEND:VTIMEZONE\n" +
			"BEGIN:VEVENT\nDTSTART;TZID=Europe/Berlin:20270104T090000\nDESCRIPTION:a=b\\nRRULE:FREQ=DAILY\n" +
			"RRULE:FREQ=WEEKLY;INTERVAL=2;COUNT=2\nEND:VEVENT\nEND:VCALENDAR",
	} {
		examples = append(examples, example{rule: rule, want: want})
	}
	check(t, append(examples,
		example{rule: "DTSTART:20270104T090000 RRULE:FREQ=WEEKLY;COUNT=3", start: "2027-01-12", want: "27-01-18T09:00-05"},
		example{rule: "DTSTART:00010101T090000 RRULE:FREQ=SECONDLY;INTERVAL=30", start: "9027-01-01", want: "27-01-01T00:00-05 27-01-01T00:00:30-05 …"},
	))
}

func TestRulesThatNeverMatch(t *testing.T) {
	check(t, []example{
		{rule: "0 0 30 2 *"}, {rule: "* * 31 4,6 *"}, {rule: "FREQ=SECONDLY;BYMONTH=2;BYMONTHDAY=30"},
		{rule: "FREQ=DAILY;BYHOUR=1;BYSETPOS=2"}, {rule: "FREQ=YEARLY;BYWEEKNO=30;BYMONTH=1"}, {rule: "FREQ=MINUTELY;BYSECOND=60"},
		{rule: "FREQ=DAILY;INTERVAL=7;BYDAY=TU", until: "2030-01-01"},
	})
	for _, rule := range []string{
		"FREQ=DAILY;INTERVAL=7;BYDAY=TU", "FREQ=SECONDLY;INTERVAL=2;BYSECOND=1", "FREQ=MONTHLY;BYDAY=MO;BYSETPOS=6",
		"DTSTART:20000101T000000 RRULE:FREQ=SECONDLY;COUNT=1000000000",
	} {
		if _, _, err := list(rule, query(t, "", "2027-01-06", "", 1)); !fault.Is(err, fault.InputLimit) {
			t.Errorf("%s: %v", rule, err)
		}
	}
}

var refusals = map[string]string{
	"":                               "neither",
	"every Monday":                   "neither",
	"0 0 9 * * MON-FIR":              "MON-FIR",
	"60 * * * *":                     "minute must be from 0 to 59",
	"0 0 0 * *":                      "day of the month",
	"0 0 32W * *":                    `"32W"`,
	"0 0 * * 1,":                     "day of the week",
	"0 0 * * 1#6":                    "1 to 5",
	"0 9 * * MON - FRI":              "space inside",
	"0 9 * *":                        "4 fields",
	"0 5 * * * mon /bin/check":       "give dialect",
	"cron(0 8 * * * *)":              "needs ?",
	"cron(0 8 * * *)":                "six fields",
	"0 0 9 ? * 0":                    "from 1 to 7",
	"rate(5 seconds)":                "minutes, hours or days",
	"@every 1d":                      "24h",
	"@every 1h 30m":                  "no space",
	"*:*/5":                          "write 0/5",
	"Fri..Mon 09:00":                 "Monday to Sunday",
	"Mon 09:00 sharp":                "sharp",
	"*:*:0.5":                        "whole number",
	"cron('H H(0-7) H * *')":         "from 0 to 59; the hour is one value from 0 to 7; the day of the month is one value from 1 to 28",
	"H/15 * * * *":                   "steps of 15",
	"triggers { cron('@midnight') }": "from 0 to 2",
	"0~30 2 * * *":                   "at random",
	"- cron: '0 1 * * *'\n- cron: '0 2 * * *'": "2 schedules",
	"*/0 * * * *":                          "step",
	"@reboot":                              "@reboot",
	"TZ=IST 0 9 * * *":                     "Asia/Kolkata",
	"RRULE:COUNT=3":                        "needs FREQ",
	"FREQ=FORTNIGHTLY":                     "WEEKLY",
	"FREQ=DAILY;INTERVAL=0":                "INTERVAL",
	"FREQ=DAILY;BYDAYS=MO":                 "nearest is BYDAY",
	"FREQ=DAILY;BYDAY=MON":                 "such as MO",
	"FREQ=DAILY;BYDAY=MO;BYDAY=TU":         "twice",
	"FREQ=WEEKLY;BYDAY=2MO":                "numbered BYDAY",
	"FREQ=MONTHLY;BYMONTHDAY=0":            "cannot be 0",
	"FREQ=MONTHLY;BYWEEKNO=1":              "YEARLY",
	"FREQ=DAILY;COUNT=2;UNTIL=20270101":    "both",
	"FREQ=DAILY;UNTIL=20270230":            "UNTIL",
	"FREQ=DAILY;UNTIL=2027010100":          "UNTIL",
	"RRULE:FREQ=DAILY\nRRULE:FREQ=WEEKLY":  "more than one RRULE",
	"RRULE:FREQ=DAILY\nEXRULE:FREQ=WEEKLY": "EXRULE",
	"RRULE:FREQ=DAILY\nEXDATES:20270101":   "EXDATES",
}

func TestRefusalsNameTheCause(t *testing.T) {
	for rule, phrase := range refusals {
		if _, err := Parse(rule); !fault.Is(err, fault.InputInvalid) || !strings.Contains(err.Error(), phrase) {
			t.Errorf("%q: got %v, want a mention of %s", rule, err, phrase)
		}
	}
}

func TestZeroValues(t *testing.T) {
	if times, complete, err := new(Rule).List(Query{Now: now}); len(times) > 0 || !complete || err != nil {
		t.Errorf("the zero Rule gives %v, %t, %v", times, complete, err)
	}
	if _, _, err := list("@daily", Query{}); !fault.Is(err, fault.InputInvalid) {
		t.Errorf("a query with no start gives %v", err)
	}
	for rule, want := range map[string]string{
		"@daily": "2027-01-07T00:00:00+00:00", "CRON_TZ=Asia/Tokyo 0 9 * * *": "2027-01-07T09:00:00+09:00",
	} {
		if times, _, err := list(rule, Query{Now: now}); err != nil || len(times) != DefaultCount || datetime.Format(times[0]) != want {
			t.Errorf("%s with no Location gives %v, %v", rule, times, err)
		}
	}
}
