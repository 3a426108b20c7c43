package timetool_test

import (
	"fmt"
	"testing"
)

func TestRecurrenceTool(t *testing.T) {
	expectCalendar(t, "time_recurrence", "", map[string]string{
		`{"rule": "30 9 * * 1-5"}`: "occurrences.#=10; occurrences.0=2027-01-07T09:30:00+01:00; weekdays.2=Monday; complete=false; timezone=Europe/Berlin",
		`{"rule": "@daily", "start": "today", "until": "2027-01-07", "timezone": "Tokyo"}`: "occurrences=[2027-01-06T00:00:00+09:00 2027-01-07T00:00:00+09:00]; complete=true",
		`{"rule": "FREQ=MONTHLY;COUNT=4", "start": "2027-01-06T09:00:00+01:00"}`:           "occurrences.3=2027-04-06T09:00:00+02:00; complete=true",
		`{"rule": "FREQ=DAILY;COUNT=11", "start": "2027-01-06T09:00[Asia/Kolkata]"}`:       "occurrences.0=2027-01-06T09:00:00+05:30; occurrences.#=11; complete=true",
		`{"rule": "DTSTART;TZID=America/Chicago:20270104T090000\nRRULE:FREQ=WEEKLY"}`:      "occurrences.0=2027-01-04T09:00:00-06:00; timezone=America/Chicago",
		`{"rule": "DTSTART:20270104T090000Z\nRRULE:FREQ=WEEKLY", "start": "now"}`:          "occurrences.0=2027-01-11T09:00:00+00:00",
		`{"rule": "CRON_TZ=America/Chicago 0 20 * * *", "timezone": "Paris", "count": 1}`:  "occurrences=[2027-01-07T03:00:00+01:00]; weekdays=[Thursday]",
		`{"rule": "0 9 * * MON", "until": "December 31"}`:                                  "occurrences.#=51; complete=true; notes=<nil>",
		`{"rule": "@daily", "until": "2027-12-31"}`:                                        "occurrences.#=100; complete=false; notes.0~first 100",
		`{"rule": "@daily", "until": "2027-12-31", "count": 400}`:                          "occurrences.#=359; complete=true",
		`{"rule": "FREQ=WEEKLY;UNTIL=20270630", "start": "next Monday 9:30"}`:              "occurrences.#=25; occurrences.0=2027-01-11T09:30:00+01:00",
		`{"rule": "0 9 * * *", "start": "next week", "until": "next week"}`:                "occurrences.#=7; weekdays.0=Monday",
		`{"rule": "0 9 * * *", "until": "January 5"}`:                                      "occurrences.#=100; assumed~until",
		`{"rule": "0 9 * * MON", "start": "2028-03-01", "until": "March 31"}`:              "occurrences.#=4",
		`{"rule": "0 0 30 2 *"}`:                              "occurrences=[]; weekdays=[]; complete=true",
		`{"rule": "0 25 * * *"}`:                              "error~INPUT_INVALID: rule: the hour",
		`{"rule": "@daily", "count": 1001}`:                   "error~count: must be at most 1000",
		`{"rule": "@daily", "until": "2026-01-01"}`:           "error~until: is before the start",
		`{"rule": "FREQ=DAILY", "start": "2027-03-28T02:30"}`: "error~TIME_NONEXISTENT: start",
	})
}

func TestDaysOffDoNotDependOnTheZoneShown(t *testing.T) {
	// Monday 11 January is a holiday in Japan, and 06:00 there is the evening before in Europe.
	const want = "occurrences.0=2027-01-17T%s; skipped.#=1; skipped.0.date=2027-01-11"
	expectCalendar(t, "time_recurrence", "", map[string]string{
		`{"rule": "CRON_TZ=Asia/Tokyo 0 6 * * MON", "country": "JP", "timezone": "Berlin", "count": 2}`: fmt.Sprintf(want, "22:00:00+01:00"),
		`{"rule": "cron(0 21 ? * SUN *)", "country": "JP", "count": 2}`:                                 fmt.Sprintf(want, "21:00:00+00:00"),
	})
}

func TestRecurrenceInCalendarProgramsZones(t *testing.T) {
	const defined = `\nBEGIN:VTIMEZONE\nTZID:Ours\nBEGIN:STANDARD\nTZOFFSETTO:+0545\nEND:STANDARD\nEND:VTIMEZONE`
	for rule, want := range map[string]string{
		`DTSTART;TZID=Ours:20270704T090000\nRRULE:FREQ=DAILY` + defined:                    "occurrences.0=2027-07-04T09:00:00+05:45; timezone=Ours",
		`DTSTART;TZID=\"(UTC+01:00) Amsterdam, Berlin\":20270704T090000\nRRULE:FREQ=DAILY`: "occurrences.0=2027-07-04T09:00:00+02:00",
	} {
		expectCalendar(t, "time_recurrence", "", map[string]string{`{"rule": "` + rule + `"}`: want})
	}
}

func TestRecurrenceDialects(t *testing.T) {
	expectCalendar(t, "time_recurrence", "", map[string]string{
		`{"rule": "30 9 * * 1-5"}`:         "dialect=cron; description=At 09:30 every Monday to Friday; notes=<nil>",
		`{"rule": "- cron: '30 5 * * *'"}`: "dialect=github; occurrences.0=2027-01-07T05:30:00+00:00; notes~UTC",
		`{"rule": "30 5 * * *", "dialect": "GitHub Actions", "timezone": "Berlin"}`: "occurrences.0=2027-01-07T06:30:00+01:00",
		`{"rule": "30 2 * * *", "start": "2027-03-28"}`:                             "occurrences.0=2027-03-28T03:00:00+02:00; notes~Kubernetes and Jenkins would not run on Sunday",
		`{"rule": "30 2 * * *", "start": "2027-10-31", "dialect": "k8s"}`:           "occurrences.1=2027-10-31T02:30:00+01:00; notes~Linux cron would not; notes~cluster",
		`{"rule": "30 9 * * *", "start": "2027-03-27"}`:                             "notes=<nil>",
		`{"rule": "0 3 */2 * MON"}`:                                                 "notes~Kubernetes would run on Thursday 2027-01-07",
		`{"rule": "0 0 9 ? * 2"}`:                                                   "dialect=quartz; weekdays.0=Monday; notes~Spring and robfig/cron would run on Tuesday",
		`{"rule": "0 0 9 * * MON", "dialect": "cron"}`:                              "dialect=spring; occurrences.0=2027-01-11T09:00:00+01:00",
		`{"rule": "0 5 * * * mon /bin/check", "dialect": "cron"}`:                   "occurrences.0=2027-01-07T05:00:00+01:00",
		`{"rule": "0 0 13 * 5", "dialect": "jenkins"}`:                              "occurrences.0=2027-08-13T00:00:00+02:00",
		`{"rule": "rate(1 day)", "start": "2027-03-27T09:00"}`:                      "occurrences.0=2027-03-28T10:00:00+02:00",
		`{"rule": "0 9 * * 7", "dialect": "kubernetes"}`:                            "error~from 0 to 6",
		`{"rule": "@daily", "dialect": "airflow"}`:                                  "error~dialect: ",
	})
}

func TestRecurrenceRolls(t *testing.T) {
	const lastWeekday = `{"rule": "FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1", "start": "2027-04-01T17:00", "country": "US", "count": 2`
	expectCalendar(t, "time_recurrence", "", map[string]string{
		lastWeekday + `}`:                                                             "occurrences.1=2027-06-30T17:00:00+02:00; skipped=[map[date:2027-05-31 reason:Memorial Day]]; notes~roll",
		lastWeekday + `, "roll": "previous"}`:                                         "occurrences.1=2027-05-28T17:00:00+02:00; moved.#=1; moved.0.to=2027-05-28; skipped=<nil>",
		lastWeekday + `, "roll": "next"}`:                                             "occurrences.1=2027-06-01T17:00:00+02:00",
		`{"rule": "0 9 9 * *", "start": "2027-01-10", "roll": "next"}`:                "occurrences.0=2027-01-11T09:00:00+01:00; moved.0.reason=weekend; notes~No holidays",
		`{"rule": "FREQ=MONTHLY;COUNT=2", "start": "2027-05-01", "roll": "previous"}`: "occurrences.#=2; occurrences.0~04-30",
		`{"rule": "* * * * * *", "start": "2027-01-09", "roll": "next"}`:              "occurrences.9=2027-01-11T00:00:09+01:00; moved.#=2",
		`{"rule": "0 9 * * THU", "closed": ["2027-01-07", "2027-01-21"], "count": 1}`: "skipped=[map[date:2027-01-07 reason:closed]]",
		`{"rule": "0 9 * * *", "country": "DE", "count": 100}`:                        "skipped.0.reason=Good Friday; notes~Weekends are not listed",
	})
}

func TestRecurrenceSkipsDaysOffOnlyWhenAsked(t *testing.T) {
	expectCalendar(t, "time_recurrence", officeCalendars, map[string]string{
		`{"rule": "0 9 * * *", "start": "2026-12-24"}`:                                         "occurrences.1=2026-12-25T09:00:00+01:00",
		`{"rule": "0 9 * * *", "start": "2026-12-24", "calendar": "default"}`:                  "occurrences.1=2026-12-29T09:00:00+00:00; calendar=default",
		`{"rule": "FREQ=DAILY;COUNT=4", "start": "2026-12-24", "country": "DE"}`:               "occurrences=[2026-12-24T00:00:00+01:00]; complete=true",
		`{"rule": "FREQ=SECONDLY", "start": "2027-01-08T23:59:59", "weekend": ["sat", "sun"]}`: "occurrences.1=2027-01-11T00:00:00+00:00; calendar=default",
		`{"rule": "@yearly", "country": "US", "start": "2500-01-01"}`:                          "error~HOLIDAY_COVERAGE",
		`{"rule": "0 9 * * SAT", "weekend": "sat"}`:                                            "error~INPUT_LIMIT",
	})
}
