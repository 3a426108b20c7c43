package weather

import (
	"math"
	"slices"

	"github.com/opencode-utilities/opencode-utilities/native/internal/weather/meteo"
)

// monthlyWeather has a row for each month that a history touches.
type monthlyWeather struct {
	Time               []string `json:"time"`
	Days               []int    `json:"days" doc:"of the month that were asked for"`
	TemperatureMax     series   `json:"temperature_2m_max"`
	TemperatureMin     series   `json:"temperature_2m_min"`
	MeanTemperatureMax series   `json:"temperature_2m_max_mean" doc:"the mean daily high"`
	MeanTemperatureMin series   `json:"temperature_2m_min_mean"`
	PrecipitationSum   series   `json:"precipitation_sum"`
	PrecipitationHours series   `json:"precipitation_hours"`
	WindGustsMax       series   `json:"wind_gusts_10m_max"`
	SunshineDuration   series   `json:"sunshine_duration"`
}

func byMonth(daily dailyWeather) *monthlyWeather {
	var m monthlyWeather
	for _, date := range daily.Time {
		month := date[:len("2006-01")]
		if !slices.Contains(m.Time, month) {
			m.Time, m.Days = append(m.Time, month), append(m.Days, 0)
		}
		m.Days[len(m.Days)-1]++
	}
	// A month with a missing day is null, since its sum or its extreme would be wrong.
	reduce := func(column series, of func([]float64) float64) series {
		months := make(series, len(m.Days))
		for i, days := range m.Days {
			if values, whole := meteo.Readings(column[:days]); whole {
				months[i] = new(of(values))
			}
			column = column[days:]
		}
		return months
	}
	mean := func(values []float64) float64 { return math.Round(meteo.Sum(values)/float64(len(values))*10)/10 + 0 }
	m.TemperatureMax, m.TemperatureMin = reduce(daily.TemperatureMax, slices.Max), reduce(daily.TemperatureMin, slices.Min)
	m.MeanTemperatureMax, m.MeanTemperatureMin = reduce(daily.TemperatureMax, mean), reduce(daily.TemperatureMin, mean)
	m.PrecipitationSum, m.PrecipitationHours = reduce(daily.PrecipitationSum, meteo.Sum), reduce(daily.PrecipitationHours, meteo.Sum)
	m.WindGustsMax, m.SunshineDuration = reduce(daily.WindGustsMax, slices.Max), reduce(daily.SunshineDuration, meteo.Sum)
	return &m
}
