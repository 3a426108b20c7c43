package meteo

import (
	"maps"
	"math"
	"slices"
	"strings"
)

// An aggregate is how the service makes a daily variable from the hourly rows
// that are labelled with the day's date.
type aggregate struct {
	hourly string
	of     func(values []float64) float64
}

// Sunshine and UV are left out: they are zero at night, wherever the day is cut.
var aggregates = map[string]aggregate{
	"weather_code":                  {"weather_code", slices.Max[[]float64]},
	"temperature_2m_max":            {"temperature_2m", slices.Max[[]float64]},
	"temperature_2m_min":            {"temperature_2m", slices.Min[[]float64]},
	"apparent_temperature_max":      {"apparent_temperature", slices.Max[[]float64]},
	"apparent_temperature_min":      {"apparent_temperature", slices.Min[[]float64]},
	"precipitation_sum":             {"precipitation", Sum},
	"precipitation_hours":           {"precipitation", countPositive},
	"precipitation_probability_max": {"precipitation_probability", slices.Max[[]float64]},
	"wind_speed_10m_max":            {"wind_speed_10m", slices.Max[[]float64]},
	"wind_gusts_10m_max":            {"wind_gusts_10m", slices.Max[[]float64]},
}

// HourlySources takes a query's daily variables, and returns the hourly ones
// that a [Report] needs in order to recompute days across a clock change.
func HourlySources(daily []string) []string {
	hourly := map[string]bool{}
	for variable := range strings.SplitSeq(strings.Join(daily, ","), ",") {
		if rule, ok := aggregates[variable]; ok {
			hourly[rule.hourly] = true
		}
	}
	return []string{strings.Join(slices.Sorted(maps.Keys(hourly)), ",")}
}

// aggregateDays recomputes each day that the service did not cut at the place's
// real midnights. A value stays as it is unless all of its hours have readings.
func (r *Report) aggregateDays() {
	const hour, day = 60 * 60, 24 * 60 * 60
	zone, hours := r.Zone(), r.Hourly.Times
	for row, serviceStart := range r.Daily.Times {
		start, end := r.Date(row).Start(zone).Unix(), (r.Date(row) + 1).Start(zone).Unix()
		first, _ := slices.BinarySearch(hours, start)
		afterLast, _ := slices.BinarySearch(hours, end)
		if start == serviceStart && end == serviceStart+day || first == afterLast || hours[first]-hour >= start || hours[afterLast-1]+hour < end {
			continue
		}
		for variable, column := range r.Daily.Columns {
			rule := aggregates[variable]
			if source, ok := r.Hourly.Columns[rule.hourly]; ok && rule.of != nil {
				if values, whole := Readings(source.Values[first:afterLast]); whole {
					column.Values[row] = new(rule.of(values))
				}
			}
		}
	}
}

// Readings returns the values of cells, unless one is missing.
func Readings(cells []*float64) (values []float64, whole bool) {
	for _, cell := range cells {
		if cell == nil {
			return nil, false
		}
		values = append(values, *cell)
	}
	return values, true
}

// Sum adds readings, without the noise of binary fractions.
func Sum(values []float64) (total float64) {
	for _, value := range values {
		total += value
	}
	return math.Round(total*1000) / 1000 // no reading has more decimals
}

func countPositive(values []float64) (count float64) {
	for _, value := range values {
		if value > 0 {
			count++
		}
	}
	return count
}
