package timetool_test

import "testing"

// These tests hold calls as a model writes them from the tools' signatures alone.

const shutdownCalendar = `{"calendars": {"default": {"country": "DE", "region": "BY", "closed": ["2027-01-07"]}}}`

func TestKeysAloneAdjustTheDefaultCalendar(t *testing.T) {
	expectCalendar(t, "time_business_days", shutdownCalendar, map[string]string{
		`{"date": "2027-01-05", "days": 1}`:                              "business_date=2027-01-08; calendar=default",
		`{"date": "2027-01-05", "days": 1, "closed": ["2027-01-08"]}`:    "business_date=2027-01-11; calendar=default",
		`{"date": "2027-01-05", "days": 1, "closed": ["Friday"]}`:        "business_date=2027-01-11",
		`{"date": "2027-01-08", "days": 1, "closed": ["next week"]}`:     "business_date=2027-01-18",
		`{"date": "2027-01-08", "days": 1, "closed": ["tomorrow 9am"]}`:  "error~closed[0]: must be whole days",
		`{"date": "2027-01-08", "days": 1, "weekend": [], "closed": []}`: "business_date=2027-01-11",
		`{"date": "2027-01-08", "days": 1, "weekend": "none"}`:           "business_date=2027-01-09; calendar=default",
		`{"date": "2027-01-05", "days": 1, "region": "BE"}`:              "business_date=2027-01-06; place=Berlin, Germany; assumed~replaces the calendar named default",
	})
	expectCalendar(t, "time_business_hours", shutdownCalendar, map[string]string{
		`{"from": "2027-01-05 15:00", "duration": "2h", "hours": "08:00-16:00"}`: "result=2027-01-08T09:00:00+01:00",
	})
}

func TestAClosedDayWithNoYearLiesInTheDaysAskedAbout(t *testing.T) {
	expectCalendar(t, "time_business_days", "", map[string]string{
		`{"from": "December 2026", "closed": ["Dec 24", "Dec 31"]}`:       "business_days=21",
		`{"from": "March 2028", "closed": ["the 15th"]}`:                  "business_days=22",
		`{"from": "2028-12-21", "days": 2, "closed": ["Dec 23 - Jan 2"]}`: "business_date=2029-01-03",
		`{"from": "2027-01-04", "days": -2, "closed": ["Dec 31"]}`:        "business_date=2026-12-30",
		`{"from": "December 2026", "closed": ["tomorrow"]}`:               "business_days=23",
	})
}

func TestThePlacesOwnClockDecides(t *testing.T) {
	expectCalendar(t, "time_holidays", `{"timezone": "UTC"}`, map[string]string{
		`{"date": "2018-01-01T00:00+11:00", "region": "NSW"}`:               "holiday.name=New Year's Day; assumed~Australia/Sydney",
		`{"date": "2025-05-28T23:00Z", "country": "DE"}`:                    "holiday.name=Ascension Day",
		`{"date": "2025-05-28T23:00Z", "country": "DE", "timezone": "UTC"}`: "is_holiday=false",
		`{"date": "2018-01-01T00:00+11:00", "country": "AU"}`:               "is_holiday=true",
		`{"date": "2026-12-25T20:00Z", "country": "US"}`:                    "is_holiday=true",
		`{"date": "2026-12-25T06:00Z", "country": "US"}`:                    "error~timezone: is required; error~America/Chicago",
		`{"date": "2026-12-24T23:30-08:00", "country": "US"}`:               "is_holiday=false",
		`{"date": "today", "country": "US"}`:                                "date=2027-01-06",
		`{"date": "today", "region": "Hawaii"}`:                             "date=2027-01-05; assumed~Pacific/Honolulu",
		`{"date": "2026-12-24T23:30+00:00", "country": "ES"}`:               "is_holiday=true",
		`{"date": "2027-03-28T02:30", "country": "DE"}`:                     "date=2027-03-28",
		`{"date": "2027-01-01T03:00Z", "market": "NYSE", "country": "USA"}`: "date=2026-12-31",
	})
	expectCalendar(t, "time_business_hours", "", map[string]string{
		`{"from": "2027-01-04T14:00-05:00", "duration": "4h", "country": "US", "region": "NY"}`: "result=2027-01-05T10:00:00-05:00",
		`{"from": "2027-01-04T20:00+01:00", "duration": "4h", "region": "New York"}`:            "result=2027-01-05T10:00:00-05:00",
		`{"from": "2027-03-12T14:00-06:00", "duration": "4h", "country": "US"}`:                 "result=2027-03-15T10:00:00-05:00; timezone=America/Chicago",
		`{"from": "July 7 2pm PT", "duration": "4 business hours", "country": "US"}`:            "result=2027-07-08T10:00:00-07:00; timezone=America/Los_Angeles",
		`{"from": "2027-01-04 14:00", "duration": "4h", "country": "US"}`:                       "error~several clocks",
		`{"from": "2027-01-04", "to": "2027-01-08", "country": "US"}`:                           "human=40 hours",
		`{"from": "2027-01-04T15:00Z", "to": "2027-01-04T20:00Z", "country": "US"}`:             "error~several clocks",
		`{"duration": "8h"}`: "result=2027-01-07T10:07:00+01:00",
		`{"to": "Friday"}`:   "human=22 hours, 53 minutes",
	})
	expectCalendar(t, "time_business_hours", `{"timezone": "America/Denver"}`, map[string]string{
		`{"from": "2027-01-04T21:00Z", "duration": "4h", "country": "US"}`: "result=2027-01-05T10:00:00-07:00",
	})
	expectCalendar(t, "time_business_hours", `{"timezone": "Europe/London"}`, map[string]string{
		`{"from": "2027-01-04 14:00", "duration": "1h", "country": "ES"}`: "timezone=Europe/Madrid",
	})
}

func TestTheModeFollowsFromTheKeys(t *testing.T) {
	expectCalendar(t, "time_business_days", "", map[string]string{
		`{"days": 3}`:                                           "business_date=2027-01-11",
		`{"from": "Friday", "days": -2}`:                        "business_date=2027-01-06",
		`{"to": "end of month"}`:                                "business_days=18; from=2027-01-06; to=2027-01-31",
		`{"to": "2027-01-08", "days": 0}`:                       "business_days=3",
		`{"date": "Sunday", "region": "Tel Aviv"}`:              "business_date=2027-01-11; assumed~2027-01-10 is itself a business day",
		`{"date": "Sunday"}`:                                    "assumed~2027-01-10 is a day off",
		`{"from": "February"}`:                                  "business_days=20",
		`{"mode": "prev", "days": -1}`:                          "business_date=2027-01-05",
		`{"to": "Friday", "days": 2}`:                           "error~days: cannot be given with to",
		`{"date": "2027-01-08", "from": "Friday", "days": 1}`:   "business_date=2027-01-11",
		`{"date": "2027-01-08", "from": "Thursday", "days": 1}`: "error~date: is 2027-01-08, but from is 2027-01-07",
	})
	expectCalendar(t, "time_holidays", "", map[string]string{
		`{"region": "Munich", "date": "today"}`:                            "is_holiday=true",
		`{"region": "Munich", "date": "2028-08-15"}`:                       "is_holiday=false; notes~Assumption Day",
		`{"country": "FR", "count": 2}`:                                    "count=2; holidays.0.date=2027-03-29",
		`{"country": "PL", "year": 2028, "from": "May 1", "to": "May 31"}`: "count=2; holidays.0.date=2028-05-01",
		`{"country": "PL", "year": 2028, "date": "tomorrow"}`:              "error~year: ",
		`{"country": "PL", "from": "May"}`:                                 "count=4",
		`{"country": "PL", "from": "2027-12-20", "to": "2028-01-02"}`:      "count=4",
		`{"country": "PL", "year": 2027, "date": "2027-05-03"}`:            "is_holiday=true",
		`{"country": "PL", "year": 2028, "date": "2027-05-03"}`:            "error~year: ",
		`{"country": "PL", "from": "2000-01-01", "to": "2030-01-01"}`:      "error~INPUT_LIMIT",
	})
}

func TestAnswersAreTheSizeOfTheQuestion(t *testing.T) {
	expectCalendar(t, "time_holidays", "", map[string]string{
		`{"country": "US", "mode": "next"}`:                 "holidays.0.name=Martin Luther King Jr. Day",
		`{"country": "GB", "count": 1, "regional": true}`:   "holidays.0.nationwide=false",
		`{"country": "US", "year": 2026}`:                   "count=12; regional_not_listed=68",
		`{"country": "US", "year": 2026, "regional": true}`: "regional_not_listed=<nil>; holidays~Puerto Rico",
		`{"country": "TH", "year": 2026}`:                   "holidays.0.local_name=<nil>; notes~local_name",
		`{"country": "DE", "year": 2026}`:                   "holidays.0.local_name=Neujahr",
		`{"country": "GB", "year": 2026}`:                   "regional_not_listed=<nil>; holidays~Scotland",
		`{"country": "BR", "date": "2027-02-09"}`:           "is_holiday=false; notes.0~Carnival (2027-02-09)",
	})
	expectCalendar(t, "time_business_days", "", map[string]string{
		`{"from": "2026-01-01", "to": "2026-12-31", "country": "US"}`:                  "holidays_skipped.#=11; regional_holidays_not_skipped.#=5; notes.0~give region",
		`{"from": "2027-10-01", "to": "2027-10-31", "country": "CA"}`:                  "business_days=21; notes.0~Thanksgiving Day (2027-10-11); provisional=<nil>",
		`{"date": "2027-10-08", "days": 1, "country": "CA"}`:                           "notes.0~Thanksgiving",
		`{"date": "2027-10-11", "days": 1, "country": "CA"}`:                           "notes=<nil>",
		`{"date": "2027-10-08", "days": 1, "country": "CA", "closed": ["2027-10-11"]}`: "notes=<nil>",
	})
}

func TestAParticipantMayBeJustAPlace(t *testing.T) {
	expectCalendar(t, "time_meeting", officeCalendars, map[string]string{
		`{"participants": ["Berlin", "New York"], "from": "next week"}`:   "slots.#=5; slots.0.start_utc=2027-01-11T14:00:00Z; slots.0.local.1.name=New York",
		`{"participants": ["Berlin", "Austin"], "from": "2027-01-18"}`:    "slots.#=3; notes.0~Austin: Off for Martin Luther King; assumed~Texas",
		`{"participants": ["Berlin", "Tel Aviv"], "from": "next week"}`:   "slots.#=4",
		`{"participants": ["PT", "EST"], "from": "2027-01-18"}`:           "slots.#=5; notes.0~no holidays were checked",
		`{"participants": ["pune", {"country": "FR"}], "to": "Thursday"}`: "slots.#=2; slots.1.local.0.end=2027-01-07T19:00:00+05:30",
		`{"participants": ["London"], "from": "today", "to": "today"}`:    "slots.#=1; slots.0.start_utc=2027-01-06T09:15:00Z",
		`{"participants": ["London"], "from": "Monday", "to": "Monday"}`:  "slots.0.start_utc=2027-01-11T09:00:00Z",
		`{"participants": ["London"], "from": "February", "count": 25}`:   "slots.#=20",
		`{"participants": ["Georgia"]}`:                                   "error~could mean",
	})
}

func TestAPersonIsNoCountryCode(t *testing.T) {
	expectCalendar(t, "time_meeting", `{"timezone": "America/New_York"}`, map[string]string{
		`{"participants": ["me", "London"]}`: "slots.0.local.0.name=America/New_York",
		`{"participants": ["Al", "London"]}`: "error~is not a known time zone",
		`{"participants": ["DE", "London"]}`: "assumed~DE: Germany",
	})
	expectCalendar(t, "time_meeting", shutdownCalendar, map[string]string{
		`{"participants": ["me", "London"]}`: "slots.0.weekday=Friday; assumed~me: Bavaria",
	})
	expectCalendar(t, "time_business_days", shutdownCalendar, map[string]string{
		`{"places": ["me", "London"], "days": 1}`: "business_date=2027-01-08",
	})
}
