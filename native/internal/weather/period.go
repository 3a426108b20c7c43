package weather

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/opencode-utilities/opencode-utilities/native/internal/weather/meteo"
	"github.com/opencode-utilities/opencode-utilities/native/internal/weather/place"
	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

// periodInput holds the keys that say which part of a forecast is wanted. They
// are read on the place's clock.
type periodInput struct {
	Date string `json:"date,omitempty" max:"200" doc:"Saturday, tomorrow 5-7pm"`
	From string `json:"from,omitempty" max:"200"`
	To   string `json:"to,omitempty" max:"200"`
}

// A period is a periodInput once it has been read.
type period struct {
	// key is the input key that gave the start.
	key string
	// start and end are on the place's clock, and both are included.
	start, end time.Time
	// open means that only a start was given, so a number of rows decides the end.
	open bool
}

// read takes a day in the key date as that whole day, unless counted says that
// a number of rows was given too.
func (input periodInput) read(call *tool.Call, location *time.Location, counted bool) (p period, err error) {
	how := tool.Reading{Zone: location, Upcoming: true, WholeDaypart: true}
	var when tool.When
	switch {
	case input.Date == "":
		p.key = "from"
		when, err = call.ReadRange(input.From, input.To, how)
	case input.From != "" || input.To != "":
		return p, fault.Invalid("date cannot go with from or to").Next(`give date alone, such as "tomorrow 5-7pm", or from and to`)
	default:
		p.key = "date"
		when, err = call.Read(p.key, input.Date, how)
	}
	if err != nil {
		return p, err
	}
	p.start, p.end, err = when.Bounds(location)
	if err != nil {
		return p, fault.At(p.key, err)
	}
	if p.end.Before(p.start) {
		return p, fault.At(p.key, fault.Invalid("the period ends before it starts"))
	}
	if !when.Last().HasTime {
		p.end = p.end.Add(-time.Second) // the next day's midnight is not part of it
	}
	p.open = !when.IsSpan() && (input.Date == "" || counted)
	if counted && !p.open {
		call.Assume(p.key + ": its own end is used, not the number of rows")
	}
	return p, nil
}

// clip cuts a period to the days that a forecast can cover, or refuses one that is outside them.
func (p period) clip(call *tool.Call) (period, error) {
	location := p.start.Location()
	today := datetime.DateOf(call.Now.In(location))
	lastDay := today + maxDays - 1
	switch {
	case datetime.DateOf(p.start) > lastDay:
		return p, fault.At(p.key, fault.Invalid("%s is past the forecast, which ends on %s", datetime.DateOf(p.start), lastDay).
			Next("ask again nearer the time, or see weather_history for that date in other years"))
	case datetime.DateOf(p.end) < today:
		return p, fault.At(p.key, fault.Invalid("%s is in the past", datetime.DateOf(p.start)).Next("use weather_history"))
	case datetime.DateOf(p.start) < today:
		p.start = today.Start(location)
		call.Assume(p.key + ": from today, since weather_history has the earlier days")
	}
	return p, nil
}

// A planner chooses the forecast to fetch, and its rows, for a period.
type planner func(p period) (request, rowRange)

// fetchPeriod is fetchRows for the part of a forecast that input names.
func (c *weatherCall) fetchPeriod(ctx context.Context, where locationInput, input periodInput, counted bool, plan planner) (placeRows, error) {
	// A text that cannot be read is refused before anything is asked or fetched.
	if _, err := input.read(c.Trial(), time.UTC, counted); err != nil {
		return placeRows{}, err
	}
	places, err := c.locate(ctx, where, meteo.Forecast)
	if err != nil {
		return placeRows{}, err
	}
	location, err := c.zoneAt(ctx, places)
	if err != nil {
		return placeRows{}, err
	}
	p, err := input.read(c.Call, location, counted)
	if err == nil {
		p, err = p.clip(c.Call)
	}
	if err != nil {
		return placeRows{}, err
	}
	req, rows := plan(p)
	return c.rowsAt(ctx, places, where.Units, req, rows)
}

// zoneAt returns the first place's zone. For coordinates only a forecast names
// it, and that forecast usually holds the wanted rows as well.
func (c *weatherCall) zoneAt(ctx context.Context, places place.Result) (*time.Location, error) {
	if location, err := zone.Load(places.Matches[0].Timezone); err == nil {
		return location, nil
	}
	found, err := c.rowsAt(ctx, places, "", sharedForecast(), latest())
	return found.zone, err
}

// fetchDays returns the daily rows that input asks for.
func (c *weatherCall) fetchDays(ctx context.Context, input daysInput) (placeRows, error) {
	days := cmp.Or(input.Days, defaultDays)
	if input.periodInput == (periodInput{}) {
		return c.fetchRows(ctx, input.locationInput, dailyRequest(days), fromToday(days))
	}
	return c.fetchPeriod(ctx, input.locationInput, input.periodInput, input.Days > 0, func(p period) (request, rowRange) {
		first, today := datetime.DateOf(p.start), datetime.DateOf(c.Now.In(p.start.Location()))
		if !p.open {
			days = int(datetime.DateOf(p.end)-first) + 1
		}
		return dailyRequest(int(first-today) + days), fromDate(first, days)
	})
}

// fetchHours returns the hourly rows that input asks for.
func (c *weatherCall) fetchHours(ctx context.Context, input hourlyInput) (placeRows, error) {
	hours := cmp.Or(input.Hours, defaultHours)
	if input.periodInput == (periodInput{}) {
		return c.fetchRows(ctx, input.locationInput, hourlyRequest(hours), fromThisHour(hours))
	}
	return c.fetchPeriod(ctx, input.locationInput, input.periodInput, input.Hours > 0, func(p period) (request, rowRange) {
		start := startOfHour(p.start)
		if !p.open {
			hours = int(p.end.Sub(start)/time.Hour) + 1
		}
		hoursAhead := int(math.Ceil(start.Sub(c.Now).Hours())) + hours
		if hoursAhead > sharedHours && start.Before(c.Now) { // the long forecast has none of today's past hours
			return hourlyRequest(hoursAhead), fromThisHour(hoursAhead)
		}
		return hourlyRequest(hoursAhead), fromHour(start, hours)
	})
}

// startOfHour works on the local clock, whose hours are not UTC's in zones such as +05:30.
func startOfHour(t time.Time) time.Time {
	return t.Add(-time.Duration(t.Minute())*time.Minute - time.Duration(t.Second())*time.Second).Truncate(time.Second)
}
