package weather

import (
	"context"
	"net/url"
	"time"

	"github.com/opencode-utilities/opencode-utilities/native/internal/weather/meteo"
	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

const (
	maxHistoryDays = 366
	// settledAfter is the age, in days, by which the archive has stopped revising a day.
	settledAfter = 7
)

var historySpec = tool.Spec{
	Name: "weather_history",
	Description: "Past weather since 1940, up to 366 days, by day or month.\n" +
		"Both dates are included, and `from` alone may be one day or a span such as \"last week\". " +
		"`timezone` only says which date an instant in `from` or `to` falls on.",
}

type historyInput struct {
	locationInput
	From     string `json:"from" also:"number"`
	To       string `json:"to,omitempty" also:"number" arg:"true"`
	Timezone string `json:"timezone,omitempty"`
	By       string `json:"by,omitempty" enum:"day,month"`
}

type historyOutput struct {
	header
	Daily   *dailyWeather   `json:"daily,omitempty"`
	Monthly *monthlyWeather `json:"monthly,omitempty"`
	provenance
}

func history(ctx context.Context, c *weatherCall, input historyInput) (historyOutput, error) {
	from, to, err := input.dates(c.Call)
	if err != nil {
		return historyOutput{}, err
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
	found, err := c.fetchRows(ctx, input.locationInput, archive, fromDate(from, days))
	if err != nil {
		return historyOutput{}, err
	}
	weather := dayLabels(found.window)
	found.fill(&weather)
	found.Units.Sunshine = "s"
	output := historyOutput{header: found.header, Daily: &weather, provenance: found.provenance}
	if input.By == "month" {
		output.Daily, output.Monthly = nil, byMonth(weather)
	}
	return output, nil
}

func archiveRange(now time.Time) (first, last datetime.Date) {
	return datetime.NewDate(1940, time.January, 1), datetime.DateOf(now.UTC())
}

// dates returns the first and last day that the input asks for, both in the archive.
func (input historyInput) dates(call *tool.Call) (from, to datetime.Date, err error) {
	location, err := call.ReadZone("timezone", input.Timezone)
	if err != nil {
		return 0, 0, err
	}
	span, err := call.ReadRange(input.From, input.To, tool.Reading{Zone: location, Past: true})
	if err != nil {
		return 0, 0, err
	}
	from, err = call.DateOf("from", span.Start, location)
	if err != nil {
		return 0, 0, err
	}
	to, err = call.DateOf("to", span.Last(), location)
	if err != nil {
		return 0, 0, err
	}

	first, last := archiveRange(call.Now)
	outside := fault.Invalid("must be from %s to %s, the days in the archive", first, last).
		Next("use a date in that range, or weather_daily for later ones")
	switch {
	case from < first || from > last:
		return 0, 0, fault.At("from", outside)
	case to > last && input.To == "": // a period that is still running, such as "this month"
		call.Assume("from: up to " + last.String() + ", the last day in the archive")
		return from, last, nil
	case to > last:
		return 0, 0, fault.At("to", outside)
	}
	return from, to, nil
}
