package weather

import "fmt"

// conditions describes the WMO codes that Open-Meteo uses.
var conditions = [...]string{
	0: "Clear", 1: "Mainly clear", 2: "Partly cloudy", 3: "Overcast",
	45: "Fog", 48: "Rime fog",
	51: "Light drizzle", 53: "Drizzle", 55: "Heavy drizzle",
	56: "Light freezing drizzle", 57: "Heavy freezing drizzle",
	61: "Light rain", 63: "Rain", 65: "Heavy rain",
	66: "Light freezing rain", 67: "Heavy freezing rain",
	71: "Light snow", 73: "Snow", 75: "Heavy snow", 77: "Snow grains",
	80: "Light rain showers", 81: "Rain showers", 82: "Violent rain showers",
	85: "Light snow showers", 86: "Heavy snow showers",
	// The WMO's 96 has hail, but most models derive it from the chance of thunder alone.
	95: "Thunderstorm", 96: "Strong thunderstorm", 99: "Thunderstorm with heavy hail",
}

func condition(code reading) *string {
	if code == nil {
		return nil
	}
	if at := int(*code); at >= 0 && at < len(conditions) && conditions[at] != "" {
		return &conditions[at]
	}
	return new(fmt.Sprintf("WMO code %v", *code))
}
