package weather

import (
	"math"
	"strings"
)

// units says what a result's numbers are measured in.
type units struct {
	System        string `json:"system" enum:"metric,imperial"`
	Temperature   string `json:"temperature,omitempty"`
	Wind          string `json:"wind,omitempty"`
	Precipitation string `json:"precipitation,omitempty"`
	Snowfall      string `json:"snowfall,omitempty"`
	Sunshine      string `json:"sunshine,omitempty"`
	Pollutants    string `json:"pollutants,omitempty"`
	Pollen        string `json:"pollen,omitempty"`
}

var (
	metric   = units{System: "metric", Temperature: "°C", Wind: "km/h", Precipitation: "mm"}
	imperial = units{System: "imperial", Temperature: "°F", Wind: "mph", Precipitation: "inch"}
)

func unitsOf(system string) units {
	if system == imperial.System {
		return imperial
	}
	return metric
}

func (u units) snowfall() string {
	if u.System == metric.System {
		return "cm"
	}
	return u.Precipitation
}

// unitFor returns the unit to show a variable in, given the unit that it came in.
func (u units) unitFor(unit, variable string) string {
	switch unit {
	case "°C", "°F":
		return u.Temperature
	case "km/h", "mp/h", "mph":
		return u.Wind
	case "mm", "cm", "inch":
		if strings.HasPrefix(variable, "snowfall") {
			return u.snowfall()
		}
		return u.Precipitation
	}
	return unit
}

// A scale relates a unit to its base unit: °C, km/h, mm or seconds.
type scale struct {
	zero, size float64
	// steps sets the rounding: 10 keeps tenths of the unit.
	steps float64
}

func scaleOf(unit string) scale {
	switch unit {
	case "°F":
		return scale{zero: 32, size: 5.0 / 9, steps: 10}
	case "mph", "mp/h":
		return scale{size: 1.609344, steps: 10}
	case "inch":
		return scale{size: 25.4, steps: 1000}
	case "cm":
		return scale{size: 10, steps: 100}
	case "h":
		return scale{size: 3600, steps: 100}
	}
	return scale{size: 1, steps: 10}
}

func convertOne(value float64, from, to string) float64 {
	source, target := scaleOf(from), scaleOf(to)
	exact := (value-source.zero)*source.size/target.size + target.zero
	return math.Round(exact*target.steps)/target.steps + 0 // adding zero turns -0 into 0
}

// convert never changes values in place, since the cache shares them.
func convert(values series, from, to string) series {
	if from == to {
		return values
	}
	converted := make(series, len(values))
	for i, value := range values {
		if value != nil {
			converted[i] = new(convertOne(*value, from, to))
		}
	}
	return converted
}
