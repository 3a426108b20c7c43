package weather

import (
	"context"
	"math"
	"net/url"

	"github.com/opencode-utilities/opencode-utilities/native/internal/weather/meteo"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

const airAttribution = attribution + "; air quality from the Copernicus Atmosphere Monitoring Service (CAMS)"

var airQualitySpec = tool.Spec{
	Name: "weather_air_quality",
	Description: "Current air quality: European and US index, particles, ozone, pollen.\n" +
		"Pollen is known for Europe, in season, and is otherwise null.",
}

type airQualityOutput struct {
	header
	Current air `json:"current"`
	provenance
}

type air struct {
	Time             string  `json:"time"`
	Weekday          string  `json:"weekday"`
	EuropeanIndex    reading `json:"european_aqi"`
	EuropeanCategory *string `json:"european_aqi_category"`
	USIndex          reading `json:"us_aqi"`
	USCategory       *string `json:"us_aqi_category"`
	PM25             reading `json:"pm2_5"`
	PM10             reading `json:"pm10"`
	Ozone            reading `json:"ozone"`
	AlderPollen      reading `json:"alder_pollen"`
	BirchPollen      reading `json:"birch_pollen"`
	GrassPollen      reading `json:"grass_pollen"`
	MugwortPollen    reading `json:"mugwort_pollen"`
	OlivePollen      reading `json:"olive_pollen"`
	RagweedPollen    reading `json:"ragweed_pollen"`
}

// A band is one category of an air-quality index. It ends at top, inclusive.
type band struct {
	top  float64
	name string
}

var (
	europeanBands = []band{
		{20, "Good"}, {40, "Fair"}, {60, "Moderate"}, {80, "Poor"}, {100, "Very poor"}, {math.MaxFloat64, "Extremely poor"},
	}
	usBands = []band{
		{50, "Good"}, {100, "Moderate"}, {150, "Unhealthy for sensitive groups"},
		{200, "Unhealthy"}, {300, "Very unhealthy"}, {math.MaxFloat64, "Hazardous"},
	}
)

func airQuality(ctx context.Context, c *weatherCall, input locationInput) (airQualityOutput, error) {
	found, err := c.fetchRows(ctx, input, request{
		api: meteo.AirQuality, query: url.Values{"current": variablesOf[air]()}, days: 1, freshFor: forecastTTL, keepDays: 2,
	}, latest())
	if err != nil {
		return airQualityOutput{}, err
	}
	times, weekdays := found.times()
	now := air{Time: times[0], Weekday: weekdays[0]}
	found.fill(&now)
	now.EuropeanCategory, now.USCategory = category(now.EuropeanIndex, europeanBands), category(now.USIndex, usBands)
	found.Units = units{System: found.Units.System, Pollutants: "μg/m³", Pollen: "grains/m³"}
	found.Attribution = airAttribution
	return airQualityOutput{found.header, now, found.provenance}, nil
}

func category(index reading, bands []band) *string {
	for _, b := range bands {
		if index != nil && *index <= b.top {
			return &b.name
		}
	}
	return nil
}
