package weather

import (
	"net/url"
	"sort"
	"strconv"
	"sync"
	"time"

	"github.com/opencode-utilities/opencode-utilities/native/internal/weather/meteo"
	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
)

// One cached forecast serves every tool up to these lengths. Open-Meteo charges
// the same for up to 14 days, so it has a spare day at each end. Those are needed
// when an entry is read after midnight, and in zones such as +05:30, where the
// service's day does not change at the place's midnight.
const (
	sharedDays  = 12
	sharedHours = 24 * (sharedDays - 1)
)

// The lengths of a forecast.
const (
	defaultDays  = 7
	defaultHours = 48
	maxDays      = 16
)

func forecast(query url.Values, days int) request {
	return request{api: meteo.Forecast, query: query, days: days, freshFor: forecastTTL, keepDays: 7}
}

var sharedForecast = sync.OnceValue(func() request {
	return forecast(url.Values{
		"current":   variablesOf[currentWeather](),
		"hourly":    variablesOf[hourlyWeather](),
		"daily":     variablesOf[dailyForecast]("sunrise", "sunset"),
		"past_days": {"1"}, "forecast_days": {strconv.Itoa(sharedDays + 1)},
	}, sharedDays+2)
})

func dailyRequest(days int) request {
	if days <= sharedDays {
		return sharedForecast()
	}
	variables := sharedForecast().query["daily"]
	return forecast(url.Values{"daily": variables, "hourly": meteo.HourlySources(variables), "past_days": {"1"}, "forecast_days": {"16"}}, 17)
}

func hourlyRequest(hours int) request {
	if hours <= sharedHours {
		return sharedForecast()
	}
	return forecast(url.Values{"hourly": sharedForecast().query["hourly"], "past_hours": {"1"}, "forecast_hours": {"384"}}, 16)
}

// latest selects the current conditions.
func latest() rowRange {
	return rowRange{1, func(r *meteo.Report, _ time.Time) (*meteo.Table, int) { return &r.Current, 0 }}
}

// fromThisHour selects hourly rows, starting with the hour that now is in.
func fromThisHour(hours int) rowRange {
	return rowRange{hours, func(r *meteo.Report, now time.Time) (*meteo.Table, int) {
		return &r.Hourly, hourOf(r, now)
	}}
}

// fromHour selects hourly rows, starting with the hour that start is in.
func fromHour(start time.Time, hours int) rowRange {
	return rowRange{hours, func(r *meteo.Report, _ time.Time) (*meteo.Table, int) { return &r.Hourly, hourOf(r, start) }}
}

// hourOf finds the hourly row that t is in, or else the first one after it.
func hourOf(r *meteo.Report, t time.Time) int {
	hourBefore := t.Add(-time.Hour).Unix()
	return sort.Search(len(r.Hourly.Times), func(row int) bool { return r.Hourly.Times[row] > hourBefore })
}

// fromToday selects daily rows, starting with the place's own today.
func fromToday(days int) rowRange {
	return rowRange{days, func(r *meteo.Report, now time.Time) (*meteo.Table, int) {
		return &r.Daily, rowOf(r, datetime.DateOf(now.In(r.Zone())))
	}}
}

// fromDate selects daily rows, starting with a date.
func fromDate(date datetime.Date, days int) rowRange {
	return rowRange{days, func(r *meteo.Report, _ time.Time) (*meteo.Table, int) { return &r.Daily, rowOf(r, date) }}
}

// rowOf finds the first daily row that is not before date.
func rowOf(r *meteo.Report, date datetime.Date) int {
	return sort.Search(len(r.Daily.Times), func(row int) bool { return r.Date(row) >= date })
}
