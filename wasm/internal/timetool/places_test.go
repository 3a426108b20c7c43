package timetool_test

import "testing"

const teamCalendars = `{"calendars": {
	"default": {"country": "GB", "region": "ENG"},
	"Ops": {"country": "DE", "closed": ["2027-01-08/2027-01-11"], "open": ["2027-03-26"], "hours": "22:00-06:00"},
	"cover": {"weekend": ["Mon-Fri"]}}}`

func TestHolidaysOfSeveralPlaces(t *testing.T) {
	expectCalendar(t, "time_holidays", teamCalendars, map[string]string{
		`{"places": ["Bavaria", "India", "US"], "from": "2027-01-01", "to": "2027-01-31"}`: "holidays.0.places=[Bavaria, Germany United States]; " +
			"holidays.1.name=Epiphany; holidays.2.date=2027-01-18; holidays.3.places=[India]; count=4; coverage.end_year=2035",
		`{"places": ["ops", "NYSE"], "from": "2027-01-02", "to": "2027-03-26"}`: "holidays.0.name=Closed; holidays.1.date=2027-01-11; count=5; " +
			"holidays.4.name=Good Friday; holidays.4.places=[New York Stock Exchange]",
		`{"places": ["DE", "FR"], "from": "2027-01-02", "to": "2027-01-31"}`:                   "count=0; regional_not_listed=1",
		`{"places": ["DE", "FR"], "from": "2027-01-02", "to": "2027-01-31", "regional": true}`: "holidays.0.regions~Bavaria; holidays.0.places=[Germany]",
		`{"places": ["Israel", "Bavaria", "US"], "date": "2027-03-26"}`:                        "is_holiday=true; is_business_day=false; off=[Israel Bavaria, Germany]",
		`{"places": ["Germany", "US"], "date": "2027-01-06"}`:                                  "is_holiday=false; is_business_day=true; holiday.name=Epiphany",
		`{"places": ["Germany", "US"], "count": 2}`:                                            "count=2; holidays.1.date=2027-02-15",
		`{"places": ["Germany", "France"], "count": 100}`:                                      "holidays.99.date~203",
		`{"places": ["cover"], "count": 1}`:                                                    "count=0; notes~No later holidays",
		`{"places": ["CA", "NY"], "country": "US", "date": "today"}`:                           "place~California, United States; place~New York",
		`{"places": ["US", "USA"], "mode": "places", "year": 2027}`:                            "place=United States; holidays.0.places=[United States]",
		`{"places": ["US", "India"], "year": 2040}`:                                            "error~India are known",
		`{"places": ["US", "Atlantis"]}`:                                                       "error~places[1]: ",
	})
}

func TestBusinessTimeOfSeveralPlaces(t *testing.T) {
	expectCalendar(t, "time_business_days", teamCalendars, map[string]string{
		`{"places": ["Bavaria", "India", "US"], "from": "January 2027"}`:                 "business_days=17; holidays_skipped.#=4; holidays_skipped.2.places=[United States]",
		`{"places": ["Israel", "default"], "date": "2027-01-07", "days": 1}`:             "business_date=2027-01-11",
		`{"places": ["US", "ops"], "date": "2027-01-07", "days": 1, "closed": "Jan 12"}`: "business_date=2027-01-13",
		`{"places": ["US"], "region": "Bavaria", "date": "2027-01-19", "days": -8}`:      "business_date=2027-01-05",
		`{"places": ["UK", "Canada"], "from": "2027-10-11", "to": "2027-10-11"}`:         "business_days=1; notes~Canada: Counted as worked",
		`{"places": ["US", "India"], "date": "2035-12-01", "days": 40}`:                  "error~India are known",
		`{"places": ["US", "cover"], "days": 1}`:                                         "error~places: have no working day",
	})
	expectCalendar(t, "time_business_hours", teamCalendars, map[string]string{
		`{"places": ["London", "US"], "from": "2027-01-15 16:00", "duration": "2h"}`: "result=2027-01-19T10:00:00+00:00; assumed~the hours of England",
		`{"places": ["ops", "US"], "from": "2027-01-15 23:00", "duration": "8h"}`:    "result=2027-01-19T23:00:00+01:00",
	})
}

func TestWhoIsAtWork(t *testing.T) {
	expectCalendar(t, "time_now", teamCalendars, map[string]string{
		`{"places": ["Bavaria", "Karnataka", "Boston"]}`: "times.#=3; times.0.at_work=false; times.0.reason=Epiphany; times.0.until=2027-01-07T09:00:00+01:00; " +
			"times.1.at_work=true; times.1.until=2027-01-06T17:00:00+05:30; times.2.reason=outside hours; times.2.place=Massachusetts, United States",
		`{"places": ["ops", "cover", "default"]}`:     "times.0.until=2027-01-06T22:00:00+01:00; times.1.reason=weekend; times.2.at_work=true",
		`{"places": ["US"]}`:                          "times.0.timezone=America/New_York; times.1.timezone=America/Chicago",
		`{"timezones": ["Tokyo"], "places": ["CET"]}`: "times.0.at_work=<nil>; times.1.at_work=true; assumed~no holidays",
		`{"places": ["Atlantis"]}`:                    "error~places[0]: ",
	})
}
