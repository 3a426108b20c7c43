package weather

import (
	"context"

	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

var demandSignalSpec = tool.Spec{
	Name: "weather_demand_signal",
	Description: "Daily forecast as flags (wet, hot, windy…) for planning demand.\n" +
		"A flag with no reading is null. `thresholds` replaces a flag's limit, in the call's `units`.",
}

type signalInput struct {
	daysInput
	Thresholds thresholds `json:"thresholds,omitzero" doc:"in units"`
}

// thresholds are the readings at which the flags of the same names are raised.
type thresholds struct {
	RainLikely *float64 `json:"rain_likely,omitempty"`
	WetDay     *float64 `json:"wet_day,omitempty"`
	HeavyRain  *float64 `json:"heavy_rain,omitempty"`
	WarmDay    *float64 `json:"warm_day,omitempty"`
	HotDay     *float64 `json:"hot_day,omitempty"`
	ColdDay    *float64 `json:"cold_day,omitempty"`
	WindyDay   *float64 `json:"windy_day,omitempty"`
	SunnyDay   *float64 `json:"sunny_day,omitempty"`
	HighUV     *float64 `json:"high_uv,omitempty"`
}

type signalOutput struct {
	header
	Days []signalDay `json:"days"`
	provenance
}

// A signalDay is one day's readings and flags. Its keys name their units, so
// imperial readings are added under keys of their own.
type signalDay struct {
	Date                     string   `json:"date"`
	Weekday                  string   `json:"weekday"`
	Condition                *string  `json:"condition"`
	WeatherCode              *float64 `json:"weather_code"`
	TemperatureMax           *float64 `json:"temp_max_c"`
	TemperatureMin           *float64 `json:"temp_min_c"`
	ApparentTemperatureMax   *float64 `json:"apparent_temp_max_c"`
	ApparentTemperatureMin   *float64 `json:"apparent_temp_min_c"`
	Precipitation            *float64 `json:"precipitation_mm"`
	PrecipitationProbability *float64 `json:"precip_probability_max_pct"`
	PrecipitationHours       *float64 `json:"precipitation_hours"`
	WindSpeedMax             *float64 `json:"wind_speed_max_kmh"`
	WindGustsMax             *float64 `json:"wind_gust_max_kmh"`
	SunshineHours            *float64 `json:"sunshine_hours"`
	UVIndexMax               *float64 `json:"uv_index_max"`
	*imperialDay
	Flags flags `json:"flags"`
}

type imperialDay struct {
	TemperatureMaxF         *float64 `json:"temp_max_f"`
	TemperatureMinF         *float64 `json:"temp_min_f"`
	ApparentTemperatureMaxF *float64 `json:"apparent_temp_max_f"`
	ApparentTemperatureMinF *float64 `json:"apparent_temp_min_f"`
	PrecipitationInches     *float64 `json:"precipitation_in"`
	WindSpeedMaxMPH         *float64 `json:"wind_speed_max_mph"`
	WindGustsMaxMPH         *float64 `json:"wind_gust_max_mph"`
}

type flags struct {
	RainLikely *bool `json:"rain_likely"`
	WetDay     *bool `json:"wet_day"`
	HeavyRain  *bool `json:"heavy_rain"`
	WarmDay    *bool `json:"warm_day"`
	HotDay     *bool `json:"hot_day"`
	ColdDay    *bool `json:"cold_day"`
	WindyDay   *bool `json:"windy_day"`
	SunnyDay   *bool `json:"sunny_day"`
	HighUV     *bool `json:"high_uv"`
}

func demandSignal(ctx context.Context, c *weatherCall, input signalInput) (signalOutput, error) {
	found, err := c.fetchDays(ctx, input.daysInput)
	if err != nil {
		return signalOutput{}, err
	}
	metricRows := found.window
	metricRows.units = metric
	var inMetric, inCallUnits dailyForecast
	metricRows.fill(&inMetric)
	found.fill(&inCallUnits)

	dates, weekdays := found.dates()
	days := make([]signalDay, found.count)
	for row := range days {
		days[row] = inMetric.signalDay(row)
		days[row].Date, days[row].Weekday = dates[row], weekdays[row]
		days[row].Flags = input.Thresholds.flagsFor(days[row], inCallUnits.signalDay(row))
		if found.units == imperial {
			days[row].imperialDay = inCallUnits.imperialDay(row)
		}
	}
	return signalOutput{found.header, days, found.provenance}, nil
}

func (d *dailyForecast) signalDay(row int) signalDay {
	return signalDay{
		Condition: condition(d.WeatherCode[row]), WeatherCode: d.WeatherCode[row],
		TemperatureMax: d.TemperatureMax[row], TemperatureMin: d.TemperatureMin[row],
		ApparentTemperatureMax: d.ApparentTemperatureMax[row], ApparentTemperatureMin: d.ApparentTemperatureMin[row],
		Precipitation: d.PrecipitationSum[row], PrecipitationHours: d.PrecipitationHours[row],
		PrecipitationProbability: d.PrecipitationProbabilityMax[row],
		WindSpeedMax:             d.WindSpeedMax[row], WindGustsMax: d.WindGustsMax[row],
		SunshineHours: convert(d.SunshineDuration[row:row+1], "s", "h")[0], UVIndexMax: d.UVIndexMax[row],
	}
}

func (d *dailyForecast) imperialDay(row int) *imperialDay {
	return &imperialDay{
		TemperatureMaxF: d.TemperatureMax[row], TemperatureMinF: d.TemperatureMin[row],
		ApparentTemperatureMaxF: d.ApparentTemperatureMax[row], ApparentTemperatureMinF: d.ApparentTemperatureMin[row],
		PrecipitationInches: d.PrecipitationSum[row], WindSpeedMaxMPH: d.WindSpeedMax[row], WindGustsMaxMPH: d.WindGustsMax[row],
	}
}

// flagsFor sets a day's flags. A default limit is compared with the metric reading,
// so that flags do not depend on units, and the user's with the reading in
// the call's units, so that a flag agrees with the number beside it.
func (t thresholds) flagsFor(inMetric, inCallUnits signalDay) flags {
	atLeast := func(value, limit float64) bool { return value >= limit }
	atMost := func(value, limit float64) bool { return value <= limit }
	flag := func(inMetric, inCallUnits *float64, reaches func(value, limit float64) bool, defaultLimit float64, userLimit *float64) *bool {
		switch {
		case inMetric == nil:
			return nil
		case userLimit == nil:
			return new(reaches(*inMetric, defaultLimit))
		}
		return new(reaches(*inCallUnits, *userLimit))
	}
	return flags{
		RainLikely: flag(inMetric.PrecipitationProbability, inCallUnits.PrecipitationProbability, atLeast, 50, t.RainLikely),
		WetDay:     flag(inMetric.Precipitation, inCallUnits.Precipitation, atLeast, 1, t.WetDay),
		HeavyRain:  flag(inMetric.Precipitation, inCallUnits.Precipitation, atLeast, 5, t.HeavyRain),
		WarmDay:    flag(inMetric.TemperatureMax, inCallUnits.TemperatureMax, atLeast, 20, t.WarmDay),
		HotDay:     flag(inMetric.TemperatureMax, inCallUnits.TemperatureMax, atLeast, 25, t.HotDay),
		ColdDay:    flag(inMetric.TemperatureMin, inCallUnits.TemperatureMin, atMost, 5, t.ColdDay),
		WindyDay:   flag(inMetric.WindGustsMax, inCallUnits.WindGustsMax, atLeast, 40, t.WindyDay),
		SunnyDay:   flag(inMetric.SunshineHours, inCallUnits.SunshineHours, atLeast, 6, t.SunnyDay),
		HighUV:     flag(inMetric.UVIndexMax, inCallUnits.UVIndexMax, atLeast, 6, t.HighUV),
	}
}
