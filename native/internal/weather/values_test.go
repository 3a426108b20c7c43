package weather

import (
	"testing"

	"github.com/opencode-utilities/opencode-utilities/tests/openmeteo"
)

const point = `"location":"48.85, 2.35"`

func (w *world) serve(body string) { w.spoil(openmeteo.Fault{Kind: openmeteo.Canned, Body: body}) }

// threeDays has a day on every default limit, one just short of them all, and one with no readings.
const threeDays = `{"utc_offset_seconds":3600,"timezone":"Europe/Paris",
"daily_units":{"temperature_2m_max":"°C","temperature_2m_min":"°C","precipitation_sum":"mm","wind_gusts_10m_max":"km/h"},
"daily":{"time":["2027-01-06","2027-01-07","2027-01-08"],"weather_code":[63,4,null],
"temperature_2m_max":[25,19.9,null],"temperature_2m_min":[5,5.1,null],"precipitation_sum":[5,0.9,null],
"precipitation_probability_max":[50,49,null],"wind_gusts_10m_max":[40,39.9,null],
"sunshine_duration":[21600,21000,null],"uv_index_max":[6,5.95]}}`

func TestFlags(t *testing.T) {
	w := newWorld(t, winterNoon)
	w.serve(threeDays)
	for _, system := range []string{"metric", "imperial"} {
		got := w.call("demand_signal", `{"units":"`+system+`",`+point+`}`)
		for _, flag := range []string{"rain_likely", "wet_day", "heavy_rain", "warm_day", "hot_day", "cold_day", "windy_day", "sunny_day", "high_uv"} {
			got.want("days.0.flags."+flag, true, "days.1.flags."+flag, false, "days.2.flags."+flag, nil)
		}
		got.want("days.0.temp_max_c", 25, "days.0.sunshine_hours", 6, "days.0.condition", "Rain", "days.1.condition", "WMO code 4",
			"days.2.condition", nil, "days.2.precipitation_mm", nil, "days.0.weekday", "Wednesday")
	}
}

func TestThresholdsAreInTheCallsUnits(t *testing.T) {
	w := newWorld(t, winterNoon)
	w.serve(threeDays)
	w.call("demand_signal", `{"thresholds":{"hot_day":19.9,"cold_day":0},`+point+`}`).
		want("days.1.flags.hot_day", true, "days.0.flags.cold_day", false, "days.0.temp_max_f", "absent")
	w.call("demand_signal", `{"units":"imperial","thresholds":{"hot_day":77,"warm_day":77.1},`+point+`}`).
		want("days.0.temp_max_f", 77, "days.0.flags.hot_day", true, "days.0.flags.warm_day", false, "days.0.precipitation_in", 0.197)
}

func TestSummary(t *testing.T) {
	w := newWorld(t, winterNoon)
	w.serve(threeDays)
	w.call("summary", `{"days":2,`+point+`}`).want("headline", "1 risk day, 1 warm day, 1 wet day, 1 windy day over 2 days",
		"total_days", 2, "risk_days", 1, "hot_days", 1, "sunny_days", 1, "incomplete_days", "absent",
		"from", "2027-01-06", "to", "2027-01-07", "risk_dates", "[2027-01-06]", "days", "absent")
	w.call("summary", `{"days":3,`+point+`}`).want("risk_days", 1, "incomplete_days", 1,
		"headline", "1 risk day, 1 warm day, 1 wet day, 1 windy day over 3 days; readings are missing for 1 day")
}

func TestNullIsNeverZero(t *testing.T) {
	w := newWorld(t, winterNoon)
	w.set(openmeteo.Switches{
		Null:   []string{"temperature_2m", "temperature_2m_max", "weather_code", "sunrise", "european_aqi"},
		Absent: []string{"rain", "sunshine_duration"},
	})
	const input = `{"location":"Tokyo","units":"imperial"}`
	w.call("current", input).want("current.temperature_2m", nil, "current.condition", nil, "current.rain", nil)
	w.call("hourly", input).want("hourly.temperature_2m.47", nil, "hourly.condition.47", nil, "hourly.rain.47", nil)
	w.call("daily", input).want("daily.sunrise.0", nil, "daily.sunset.0", "2027-01-06T17:42:00+09:00", "daily.sunshine_duration.6", nil)
	w.call("summary", input).want("warm_days", nil, "sunny_days", nil, "incomplete_days", 7)
	w.call("air_quality", input).want("current.european_aqi_category", nil, "current.birch_pollen", nil)
}

func TestImperialUnits(t *testing.T) {
	w := newWorld(t, winterNoon)
	w.serve(`{"timezone":"GMT","current_units":{"temperature_2m":"°C","apparent_temperature":"°C","wind_speed_10m":"km/h",
		"rain":"mm","snowfall":"cm","cloud_cover":"%"},"current":{"time":"2027-01-06T12:00","temperature_2m":-40,
		"apparent_temperature":-17.8,"wind_speed_10m":100,"rain":25.4,"snowfall":5.08,"cloud_cover":50}}`)
	w.call("current", `{"units":"imperial",`+point+`}`).want("current.temperature_2m", -40, "current.apparent_temperature", 0,
		"current.wind_speed_10m", 62.1, "current.rain", 1, "current.snowfall", 2, "current.cloud_cover", 50, "units.snowfall", "inch")
	w.call("current", `{`+point+`}`).want("cache", "hit", "current.rain", 25.4, "current.snowfall", 5.08, "units.snowfall", "cm")
}

func TestAirQuality(t *testing.T) {
	w := newWorld(t, winterNoon)
	w.serve(`{"timezone":"Europe/Paris","utc_offset_seconds":3600,
		"current":{"time":"2027-01-06T13:00","european_aqi":101,"us_aqi":100,"pm2_5":35.2,"birch_pollen":0}}`)
	w.call("air_quality", `{`+point+`}`).want("current.time", "2027-01-06T13:00:00+01:00", "current.pm2_5", 35.2,
		"current.european_aqi_category", "Extremely poor", "current.us_aqi_category", "Moderate", "current.birch_pollen", 0,
		"attribution", airAttribution, "units.pollutants", "μg/m³")
}

func TestAZoneThatIsNewToUsKeepsItsOffset(t *testing.T) {
	w := newWorld(t, winterNoon)
	w.serve(`{"timezone":"Mars/Olympus_Mons","utc_offset_seconds":-9000,"current":{"time":"2027-01-06T09:30"}}`)
	w.call("current", `{`+point+`}`).want("current.time", "2027-01-06T09:30:00-02:30", "timezone", "-02:30")
}
