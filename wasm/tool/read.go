package tool

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/holiday"
	"github.com/opencode-utilities/opencode-utilities/wasm/phrase"
	"github.com/opencode-utilities/opencode-utilities/wasm/workday"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

// A Reading says how to fill in what a date or time leaves open. The zero value
// uses the user's zone and default calendar.
type Reading struct {
	// Zone is the zone of a text that names none.
	Zone *time.Location
	// Calendar counts the days of "in 5 business days".
	Calendar *workday.Calendar
	// Upcoming reads "9am" or "5 January" as the next one, as suits a deadline.
	Upcoming bool
	// Past reads "Monday" or "March" as the latest one that has begun.
	Past bool
	// WholeDaypart reads "Tuesday afternoon" as a span rather than as 15:00.
	WholeDaypart bool
	// Now replaces the call's time as the moment that "tomorrow" counts from.
	Now time.Time
	// DayFirst settles 03/04/2027, which is refused if it is nil.
	DayFirst *bool
	// Strict refuses a text that a program would mean as a timestamp but a person
	// might not: 86400, or an offset that looks like a span, 2027-03-15 09:00-10:00.
	Strict bool
}

// Read reads the date, time or span in an input key, and records what it had
// to assume. An empty text means now. Every tool reads its dates through Read
// or one of the methods built on it, so all of them accept the same texts.
func (c *Call) Read(key, text string, how Reading) (When, error) {
	when, err := c.parse(text, how)
	c.assumeAt(key, when.Assumed)
	return when, fault.At(key, err)
}

// ReadPoint is [Call.Read] for a key that takes one day or one instant. It
// refuses a span rather than drop one of its ends.
func (c *Call) ReadPoint(key, text string, how Reading) (When, error) {
	when, err := c.Read(key, text, how)
	if err == nil && when.IsSpan() {
		err = fault.At(key, fault.Invalid("%s is a span, from %s to %s", fault.Quote(text), when.Start, when.End).
			Next("give one day or time, such as one of those"))
	}
	return when, err
}

// ReadTime reads one instant. A date means the start of that day. The result
// is in how.Zone, or else in the zone that the text names, or else the user's.
func (c *Call) ReadTime(key, text string, how Reading) (time.Time, error) {
	when, err := c.ReadPoint(key, text, how)
	if err != nil {
		return time.Time{}, err
	}
	return c.TimeOf(key, when, how.Zone)
}

// TimeOf is [When.In] for what was read from an input key. It says so if a date
// had to stand for an instant, since the writer may have meant the day's end.
func (c *Call) TimeOf(key string, when When, location *time.Location) (time.Time, error) {
	if !when.Start.HasTime {
		c.Assume(key + ": the start of that day")
	}
	t, err := when.In(location)
	return t, fault.At(key, err)
}

// ReadDate reads one day. An instant gives its date in how.Zone, or else in the
// place that the text names, or else in the user's zone.
func (c *Call) ReadDate(key, text string, how Reading) (datetime.Date, error) {
	when, err := c.ReadPoint(key, text, how)
	if fault.Is(err, datetime.Nonexistent) || fault.Is(err, datetime.Ambiguous) {
		if timestamp, unread := datetime.Parse(text, c.now()); unread == nil && timestamp.NeedsZone() {
			return timestamp.Date, nil // a clock change leaves the date in no doubt
		}
	}
	if err != nil {
		return 0, err
	}
	return c.DateOf(key, when.Start, how.Zone)
}

// DateOf returns the day of a point that was read from an input key, by the
// rule of [Call.ReadDate]. location may be nil.
func (c *Call) DateOf(key string, point phrase.Point, location *time.Location) (date datetime.Date, err error) {
	if !point.HasTime {
		return point.Date, nil
	}
	if location == nil && zone.IsFixed(point.Time.Location()) {
		location, err = c.UserZone()
		if err != nil {
			return 0, err
		}
	}
	t := point.Time.In(cmp.Or(location, point.Time.Location()))
	date = datetime.DateOf(t)
	if date != point.Date {
		c.Assume(key + ": that time falls on " + date.String() + " in " + t.Location().String())
	}
	return date, fault.At(key, datetime.Check(t))
}

// ReadDuration reads the signed duration in an input key.
func (c *Call) ReadDuration(key, text string) (datetime.Duration, error) {
	duration, err := datetime.ParseDuration(text)
	return duration, fault.At(key, err)
}

// unknownZone stands in for a user's zone that cannot be found, since the text
// may not need it. No written offset matches its one second.
var unknownZone = time.FixedZone("", 1)

func (c *Call) parse(text string, how Reading) (When, error) {
	var zoneErr error
	if how.Zone == nil {
		how.Zone, zoneErr = c.UserZone()
		if zoneErr != nil {
			how.Zone = unknownZone
		}
	}
	var aboutCalendar []string
	context := phrase.Context{
		Now: cmp.Or(how.Now, c.now()).In(how.Zone), Upcoming: how.Upcoming, Past: how.Past, DayFirst: how.DayFirst,
		WholeDaypart: how.WholeDaypart,
		AddBusinessDays: func(from datetime.Date, count int) (date datetime.Date, err error) {
			date, aboutCalendar, err = c.addBusinessDays(how.Calendar, from, count)
			return date, err
		},
		Holidays:   func() (*holiday.Calendar, error) { return c.holidays(how.Calendar) },
		FiscalYear: func() datetime.FiscalYear { return c.FiscalYear(how.Calendar) },
	}
	result, err := phrase.Parse(cmp.Or(text, "now"), context)
	if err != nil && !how.Strict {
		if timestamp, ok := asTimestamp(text, context.Now); ok {
			result, err = timestamp, nil
		}
	}
	if err != nil {
		return When{}, err
	}
	result.Assumed = slices.Concat(aboutCalendar, result.Assumed)
	if result.Location != unknownZone {
		return When{Result: result}, nil
	}
	if _, err := datetime.ParseDate(text); err != nil { // only a full date is the same in every zone
		return When{}, zoneErr
	}
	return When{Result: result, zoneErr: zoneErr}, nil
}

// asTimestamp reads what [Reading.Strict] refuses, and says how it did.
func asTimestamp(text string, now time.Time) (phrase.Result, bool) {
	// A shorter number is far more likely a day or a clock time than a moment in 1970.
	isShort := len(text) < len("86400") && !strings.HasPrefix(text, "-")
	timestamp, err := datetime.Parse(text, now)
	if err != nil || timestamp.NeedsZone() || isShort {
		return phrase.Result{}, false
	}
	t, err := timestamp.In(timestamp.Home(now.Location()))
	assumed := "a Unix time"
	if timestamp.Form == datetime.WithOffset {
		assumed = zone.FormatOffset(timestamp.Offset) + " is an offset from UTC"
	}
	start := phrase.Point{Date: datetime.DateOf(t), HasTime: true, Time: t}
	return phrase.Result{Start: start, Zoned: true, Location: t.Location(), Assumed: []string{assumed}}, err == nil
}

// holidays returns those of calendar, or of the default calendar if it is nil.
func (c *Call) holidays(calendar *workday.Calendar) (*holiday.Calendar, error) {
	if calendar != nil {
		return calendar.Holidays, nil
	}
	calendar, err := (workday.Spec{}).ResolveOrDefault(c.settings().Calendars)
	if err != nil {
		return nil, err
	}
	return calendar.Holidays, nil
}

// FiscalYear returns that of calendar, which may be nil, or else that of the
// default calendar: a user's books do not change with the place that is asked about.
func (c *Call) FiscalYear(calendar *workday.Calendar) datetime.FiscalYear {
	if calendar != nil && calendar.FiscalYear != (datetime.FiscalYear{}) {
		return calendar.FiscalYear
	}
	usual, err := (workday.Spec{}).ResolveOrDefault(c.settings().Calendars)
	if err != nil {
		return datetime.FiscalYear{} // valid options always resolve
	}
	return usual.FiscalYear
}

func (c *Call) addBusinessDays(calendar *workday.Calendar, from datetime.Date, count int) (date datetime.Date, assumed []string, err error) {
	if calendar == nil {
		calendar, err = (workday.Spec{}).ResolveOrDefault(c.settings().Calendars)
		if err != nil {
			return 0, nil, err
		}
		assumed = []string{"business days are Monday to Friday, with no holidays"}
		if calendar.Name != "" {
			assumed = []string{"business days are those of the calendar named " + calendar.Name}
		}
	}
	date, err = calendar.Add(from, count)
	if err != nil {
		return 0, nil, err
	}
	return date, append(calendar.Doubts(from, date), assumed...), nil
}
