package weather

import (
	"cmp"
	"context"
	"net/url"
	"time"

	"github.com/opencode-utilities/opencode-utilities/native/internal/weather/meteo"
	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

const (
	maxHistoryDays = 366
	// settledAfter is the age, in days, by which the archive has stopped revising a day.
	settledAfter = 7
)

var historySpec = tool.Spec{
	Name: "weather_history",
	Description: "Past daily weather since 1940, up to 366 days, as columns.\n" +
		"Both dates are included. `timezone` only says which date an instant in `from` or `to` falls on.",
}

type historyInput struct {
	locationInput
	From     string `json:"from" also:"number"`
	To       string `json:"to" also:"number"`
	Timezone string `json:"timezone,omitempty"`
}

type historyOutput struct {
	header
	Daily dailyWeather `json:"daily"`
	provenance
}

func history(ctx context.Context, c *weatherCall, input historyInput) (historyOutput, error) {
	var location *time.Location
	if input.Timezone != "" {
		var err error
		if location, err = zone.Load(input.Timezone); err != nil {
			return historyOutput{}, fault.At("timezone", err)
		}
	}
	from, err := archiveDate(c.Call, input.From, location)
	if err != nil {
		return historyOutput{}, fault.At("from", err)
	}
	to, err := archiveDate(c.Call, input.To, location)
	if err != nil {
		return historyOutput{}, fault.At("to", err)
	}
	days := int(to-from) + 1
	switch {
	case days < 1:
		return historyOutput{}, fault.At("to", fault.Invalid("must not be before from"))
	case days > maxHistoryDays:
		return historyOutput{}, fault.At("to", fault.Invalid("makes %d days, over the limit of %d", days, maxHistoryDays).
			Next("ask for a year at a time"))
	}

	// The service cuts days at today's UTC offset. Where the offset was another, an
	// hour of the first or last day lies in the neighbouring day, so fetch that too.
	first, last := archiveRange(c.Now)
	first, last = max(first, from-1), min(last, to+1)
	variables := variablesOf[dailyWeather]("sunrise", "sunset")
	archive := request{api: meteo.Archive, days: int(last-first) + 1, keepDays: 30, query: url.Values{
		"daily": variables, "hourly": meteo.HourlySources(variables), "start_date": {first.String()}, "end_date": {last.String()},
	}}
	// Recent days are still being revised, so they expire as soon as a forecast does.
	archive.freshFor = max(forecastTTL, min(30*day, c.Now.Sub((to+settledAfter).UTC())))
	found, err := c.fetchRows(ctx, input.locationInput, archive, rowRange{days, func(r *meteo.Report, _ time.Time) (*meteo.Table, int) {
		return &r.Daily, rowOf(r, from)
	}})
	if err != nil {
		return historyOutput{}, err
	}
	weather := dayLabels(found.window)
	found.fill(&weather)
	found.Units.Sunshine = "s"
	return historyOutput{found.header, weather, found.provenance}, nil
}

func archiveRange(now time.Time) (first, last datetime.Date) {
	return datetime.NewDate(1940, time.January, 1), datetime.DateOf(now.UTC())
}

// archiveDate reads a date that the archive holds. location may be nil.
func archiveDate(call *tool.Call, text string, location *time.Location) (datetime.Date, error) {
	stamp, err := datetime.Parse(text, call.Now)
	if err != nil {
		return 0, err
	}
	date := stamp.Date
	if !stamp.NeedsZone() {
		if location = cmp.Or(location, stamp.Zone); location == nil {
			if location, err = zone.User(call.Options.Timezone, call.SystemZone); err != nil {
				return 0, err
			}
		}
		if date, err = stamp.DateIn(location); err != nil {
			return 0, err
		}
	}
	first, last := archiveRange(call.Now)
	if date < first || date > last {
		return 0, fault.Invalid("must be from %s to %s, the days in the archive", first, last).
			Next("use a date in that range, or weather_daily for later ones")
	}
	return date, nil
}
