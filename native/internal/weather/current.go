package weather

import (
	"context"

	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

var currentSpec = tool.Spec{
	Name: "weather_current",
	Description: "Current weather at a place.\n" +
		"Precipitation, rain, showers and snowfall are sums over the 15 minutes before `time`.",
}

type currentOutput struct {
	header
	Current currentWeather `json:"current"`
	provenance
}

type currentWeather struct {
	Time                string  `json:"time"`
	Weekday             string  `json:"weekday"`
	Condition           *string `json:"condition"`
	WeatherCode         reading `json:"weather_code"`
	Temperature         reading `json:"temperature_2m"`
	ApparentTemperature reading `json:"apparent_temperature"`
	Humidity            reading `json:"relative_humidity_2m"`
	Precipitation       reading `json:"precipitation"`
	Rain                reading `json:"rain"`
	Showers             reading `json:"showers"`
	Snowfall            reading `json:"snowfall"`
	CloudCover          reading `json:"cloud_cover"`
	WindSpeed           reading `json:"wind_speed_10m"`
	WindDirection       reading `json:"wind_direction_10m"`
	WindGusts           reading `json:"wind_gusts_10m"`
	IsDay               reading `json:"is_day"`
}

func current(ctx context.Context, c *weatherCall, input locationInput) (currentOutput, error) {
	found, err := c.fetchRows(ctx, input, sharedForecast(), latest())
	if err != nil {
		return currentOutput{}, err
	}
	times, weekdays := found.times()
	weather := currentWeather{Time: times[0], Weekday: weekdays[0], Condition: found.conditions()[0]}
	found.fill(&weather)
	found.Units.Snowfall = found.Units.snowfall()
	return currentOutput{found.header, weather, found.provenance}, nil
}
