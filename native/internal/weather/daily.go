package weather

import (
	"context"

	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

var dailySpec = tool.Spec{
	Name: "weather_daily",
	Description: "Daily forecast from today, with sunrise and sunset, as columns.\n" +
		"A day's condition is its worst. Sunrise and sunset are null on a polar day or night.",
}

type dailyInput struct {
	locationInput
	Days int `json:"days,omitempty" min:"1" max:"16" default:"7"`
}

type dailyOutput struct {
	header
	Daily dailyForecast `json:"daily"`
	provenance
}

// dailyWeather is what both the forecast and the archive know of a day.
type dailyWeather struct {
	Time                   []string  `json:"time"`
	Weekday                []string  `json:"weekday"`
	Condition              []*string `json:"condition"`
	WeatherCode            series    `json:"weather_code"`
	TemperatureMax         series    `json:"temperature_2m_max"`
	TemperatureMin         series    `json:"temperature_2m_min"`
	ApparentTemperatureMax series    `json:"apparent_temperature_max"`
	ApparentTemperatureMin series    `json:"apparent_temperature_min"`
	PrecipitationSum       series    `json:"precipitation_sum"`
	PrecipitationHours     series    `json:"precipitation_hours"`
	WindSpeedMax           series    `json:"wind_speed_10m_max"`
	WindGustsMax           series    `json:"wind_gusts_10m_max"`
	SunshineDuration       series    `json:"sunshine_duration"`
	Sunrise                []*string `json:"sunrise"`
	Sunset                 []*string `json:"sunset"`
}

type dailyForecast struct {
	dailyWeather
	PrecipitationProbabilityMax series `json:"precipitation_probability_max"`
	UVIndexMax                  series `json:"uv_index_max"`
}

func daily(ctx context.Context, c *weatherCall, input dailyInput) (dailyOutput, error) {
	found, err := c.fetchRows(ctx, input.locationInput, dailyRequest(input.Days), fromToday(input.Days))
	if err != nil {
		return dailyOutput{}, err
	}
	weather := dailyForecast{dailyWeather: dayLabels(found.window)}
	found.fill(&weather)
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
