package timetool_test

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/internal/timetool"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

const officeCalendars = `{"calendars": {
	"default": {"country": "GB", "region": "ENG", "timezone": "Europe/London"},
	"pune": {"country": "IN", "region": "MH", "timezone": "Asia/Kolkata", "hours": "10:00-19:00"}}}`

// askCalendar calls a tool on Wednesday 2027-01-06 at 10:07 in Berlin. An error comes back under the key error.
func askCalendar(t *testing.T, name, input, options string) (result any) {
	t.Helper()
	response := tool.NewServer(timetool.Tools()...).Serve(t.Context(), tool.Request{
		Tool: name, Input: []byte(input), Options: []byte(options),
		Now: time.Date(2027, 1, 6, 9, 7, 0, 0, time.UTC).UnixMilli(), SystemZone: "Europe/Berlin",
	}, nil)
	if response.Error != nil {
		return map[string]any{"error": response.Error.Message}
	}
	data, err := json.Marshal(response.Output)
	if err == nil {
		err = json.Unmarshal(data, &result)
	}
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// valueAt follows a path such as slots.0.start_utc. The step # is a list's length.
func valueAt(value any, path string) any {
	for step := range strings.SplitSeq(path, ".") {
		object, _ := value.(map[string]any)
		list, isList := value.([]any)
		switch index, err := strconv.Atoi(step); {
		case isList && step == "#":
			value = len(list)
		case err == nil && index < len(list):
			value = list[index]
		default:
			value = object[step]
		}
	}
	return value
}

// expectCalendar takes, by input, facts such as "count=9; notes.0~estimated": = is equal and ~ contains.
func expectCalendar(t *testing.T, name, options string, facts map[string]string) {
	t.Helper()
	for input, expected := range facts {
		result := askCalendar(t, name, input, options)
		for fact := range strings.SplitSeq(expected, "; ") {
			at := strings.IndexAny(fact, "=~")
			got, want := fmt.Sprint(valueAt(result, fact[:at])), fact[at+1:]
			if got != want && (fact[at] == '=' || !strings.Contains(got, want)) {
				t.Errorf("%s: want %s, got %s in %.400v", input, fact, got, fmt.Sprint(result))
			}
		}
	}
}

func TestHolidaysTool(t *testing.T) {
	expectCalendar(t, "time_holidays", "", map[string]string{
		`{"mode": "check", "date": "2025-04-21", "country": "UK"}`:                                        "is_holiday=false; is_business_day=true; holiday.regions=[England Northern Ireland Wales]",
		`{"mode": "check", "date": "2025-04-21", "country": "GB", "region": "England"}`:                   "is_holiday=true; holiday.nationwide=false",
		`{"mode": "check", "date": "2025-04-21", "country": "Scotland"}`:                                  "is_holiday=false; holiday=<nil>",
		`{"mode": "check", "date": "2017-12-31T13:00Z", "timezone": "Australia/Sydney", "country": "AU"}`: "is_holiday=true; holiday.name=New Year's Day",
		`{"mode": "check", "date": "2018-12-29", "country": "China"}`:                                     "is_holiday=false; is_business_day=true; weekday=Saturday",
		`{"mode": "check", "date": "2026-11-27", "market": "nyse"}`:                                       "is_holiday=false; is_business_day=true; holiday.half_day=true",
		`{"mode": "check", "date": "2026-10-12", "country": "US"}`:                                        "is_holiday=true; holiday.except_regions~Texas",
		`{"mode": "check", "date": "2008-05-01", "country": "DE"}`:                                        "is_holiday=true; others.#=1",
		`{"mode": "check", "country": "DE", "region": "Bayern"}`:                                          "date=2027-01-06; is_holiday=true",

		`{"mode": "list", "year": 2027, "country": "PL"}`: "count=14; holidays.0.regions=[]; extra_workdays=[]; coverage.end_year=2100",
		`{"mode": "list", "country": "RU"}`:               "extra_workdays=[2027-02-20]; notes=<nil>",
		`{"mode": "list", "year": 2040, "country": "CN"}`: "notes.0~not yet announced",
		`{"mode": "list", "year": 2024, "country": "UA"}`: "holidays=[]; notes.0~martial law",
		`{"mode": "list", "year": 2036, "country": "IN"}`: "error~HOLIDAY_COVERAGE; error~2001 to 2035",
		`{"mode": "list", "year": 1969, "country": "US"}`: "error~HOLIDAY_COVERAGE",
		`{"mode": "list", "year": 2027}`:                  "error~INPUT_INVALID: country",

		`{"mode": "next", "country": "FR", "region": "57"}`:                    "count=5; holidays.0.date=2027-03-26",
		`{"mode": "next", "date": "2026-12-25", "count": 1, "market": "XNYS"}`: "holidays.0.date=2027-01-01",
		`{"mode": "next", "count": 1, "country": "GB"}`:                        "holidays.0.date=2027-03-26",
		`{"mode": "next", "date": "2027-12-20", "country": "LK"}`:              "notes~No later holidays",
		`{"mode": "next", "date": "2027-12-31", "country": "LK"}`:              "error~HOLIDAY_COVERAGE",
		`{"mode": "next", "year": 2030, "country": "DE"}`:                      "error~year: ",

		`{"mode": "places"}`:                  "countries.#=250; markets~XNYS",
		`{"mode": "places", "country": "GB"}`: "regions.#=4; regions.2.name=Scotland",
		`{"mode": "places", "country": "JP"}`: "regions=[]",
	})
	expectCalendar(t, "time_holidays", officeCalendars, map[string]string{
		`{"mode": "check", "date": "2025-04-21"}`: "is_holiday=true; place=England, United Kingdom",
	})
}

func TestBusinessDaysTool(t *testing.T) {
	expectCalendar(t, "time_business_days", "", map[string]string{
		`{"mode": "between", "from": "2023-01-01", "to": "2023-01-31"}`:                                        "business_days=22; calendar_days=31; holidays_skipped=[]",
		`{"mode": "between", "from": "2026-12-21", "to": "2026-12-31", "country": "GB"}`:                       "business_days=7; holidays_skipped.#=2; provisional=<nil>",
		`{"mode": "between", "from": "2026-08-31", "to": "2026-08-01", "country": "GB"}`:                       "business_days=-21; regional_holidays_not_skipped.#=2",
		`{"mode": "between", "from": "2027-01-02", "to": "2027-01-02"}`:                                        "business_days=0; calendar_days=1",
		`{"mode": "between", "from": "2008-05-01", "to": "2008-05-01", "country": "DE"}`:                       "holidays_skipped.#=1",
		`{"mode": "between", "from": "2027-01-01", "to": "2027-01-01", "country": "DE", "open": "2027-01-01"}`: "business_days=1; holidays_skipped=[]",
		`{"mode": "between", "from": "2001-01-01", "to": "2030-12-31", "country": "JP"}`:                       "holidays_skipped.#=10; notes~only the first 10",
		`{"mode": "between", "from": "2030-01-01", "to": "2030-03-01", "country": "AE"}`:                       "provisional=true; notes.0~estimated",
		`{"mode": "between", "from": "2035-01-01", "to": "2036-01-01", "country": "IN"}`:                       "error~HOLIDAY_COVERAGE",
		`{"mode": "between", "from": "2027-01-01", "to": "2027-01-07", "weekend": "none"}`:                     "business_days=7; notes.0~no weekend",
		`{"mode": "between", "from": "2027-01-01"}`:                                                            "error~to: is required",

		`{"mode": "next", "date": "2016-12-30", "country": "DE"}`:     "business_date=2017-01-02",
		`{"mode": "next", "date": "2027-01-07", "country": "Israel"}`: "business_date=2027-01-10; weekday=Sunday",
		`{"mode": "next", "date": "2018-12-28", "country": "CN"}`:     "business_date=2018-12-29",
		`{"mode": "prev", "date": "2024-04-15", "country": "TR"}`:     "business_date=2024-04-09",
		`{"mode": "next"}`:                                  "business_date=2027-01-07",
		`{"mode": "next", "days": 5}`:                       "error~mode add",
		`{"mode": "add", "date": "2027-01-09", "days": 1}`:  "business_date=2027-01-11",
		`{"mode": "add", "date": "2027-01-09", "days": 0}`:  "business_date=2027-01-11",
		`{"mode": "add", "date": "2027-01-09", "days": -1}`: "business_date=2027-01-08",
		`{"mode": "add", "days": 1000000}`:                  "error~INPUT_INVALID: days",
		`{"mode": "add", "days": 30000, "country": "DE"}`:   "error~HOLIDAY_COVERAGE",
		`{"mode": "add"}`:                                   "error~days: is required",
	})
	expectCalendar(t, "time_business_days", officeCalendars, map[string]string{
		`{"mode": "next", "date": "2026-12-24"}`:                            "business_date=2026-12-29; calendar=default",
		`{"mode": "next", "date": "2027-01-08", "weekend": ["Sun"]}`:        "business_date=2027-01-09; calendar=default",
		`{"mode": "next", "date": "2027-01-24T20:00Z", "calendar": "Pune"}`: "business_date=2027-01-27",
	})
}

func TestBusinessHoursTool(t *testing.T) {
	expectCalendar(t, "time_business_hours", officeCalendars, map[string]string{
		`{"mode": "add", "from": "2026-12-18 16:00", "duration": "8 hours"}`:                                                      "result=2026-12-21T16:00:00+00:00; weekday=Monday",
		`{"mode": "add", "from": "2026-12-24 16:00", "duration": "PT8H"}`:                                                         "result=2026-12-29T16:00:00+00:00; timezone=Europe/London",
		`{"mode": "add", "from": "2026-12-29 16:00", "duration": "-8h"}`:                                                          "result=2026-12-24T16:00:00+00:00",
		`{"mode": "add", "from": "2026-12-24 16:00", "duration": "2h", "calendar": "default", "closed": "2026-12-25/2026-12-31"}`: "result=2027-01-04T10:00:00+00:00",
		`{"mode": "add", "from": "today", "duration": "9h", "calendar": "pune"}`:                                                  "result=2027-01-06T19:00:00+05:30",
		`{"mode": "add", "from": "now", "duration": "2 days"}`:                                                                    "error~duration: must be in hours",
		`{"mode": "add", "from": "now", "duration": "30000h"}`:                                                                    "error~TIME_OUT_OF_RANGE",
		`{"mode": "add", "from": "now", "duration": "1h", "weekend": "Mon-Sun"}`:                                                  "error~leaves no working day",
		`{"mode": "add", "from": "now", "duration": "1h", "hours": "9-5"}`:                                                        "error~hours: ",

		`{"mode": "between", "from": "2026-12-18 16:00", "to": "2026-12-23 10:30"}`: "seconds=66600; human=18 hours, 30 minutes",
		`{"mode": "between", "from": "2027-01-04", "to": "2027-01-08"}`:             "seconds=144000; human=40 hours",
		`{"mode": "between", "from": "2027-01-08", "to": "2027-01-04"}`:             "seconds=-144000; human=minus 40 hours",
		`{"mode": "between", "from": "2027-01-09 10:00", "to": "2027-01-09 12:00"}`: "seconds=0",
		`{"mode": "between", "from": "2000-01-01", "to": "2030-01-01"}`:             "error~ten years",
	})
}

func TestMeetingTool(t *testing.T) {
	const pair = `"participants": [{"name": "Berlin", "timezone": "Berlin", "country": "DE"}, {"name": "Austin", "timezone": "America/Chicago", "country": "US"}`
	const bengaluru = `, {"name": "Bengaluru", "timezone": "Asia/Kolkata"}`
	expectCalendar(t, "time_meeting", officeCalendars, map[string]string{
		`{` + pair + `], "from": "2027-03-10", "to": "2027-03-10"}`:                      "slots.#=1; slots.0.start_utc=2027-03-10T15:00:00Z; slots.0.end_utc=2027-03-10T16:00:00Z; nearest=<nil>",
		`{` + pair + `], "from": "2027-03-17", "to": "2027-03-17"}`:                      "slots.0.start_utc=2027-03-17T14:00:00Z; slots.0.local.1.end=2027-03-17T11:00:00-05:00",
		`{` + pair + `], "from": "2027-03-10", "duration": "90m"}`:                       "slots.#=2; slots.0.weekday=Monday",
		`{` + pair + `], "from": "2027-01-16", "to": "2027-01-19"}`:                      "slots.#=1; slots.0.weekday=Tuesday",
		`{` + pair + `], "from": "2027-01-16", "to": "2027-01-17"}`:                      "slots=[]; nearest=<nil>; notes.0~wider range",
		`{"participants": [{"timezone": "UTC", "weekend": "none"}], "to": "2027-02-05"}`: "slots.#=10; notes.1~first 10 slots of 31",
		`{` + pair + `], "to": "2028-01-01"}`:                                            "error~31 days",
		`{` + pair + strings.Repeat(bengaluru, 3) + `], "to": "2027-01-31"}`:             "slots=[]; nearest.outside.0.name=Austin",
		`{` + pair + `], "to": "2026-01-01"}`:                                            "error~after from",
		`{` + pair + `], "duration": "-1h"}`:                                             "error~duration: ",
		`{` + pair + bengaluru + `]}`:                                                    "slots=[]; nearest.start_utc=2027-01-06T13:00:00Z; nearest.outside.#=2; nearest.outside.0.name=Austin; nearest.outside.1.minutes=120; notes.0~Bengaluru",

		`{"participants": [{"timezone": "UTC"}]}`:                                                                                              "slots.0.start_utc=2027-01-06T09:15:00Z",
		`{"participants": [{"timezone": "UTC"}], "from": "2026-12-25", "to": "2026-12-25"}`:                                                    "slots.#=1", // default is not theirs
		`{"participants": [{"timezone": "UTC", "closed": [` + strings.Repeat(`"2027-01-07", `, 399) + `"2027-01-08"], "open": "2027-01-09"}]}`: "error~400 closed and open",
		`{"participants": [{"calendar": "pune"}], "from": "2027-01-07"}`:                                                                       "slots.0.local.0.end=2027-01-07T19:00:00+05:30",
		`{"participants": [{"timezone": "UTC"}, {"country": "US"}]}`:                                                                           "error~participants[1].timezone: is required",
	})
}

func TestACalendarsFiscalYear(t *testing.T) {
	const options = `{"calendars": {"default": {"fiscal_year_start": "February"}, "tokyo": {"country": "JP", "fiscal_year_start": 4}}}`
	expectCalendar(t, "time_calendar", options, map[string]string{
		`{}`: "quarter=1; fiscal_year=2027; fiscal_quarter=4; fiscal_quarter_start=2026-11-01; fiscal_year_end=2027-01-31",
		`{"calendar": "tokyo", "date": "end of the quarter"}`: "date=2027-03-31; fiscal_year=2026; fiscal_quarter=4",
	})
	expectCalendar(t, "time_calendar", "", map[string]string{`{}`: "fiscal_year=<nil>"})
	expectCalendar(t, "time_parse", options, map[string]string{
		`{"text": "end of the quarter"}`: "result=2027-01-31; assumed~Q4 of fiscal year 2027",
		`{"text": "Q3"}`:                 "result=2027-08-01; end=2027-10-31; assumed~Q3 of fiscal year 2028",
	})
	expectCalendar(t, "time_business_days", options, map[string]string{`{"from": "next fiscal year", "country": "US"}`: "from=2027-02-01; to=2028-01-31"})
	expectCalendar(t, "time_now", `{"calendars": {"default": {"fiscal_year_start": "spring"}}}`, map[string]string{`{}`: "error~default.fiscal_year_start: must be a month"})
}
