package weather

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/opencode-utilities/opencode-utilities/tests/openmeteo"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

func TestRowsFollowTheClocksForward(t *testing.T) {
	w := newWorld(t, "2026-03-08T00:10:00-05:00")
	w.call("hourly", in("Toronto", `"hours":3`)).
		want("hourly.time", "[2026-03-08T00:00:00-05:00 2026-03-08T01:00:00-05:00 2026-03-08T03:00:00-04:00]")
	w.call("daily", in("Toronto")).want("daily.sunrise.1", "2026-03-09T07:17:00-04:00", "daily.weekday.1", "Monday")
}

func TestRowsFollowTheClocksBack(t *testing.T) {
	w := newWorld(t, "2026-10-25T01:30:00+02:00")
	w.call("hourly", in("Vienna", `"hours":3`)).
		want("hourly.time", "[2026-10-25T01:00:00+02:00 2026-10-25T02:00:00+02:00 2026-10-25T02:00:00+01:00]")
	w.call("daily", in("Vienna", `"days":3`)).want("daily.time", "[2026-10-25 2026-10-26 2026-10-27]")
}

func TestHistoryHasTheOffsetOfItsOwnDay(t *testing.T) {
	w := newWorld(t, "2026-08-20T12:00:00Z")
	w.call("history", in("Paris", `"from":"2025-12-29"`, `"to":"2025-12-29"`)).
		want("daily.time", "[2025-12-29]", "daily.sunrise.0", "2025-12-29T06:51:00+01:00")
}

func TestDaysRunFromMidnightToMidnightAcrossAClockChange(t *testing.T) {
	for _, c := range []struct {
		now, tool, input string
		row              int
		start            string
		hours            int
	}{
		{"2026-10-23T12:00:00Z", "daily", `"days":7`, 2, "2026-10-25T00:00:00+02:00", 25},
		{"2026-10-23T12:00:00Z", "daily", `"days":7`, 6, "2026-10-29T00:00:00+01:00", 24},
		{"2026-10-25T12:00:00Z", "daily", `"days":1`, 0, "2026-10-25T00:00:00+02:00", 25},
		{"2026-03-15T12:00:00Z", "daily", `"days":16`, 14, "2026-03-29T00:00:00+01:00", 23},
		{"2026-08-20T12:00:00Z", "history", `"from":"2025-12-29","to":"2025-12-29"`, 0, "2025-12-29T00:00:00+01:00", 24},
		{winterNoon, "history", `"from":"2026-07-01","to":"2026-07-02"`, 0, "2026-07-01T00:00:00+02:00", 24},
	} {
		got := newWorld(t, c.now).call(c.tool, in("Paris", c.input))
		var temperatures []float64
		var rain, wetHours float64
		for hour := range c.hours {
			at := instant(t, c.start).Add(time.Duration(hour) * time.Hour)
			temperature, _ := openmeteo.Reading("temperature_2m", got.at("location.latitude").(float64), at)
			temperatures = append(temperatures, temperature)
			if fallen, _ := openmeteo.Reading("precipitation", 0, at); fallen > 0 {
				rain, wetHours = rain+fallen, wetHours+1
			}
		}
		cell := func(variable string) string { return fmt.Sprint("daily.", variable, ".", c.row) }
		got.want(cell("time"), c.start[:10], cell("precipitation_sum"), rain, cell("precipitation_hours"), wetHours,
			cell("temperature_2m_max"), slices.Max(temperatures), cell("temperature_2m_min"), slices.Min(temperatures))
	}
}

func TestAShortForecastIsFetchedAgainWhenTheServicesHourTurns(t *testing.T) {
	w := newWorld(t, "2027-01-07T00:20:00+05:30")
	days, hours := in("Mumbai", `"days":16`), in("Mumbai", `"hours":384`)
	w.call("daily", days).want("daily.time.0", "2027-01-07", "daily.time.15", "absent")
	w.call("hourly", hours).want("hourly.time.383", "absent")
	w.wait(10 * time.Minute)
	w.call("daily", days).want("daily.time.15", "2027-01-22")
	w.call("hourly", hours).want("hourly.time.383", "2027-01-22T23:00:00+05:30")
}

func TestCachedRowsStartNow(t *testing.T) {
	w := newWorld(t, "2027-01-06T17:45:00+01:00")
	w.call("hourly", in("Paris", `"hours":6`)).want("hourly.time.0", "2027-01-06T17:00:00+01:00")
	w.wait(15 * time.Minute)
	w.call("hourly", in("Paris", `"hours":6`)).
		want("cache", "hit", "hourly.time.0", "2027-01-06T18:00:00+01:00", "hourly.time.5", "2027-01-06T23:00:00+01:00", "hourly.time.6", "absent")

	w.setClock("2027-01-06T23:50:00+01:00")
	w.call("daily", paris).want("daily.time.0", "2027-01-06")
	w.call("daily", in("Paris", `"days":16`)).want("daily.time.15", "2027-01-21")
	w.wait(15 * time.Minute)
	w.call("daily", paris).want("cache", "hit", "daily.time.0", "2027-01-07", "daily.time.6", "2027-01-13")
	w.call("daily", in("Paris", `"days":16`)).want("cache", "miss", "daily.time.0", "2027-01-07", "daily.time.15", "2027-01-22")
}

// Whatever the place, time and length, fresh or cached, rows start now, are as
// many as were asked for, and each holds the reading of its own instant.
func TestRowsAtRandomTimes(t *testing.T) {
	w := newWorld(t, winterNoon)
	random := rand.New(rand.NewPCG(1, 2))
	places := []string{"Toronto", "Vienna", "Mumbai", "Kathmandu", "St. John's", "Lord Howe Island", "Auckland", "São Paulo"}
	for round := range 80 {
		name := places[round%len(places)]
		zone, _ := time.LoadLocation(w.call("geocode", fmt.Sprintf(`{"query":%q}`, name)).at("locations.0.timezone").(string))
		nearMidnight := time.Date(2025, 1, 9*round, 23, random.IntN(120), 0, 0, zone)
		w.setClock(nearMidnight.Format(time.RFC3339))
		for range 2 {
			hours, days := []int{1, 48, sharedHours, 380}[random.IntN(4)], []int{1, 7, sharedDays, 14}[random.IntN(4)]
			got := w.call("hourly", in(name, fmt.Sprintf(`"hours":%d`, hours)))
			first := instant(t, got.at("hourly.time.0"))
			if since := w.now.Sub(first); since < 0 || since >= time.Hour || len(got.list("hourly.time")) != hours {
				t.Fatalf("%s at %v: %d of %d rows, from %v", name, w.now, len(got.list("hourly.time")), hours, first)
			}
			last := first.Add(time.Duration(hours-1) * time.Hour)
			temperature, _ := openmeteo.Reading("temperature_2m", got.at("location.latitude").(float64), last)
			got.want(fmt.Sprint("hourly.time.", hours-1), last.In(zone).Format("2006-01-02T15:04:05-07:00"),
				fmt.Sprint("hourly.temperature_2m.", hours-1), temperature)

			year, month, day := w.now.In(zone).Date()
			dates := make([]string, days)
			for i := range dates {
				dates[i] = time.Date(year, month, day+i, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
			}
			w.call("daily", in(name, fmt.Sprintf(`"days":%d`, days))).want("daily.time", dates)
			w.wait(time.Duration(random.IntN(30)) * time.Minute)
		}
	}
}

func TestLongestForecasts(t *testing.T) {
	w := newWorld(t, winterNoon)
	w.call("hourly", in("Paris", `"hours":384`)).want("hourly.time.383", "2027-01-22T12:00:00+01:00", "weight", 2.14)
	w.call("daily", in("Paris", `"days":16`)).want("daily.time.15", "2027-01-21", "weight", 2.55)
	w.refuses("hourly", in("Paris", `"hours":385`), fault.InputInvalid, "hours", "384")
	w.refuses("daily", in("Paris", `"days":17`), fault.InputInvalid, "days", "16")
}

func TestAWrongClockYieldsToTheServices(t *testing.T) {
	w := newWorld(t, winterNoon)
	w.now = w.now.AddDate(-3, 0, 0)
	w.call("daily", paris).want("daily.time.0", "2027-01-06")
}

func TestPolarDaysHaveNoSunrise(t *testing.T) {
	for _, now := range []string{winterNoon, "2027-06-20T12:00:00Z"} {
		newWorld(t, now).call("daily", in("Longyearbyen")).want("daily.sunrise.0", nil, "daily.sunset.0", nil)
	}
}

func TestHistoryRange(t *testing.T) {
	w := newWorld(t, winterNoon)
	span := func(from, to string, more ...string) string {
		return in("Paris", append(more, fmt.Sprintf(`"from":%q,"to":%q`, from, to))...)
	}
	w.refuses("history", span("1939-12-31", "1940-01-05"), fault.InputInvalid, "from: ", "1940-01-01")
	w.refuses("history", span("2027-01-01", "2027-01-07"), fault.InputInvalid, "to: ", "2027-01-06", "weather_daily")
	w.refuses("history", span("2026-02-01", "2026-01-31"), fault.InputInvalid, "before")
	w.refuses("history", span("2026-02-30", "2026-03-01"), fault.InputInvalid, "from: ")
	w.refuses("history", span("2024-01-01", "2025-01-01"), fault.InputInvalid, "367 days")
	w.refuses("history", span("2024-01-01", "2024-01-01", `"timezone":"Nowhere"`), fault.InputInvalid, "timezone: ")
	w.wantRequests("", 0)

	w.call("history", span("2024-01-01", "2024-12-31")).want("daily.time.365", "2024-12-31", "daily.time.59", "2024-02-29")
	w.call("history", span("1940-01-01", "1940-01-01")).want("daily.weekday", "[Monday]")
	w.call("history", span("2026-05-01T20:00Z", "2026-05-02")).want("daily.time", "[2026-05-02]") // the user is in Tokyo
	w.call("history", span("2026-05-01T20:00Z", "2026-05-01", `"timezone":"Paris"`)).want("daily.time", "[2026-05-01]")
}

func TestHistoryReadsDatesInWords(t *testing.T) {
	w := newWorld(t, winterNoon)
	w.call("history", in("Paris", `"from":"yesterday"`)).want("daily.time", "[2027-01-05]")
	w.call("history", in("Paris", `"from":"last week"`)).want("daily.time.0", "2026-12-28", "daily.time.6", "2027-01-03")
	w.call("history", in("Paris", `"from":"3 days ago","to":"2 days ago"`)).want("daily.time", "[2027-01-03 2027-01-04]")
	w.call("history", in("Paris", `"from":"this month"`)).
		want("daily.time.5", "2027-01-06", "assumed", "[from: up to 2027-01-06, the last day in the archive]")
}
