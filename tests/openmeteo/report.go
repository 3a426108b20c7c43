package openmeteo

import (
	"math"
	"net/http"
	"slices"
	"strings"
	"time"
)

const labelLayout = "2006-01-02T15:04"

// report answers a sound query.
func (q *query) report(switches Switches) reply {
	const grid = 0.125 // the reply names the grid cell, not the place
	body := map[string]any{
		"latitude": math.Round(q.latitude/grid) * grid, "longitude": math.Round(q.longitude/grid) * grid,
		"generationtime_ms": 0.25, "elevation": 38.0,
		"utc_offset_seconds": q.offset.Seconds(), "timezone": q.zone.String(),
		"timezone_abbreviation": "GMT" + switches.Now.In(q.zone).Format("-07"),
	}
	now := switches.Now.UTC().Add(q.offset).Truncate(15 * time.Minute)
	variables := 0
	for section, labels := range map[string][]time.Time{
		"current": {now},
		"hourly":  steps(q.firstHour, time.Hour, q.hours),
		"daily":   steps(q.firstDay, day, q.days),
	} {
		if q.Has(section) {
			variables += len(q.section(section))
			body[section], body[section+"_units"] = q.table(section, labels, switches)
		}
	}
	answer := jsonReply(http.StatusOK, body)
	answer.weight = max(1, float64(variables)/10*max(1, float64(max(q.days, q.hours/24))/14))
	return answer
}

func steps(first time.Time, step time.Duration, count int) []time.Time {
	labels := make([]time.Time, count)
	for i := range labels {
		labels[i] = first.Add(time.Duration(i) * step)
	}
	return labels
}

func (q *query) table(section string, labels []time.Time, switches Switches) (columns map[string]any, units map[string]string) {
	columns, units = map[string]any{}, map[string]string{}
	for _, variable := range append(q.section(section), "time") {
		if slices.Contains(switches.Absent, variable) {
			continue
		}
		column := make([]any, len(labels))
		for i, label := range labels {
			column[i], units[variable] = q.cell(section, variable, label)
		}
		if slices.Contains(switches.Null, variable) {
			clear(column)
		}
		columns[variable] = column
		if section == "current" {
			columns[variable] = column[0]
		}
	}
	if section == "current" {
		columns["interval"], units["interval"] = 900, "seconds"
	}
	return columns, units
}

func (q *query) cell(section, variable string, label time.Time) (value any, unit string) {
	switch {
	case variable == "time" && section == "daily":
		return q.format(label, time.DateOnly)
	case variable == "time":
		return q.format(label, labelLayout)
	case variable == "sunrise", variable == "sunset":
		return q.format(q.sunLabel(variable, label), labelLayout)
	case strings.HasSuffix(variable, "_pollen") && !strings.HasPrefix(q.zone.String(), "Europe/"):
		return nil, "grains/m³"
	}
	number, unit := Reading(variable, q.latitude, label.Add(-q.offset))
	switch {
	case unit == "°C" && q.Get("temperature_unit") == "fahrenheit":
		return round(number*1.8+32, 10), "°F"
	case unit == "km/h" && q.Get("wind_speed_unit") == "mph":
		return round(number/1.609344, 10), "mp/h"
	case unit == "mm" && q.Get("precipitation_unit") == "inch":
		return round(number/25.4, 1000), "inch"
	case unit == "cm" && q.Get("precipitation_unit") == "inch":
		return round(number/2.54, 1000), "inch"
	}
	return number, unit
}

func (q *query) format(label time.Time, layout string) (value any, unit string) {
	if q.Get("timeformat") == "unixtime" {
		return label.Add(-q.offset).Unix(), "unixtime"
	}
	return label.Format(layout), "iso8601"
}

// sunLabel has the sun rise at 06:00 and set at 18:00, mean solar time. Near
// the poles it does neither, which the real service reports as midnights.
func (q *query) sunLabel(variable string, date time.Time) time.Time {
	if math.Abs(q.latitude) > 75 {
		if summer := date.Month() > 3 && date.Month() < 10; variable == "sunset" && summer == (q.latitude > 0) {
			return date.Add(day)
		}
		return date
	}
	solar := 6 * time.Hour
	if variable == "sunset" {
		solar = 18 * time.Hour
	}
	return date.Add((solar + q.offset - time.Duration(q.longitude*4)*time.Minute + day) % day)
}

// Reading is the made-up weather, in metric units: a variable's value at a
// latitude and instant. A day's value is the one at the instant that it starts.
// Values differ from hour to hour, so a row under the wrong time shows.
func Reading(variable string, latitude float64, at time.Time) (value float64, unit string) {
	hour := at.Unix() / 3600
	cycle := func(length int64) float64 { return float64((hour%length + length) % length) }
	has := func(part string) bool { return strings.Contains(variable, part) }
	switch {
	case has("temperature"):
		degrees := 28 - math.Abs(latitude)/3 + cycle(97)/10
		if has("_min") {
			degrees -= 9
		}
		return round(degrees, 10), "°C"
	case has("direction"):
		return cycle(36) * 10, "°"
	case has("gusts"):
		return 20 + cycle(31), "km/h"
	case has("wind"):
		return 5 + cycle(17), "km/h"
	case has("probability"), has("humidity"), has("cloud"):
		return cycle(101), "%"
	case has("precipitation_hours"):
		return cycle(7), "h"
	case has("snowfall"):
		return cycle(3) / 10, "cm"
	case has("precipitation"), has("rain"), has("showers"):
		return cycle(13) / 2, "mm"
	case has("sunshine"):
		return cycle(11) * 3600, "s"
	case has("weather_code"):
		return []float64{0, 2, 3, 45, 61, 80, 95}[int(cycle(7))], "wmo code"
	case has("is_day"):
		return math.Floor(cycle(24) / 12), ""
	case has("uv_index"):
		return cycle(19) / 2, ""
	case has("aqi"):
		return 10 + cycle(89), "AQI"
	case has("pollen"):
		return cycle(23), "grains/m³"
	}
	return 2 + cycle(41), "μg/m³"
}

func round(value, scale float64) float64 { return math.Round(value*scale) / scale }
