package openmeteo

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // the stand-in's zones owe nothing to the product's
)

const day = 24 * time.Hour

// An endpoint is what one path accepts: a part of what the real one does.
type endpoint struct {
	parameters           []string
	variables            map[string][]string // by section
	defaultDays, maxDays int
}

var (
	everywhere   = []string{"latitude", "longitude", "timezone", "timeformat", "apikey", "start_date", "end_date"}
	unitChoices  = []string{"temperature_unit", "wind_speed_unit", "precipitation_unit"}
	measurements = []string{
		"temperature_2m", "apparent_temperature", "relative_humidity_2m", "precipitation", "rain", "snowfall",
		"weather_code", "cloud_cover", "wind_speed_10m", "wind_direction_10m", "wind_gusts_10m", "is_day",
	}
	aggregates = []string{
		"weather_code", "temperature_2m_max", "temperature_2m_min", "apparent_temperature_max",
		"apparent_temperature_min", "precipitation_sum", "rain_sum", "snowfall_sum", "precipitation_hours",
		"wind_speed_10m_max", "wind_gusts_10m_max", "sunshine_duration", "sunrise", "sunset",
	}
	pollutants = []string{
		"european_aqi", "us_aqi", "pm10", "pm2_5", "ozone", "nitrogen_dioxide", "carbon_monoxide",
		"alder_pollen", "birch_pollen", "grass_pollen", "mugwort_pollen", "olive_pollen", "ragweed_pollen",
	}
)

var endpoints = map[string]endpoint{
	Forecast: {
		parameters: slices.Concat(everywhere, unitChoices, []string{"current", "hourly", "daily", "past_days", "forecast_days", "past_hours", "forecast_hours"}),
		variables: map[string][]string{
			"current": slices.Concat(measurements, []string{"showers"}),
			"hourly":  slices.Concat(measurements, []string{"showers", "precipitation_probability"}),
			"daily":   slices.Concat(aggregates, []string{"precipitation_probability_max", "uv_index_max"}),
		},
		defaultDays: 7, maxDays: 16,
	},
	Archive: {
		parameters: slices.Concat(everywhere, unitChoices, []string{"hourly", "daily"}),
		variables:  map[string][]string{"hourly": measurements, "daily": aggregates},
	},
	AirQuality: {
		parameters:  slices.Concat(everywhere, []string{"current", "hourly", "past_days", "forecast_days"}),
		variables:   map[string][]string{"current": pollutants, "hourly": pollutants},
		defaultDays: 5, maxDays: 7,
	},
}

// A query is a request for readings. Its times are labels: clock times at the
// reply's one offset, held as if they were UTC.
type query struct {
	url.Values
	endpoint
	latitude, longitude float64
	zone                *time.Location
	offset              time.Duration
	firstDay, firstHour time.Time
	days, hours         int

	problem error // the first thing found wrong
}

func (q *query) refuse(format string, args ...any) {
	q.problem = cmp.Or(q.problem, fmt.Errorf(format, args...))
}

func parseQuery(path string, values url.Values, now time.Time) (*query, error) {
	q := &query{Values: values, endpoint: endpoints[path]}
	q.checkNames()
	q.latitude, q.longitude = q.coordinate("Latitude", 90), q.coordinate("Longitude", 180)
	q.readZone(now)
	if path == Archive || q.Has("start_date") || q.Has("end_date") {
		q.readDates(path, now)
	} else {
		q.readLengths(now)
	}
	return q, q.problem
}

func (q *query) section(name string) []string {
	return strings.FieldsFunc(strings.Join(q.Values[name], ","), func(r rune) bool { return r == ',' })
}

func (q *query) checkNames() {
	for name := range q.Values {
		if !slices.Contains(q.parameters, name) {
			q.refuse("Unknown parameter %s", name)
		}
	}
	for section, known := range q.variables {
		for _, variable := range q.section(section) {
			if !slices.Contains(known, variable) {
				q.refuse("Cannot initialize ForecastVariable from invalid String value %s for key %s", variable, section)
			}
		}
	}
	for name, choices := range map[string][]string{
		"temperature_unit": {"celsius", "fahrenheit"}, "wind_speed_unit": {"kmh", "mph"},
		"precipitation_unit": {"mm", "inch"}, "timeformat": {"iso8601", "unixtime"},
	} {
		if q.Has(name) && !slices.Contains(choices, q.Get(name)) {
			q.refuse("Cannot initialize Unit from invalid String value %s for key %s", q.Get(name), name)
		}
	}
}

func (q *query) coordinate(name string, limit float64) float64 {
	value, err := strconv.ParseFloat(q.Get(strings.ToLower(name)), 64)
	if err != nil || !(value >= -limit && value <= limit) {
		q.refuse("%s must be in range of -%v to %v°. Given: %.1f.", name, limit, limit, value)
	}
	return value
}

func (q *query) readZone(now time.Time) {
	name := cmp.Or(q.Get("timezone"), "GMT")
	if name == "auto" {
		name = zoneAt(q.latitude, q.longitude)
	}
	zone, err := time.LoadLocation(name)
	if err != nil {
		q.refuse("Invalid timezone")
		return
	}
	_, seconds := now.In(zone).Zone()
	q.zone, q.offset = zone, time.Duration(seconds)*time.Second
}

func (q *query) readDates(path string, now time.Time) {
	today := now.UTC().Truncate(day)
	earliest, latest := today.Add(-93*day), today.AddDate(0, 0, q.maxDays)
	if path == Archive {
		earliest = time.Date(1940, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	date := func(name string) time.Time {
		parsed, err := time.Parse(time.DateOnly, q.Get(name))
		if err != nil || parsed.Before(earliest) || parsed.After(latest) {
			q.refuse("Parameter '%s' is out of allowed range from %s to %s",
				name, earliest.Format(time.DateOnly), latest.Format(time.DateOnly))
		}
		return parsed
	}
	first, last := date("start_date"), date("end_date")
	if last.Before(first) {
		q.refuse("End-date must be larger or equals than start-date")
	}
	for _, name := range []string{"past_days", "forecast_days", "past_hours", "forecast_hours"} {
		if q.Has(name) && q.Get(name) != "0" {
			q.refuse("Parameter '%s' is mutually exclusive with 'start_date' and 'end_date'", name)
		}
	}
	q.firstDay, q.days = first, int(last.Sub(first)/day)+1
	q.firstHour, q.hours = first, 24*q.days
}

func (q *query) readLengths(now time.Time) {
	length := func(name string, absent, limit int) int {
		if !q.Has(name) {
			return absent
		}
		n, err := strconv.Atoi(q.Get(name))
		if err != nil || n < 0 || n > limit {
			q.refuse("Forecast days is invalid. Allowed range 0 to %d. Given %[1]d.", limit)
		}
		return n
	}
	// The real service finds "today" with the offset cut to whole hours.
	clock := now.UTC().Add(q.offset.Truncate(time.Hour))
	past := length("past_days", 0, 92)
	q.firstDay, q.days = clock.Truncate(day).AddDate(0, 0, -past), past+length("forecast_days", q.defaultDays, q.maxDays)
	q.firstHour, q.hours = q.firstDay, 24*q.days
	if q.Has("past_hours") || q.Has("forecast_hours") {
		past = length("past_hours", 0, 92*24)
		q.firstHour = clock.Truncate(time.Hour).Add(-time.Duration(past) * time.Hour)
		q.hours = past + length("forecast_hours", 24*q.maxDays, 24*q.maxDays)
	}
}
