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

// One forecast serves every tool up to these lengths. It spans the 14 days that
// cost no more than one, with a day in hand at each end: an entry may be read
// after midnight, and in zones such as +05:30 the service's day turns off time.
const (
	sharedDays  = 12
	sharedHours = 24 * (sharedDays - 1)
)

func forecast(query url.Values, days int) order {
	return order{api: meteo.Forecast, query: query, days: days, freshFor: forecastLife, keepDays: 7}
}

var sharedForecast = sync.OnceValue(func() order {
	return forecast(url.Values{
		"current":   variablesOf[currentWeather](),
		"hourly":    variablesOf[hourlyWeather](),
		"daily":     variablesOf[dailyForecast]("sunrise", "sunset"),
		"past_days": {"1"}, "forecast_days": {strconv.Itoa(sharedDays + 1)},
	}, sharedDays+2)
})

func dailyOrder(days int) order {
	if days <= sharedDays {
		return sharedForecast()
	}
	variables := sharedForecast().query["daily"]
	return forecast(url.Values{"daily": variables, "hourly": meteo.HourlyBehind(variables), "past_days": {"1"}, "forecast_days": {"16"}}, 17)
}

func hourlyOrder(hours int) order {
	if hours <= sharedHours {
		return sharedForecast()
	}
	return forecast(url.Values{"hourly": sharedForecast().query["hourly"], "past_hours": {"1"}, "forecast_hours": {"384"}}, 16)
}

// latest selects the current conditions.
func latest() selection {
	return selection{1, func(r *meteo.Report, _ time.Time) (*meteo.Table, int) { return &r.Current, 0 }}
}

// fromThisHour selects hourly rows, starting with the hour that now is in.
func fromThisHour(hours int) selection {
	return selection{hours, func(r *meteo.Report, now time.Time) (*meteo.Table, int) {
		hourAgo := now.Add(-time.Hour).Unix()
		return &r.Hourly, sort.Search(len(r.Hourly.Times), func(row int) bool { return r.Hourly.Times[row] > hourAgo })
	}}
}

// fromToday selects daily rows, starting with the place's own today.
func fromToday(days int) selection {
	return selection{days, func(r *meteo.Report, now time.Time) (*meteo.Table, int) {
		return &r.Daily, rowOf(r, datetime.DateOf(now.In(r.Zone())))
	}}
}

// rowOf finds the first daily row that is not before date.
func rowOf(r *meteo.Report, date datetime.Date) int {
	return sort.Search(len(r.Daily.Times), func(row int) bool { return r.Date(row) >= date })
}
