package weather

import (
	"context"

	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

var hourlySpec = tool.Spec{
	Name: "weather_hourly",
	Description: "Hourly forecast from the current hour, as columns.\n" +
		"Precipitation, its probability, rain and gusts cover the hour before each `time`; the rest are instants.",
}

type hourlyInput struct {
	locationInput
	Hours int `json:"hours,omitempty" min:"1" max:"384" default:"48"`
}

type hourlyOutput struct {
	header
	Hourly hourlyWeather `json:"hourly"`
	provenance
}

type hourlyWeather struct {
	Time                     []string  `json:"time"`
	Weekday                  []string  `json:"weekday"`
	Condition                []*string `json:"condition"`
	WeatherCode              series    `json:"weather_code"`
	Temperature              series    `json:"temperature_2m"`
	ApparentTemperature      series    `json:"apparent_temperature"`
	PrecipitationProbability series    `json:"precipitation_probability"`
	Precipitation            series    `json:"precipitation"`
	Rain                     series    `json:"rain"`
	CloudCover               series    `json:"cloud_cover"`
	WindSpeed                series    `json:"wind_speed_10m"`
	WindGusts                series    `json:"wind_gusts_10m"`
	IsDay                    series    `json:"is_day"`
}

func hourly(ctx context.Context, c *weatherCall, input hourlyInput) (hourlyOutput, error) {
	found, err := c.fetchRows(ctx, input.locationInput, hourlyRequest(input.Hours), fromThisHour(input.Hours))
	if err != nil {
		return hourlyOutput{}, err
	}
	weather := hourlyWeather{Condition: found.conditions()}
	weather.Time, weather.Weekday = found.times()
	found.fill(&weather)
	return hourlyOutput{found.header, weather, found.provenance}, nil
}
