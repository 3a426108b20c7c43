package weather

import (
	"context"

	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

var dailySpec = tool.Spec{
	Name: "weather_daily",
	Description: "Daily forecast for a date or from today, with sunrise and sunset, as columns.\n" +
		"A day's condition is its worst. Sunrise and sunset are null on a polar day or night.",
}

// daysInput holds the keys of every tool that reads the daily forecast.
type daysInput struct {
	locationInput
	Days int `json:"days,omitempty" min:"1" max:"16" doc:"default 7"`
	periodInput
}

type dailyInput struct {
	daysInput
	Fields []string `json:"fields,omitempty" max:"32"`
}

type dailyOutput struct {
	header
	Daily dailyForecast `json:"daily"`
	provenance
}

// dailyWeather is what both the forecast and the archive know of a day.
type dailyWeather struct {
	Time                   []string  `json:"time"`
	Weekday                []string  `json:"weekday,omitempty"`
	Condition              []*string `json:"condition,omitempty"`
	WeatherCode            series    `json:"weather_code,omitempty"`
	TemperatureMax         series    `json:"temperature_2m_max,omitempty"`
	TemperatureMin         series    `json:"temperature_2m_min,omitempty"`
	ApparentTemperatureMax series    `json:"apparent_temperature_max,omitempty"`
	ApparentTemperatureMin series    `json:"apparent_temperature_min,omitempty"`
	PrecipitationSum       series    `json:"precipitation_sum,omitempty"`
	PrecipitationHours     series    `json:"precipitation_hours,omitempty"`
	WindSpeedMax           series    `json:"wind_speed_10m_max,omitempty"`
	WindGustsMax           series    `json:"wind_gusts_10m_max,omitempty"`
	SunshineDuration       series    `json:"sunshine_duration,omitempty"`
	Sunrise                []*string `json:"sunrise,omitempty"`
	Sunset                 []*string `json:"sunset,omitempty"`
}

type dailyForecast struct {
	dailyWeather
	PrecipitationProbabilityMax series `json:"precipitation_probability_max,omitempty"`
	UVIndexMax                  series `json:"uv_index_max,omitempty"`
}

func daily(ctx context.Context, c *weatherCall, input dailyInput) (dailyOutput, error) {
	columns, err := selectColumns[dailyForecast](input.Fields)
	if err != nil {
		return dailyOutput{}, err
	}
	found, err := c.fetchDays(ctx, input.daysInput)
	if err != nil {
		return dailyOutput{}, err
	}
	weather := dailyForecast{dailyWeather: dayLabels(found.window)}
	found.fill(&weather)
	keepColumns(&weather, columns)
	found.Units.Sunshine = "s"
	return dailyOutput{found.header, weather, found.provenance}, nil
}

// dayLabels returns the columns that are not numbers.
func dayLabels(days window) dailyWeather {
	weather := dailyWeather{Condition: days.conditions()}
	weather.Time, weather.Weekday = days.dates()
	weather.Sunrise, weather.Sunset = days.sun()
	return weather
}
