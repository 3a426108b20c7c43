// Package phrase reads dates and times in plain English, such as "next Monday
// at 9:30" or "the last Friday of March". The whole text must be understood: a
// word left over, or a text with two likely meanings, is an error and never a guess.
package phrase

import (
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/holiday"
)

// maxTextBytes is in bytes, and several times the length of any real phrase.
const maxTextBytes = 300

// A Context is what a phrase is read against.
type Context struct {
	// Now is the moment that "tomorrow" counts from, and its location is the zone
	// of a text that names none. If it is zero, the system's clock and zone apply.
	Now time.Time
	// DayFirst settles 03/04/2027, which is refused if it is nil.
	DayFirst *bool
	// Upcoming reads "9am", "Monday 9am" or "5 January" as the next one even if
	// the last has only just passed, as suits a deadline. It also keeps a log's
	// "Jan 5 09:01:15" from being read as the last one.
	Upcoming bool
	// Past reads "Monday", "March" or "Christmas" as the latest one that has
	// begun, as suits a question about history. It overrides Upcoming.
	Past bool
	// WholeDaypart reads "Tuesday afternoon" as the span from 12:00 to 18:00, as
	// suits a search or a forecast. Otherwise it is one time, 15:00.
	WholeDaypart bool
	// AddBusinessDays returns the business day that is so many after a date, or
	// before it if the count is negative. If it is nil, such phrases are refused.
	AddBusinessDays func(datetime.Date, int) (datetime.Date, error)
	// Holidays returns the calendar of the reader's country. It says when
	// Thanksgiving or Labour Day is, and adds that country's own holidays to the
	// names that are known. If it is nil or returns nil, the United States' dates apply.
	Holidays func() (*holiday.Calendar, error)
	// FiscalYear returns the reader's fiscal year, to which "Q3", "H1" and "the
	// quarter" then belong. If it is nil or returns the zero value, those are parts
	// of the calendar year, and "FY27" is refused.
	FiscalYear func() datetime.FiscalYear
}

// A Point is a date, with an instant if the text fixed one.
type Point struct {
	Date    datetime.Date
	HasTime bool
	Time    time.Time
}

// String writes a date, or an RFC 3339 date-time.
func (p Point) String() string {
	if p.HasTime {
		return datetime.Format(p.Time)
	}
	return p.Date.String()
}

// Before reports whether p is earlier than other. Unless both have a time, it compares their dates.
func (p Point) Before(other Point) bool {
	if p.HasTime && other.HasTime {
		return p.Time.Before(other.Time)
	}
	return p.Date < other.Date
}

func pointAt(t time.Time) Point { return Point{datetime.DateOf(t), true, t} }

// A Result is what a phrase means.
type Result struct {
	Start Point
	// End closes a span such as "next week" or "9am to 5pm", and is included in
	// it if it is a date. Its Date is zero unless the text is a span.
	End Point
	// Zoned reports whether the text named a zone or an offset.
	Zoned bool
	// Location is that zone, or else the context's.
	Location *time.Location
	// Assumed says, in short clauses, what the text left open and how it was filled in.
	Assumed []string
}

// Parse reads a phrase, a timestamp as logs and programs print it, or any
// date-time that [datetime.Parse] reads. Two things that datetime.Parse reads
// are refused as ambiguous: a number of under eight characters without an @
// before it, and "2027-01-15 09:00-10:00", which may be an offset or a span.
func Parse(text string, context Context) (Result, error) {
	text = strings.TrimSpace(text)
	if len(text) > maxTextBytes {
		return Result{}, fault.Invalid("must be at most %d bytes long", maxTextBytes).Next("send the date or time alone")
	}
	if context.Now.IsZero() {
		context.Now = time.Now()
	}
	context.Upcoming = context.Upcoming && !context.Past
	const maxLayers = 10 // {"time": "…"}, has four
	var notes []string
	for layer := 0; ; layer++ {
		timestamp, age := cutAge(text)
		result, err := parseBare(timestamp, context)
		if err == nil {
			result.Assumed = append(result.Assumed, withNote(notes, age)...)
			return result, nil
		}
		inner, note, ok := unwrap(text, context)
		if !ok || inner == "" || layer == maxLayers {
			return Result{}, err
		}
		text, notes = inner, withNote(notes, note)
	}
}

func withNote(notes []string, note string) []string {
	if note == "" {
		return notes
	}
	return append(notes, note)
}

// parseBare reads a text that has nothing around it.
func parseBare(text string, context Context) (Result, error) {
	if result, ok := parseTimestamp(text, context); ok {
		return result, nil
	}
	p := newParser(text, context)
	result := p.phrase()
	if p.err == nil {
		if err := checkNotOffset(text, result, context); err != nil {
			return Result{}, err
		}
		if context.WholeDaypart {
			result = p.vague.widen(result)
		}
		return result, nil
	}
	if isNumber(text) && len(text) < len("20060102") && text != "0" {
		return Result{}, fault.Invalid("%s could be a day, a time or a Unix time", fault.Quote(text)).
			Next(`write it like "the 15th" or 15:30, or put @ before a Unix time`)
	}
	// The grammar does not know every standard form, such as a ULID or 2027-074.
	parsed, err := datetime.Parse(text, context.Now)
	switch {
	case err == nil:
		return fromTimestamp(text, parsed, context)
	case p.misread && (fault.Is(err, datetime.OutOfRange) || isUUID(text)):
		return Result{}, err
	}
	return withOwnHolidays(p)
}

// withOwnHolidays reads a text again, now with the names of the reader's own
// holidays. Those are costly to list, so they are left out of the first attempt.
func withOwnHolidays(failed *parser) (Result, error) {
	calendar := failed.ownCalendar()
	if calendar == nil {
		return Result{}, failed.err
	}
	p := newParser(failed.text, failed.Context)
	p.ownHolidays = holidayNames(calendar, p.Now.Year())
	result := p.phrase()
	if p.err != nil {
		return Result{}, p.err
	}
	return result, nil
}

// checkNotOffset refuses "2027-01-15 09:00-10:00", which is a standard form too.
func checkNotOffset(text string, result Result, context Context) error {
	if !result.End.HasTime || len(strings.Fields(text)) != 2 || strings.Count(text, ":") > 3 {
		return nil
	}
	if parsed, err := datetime.Parse(text, context.Now); err == nil && parsed.Offset >= -12*3600 {
		return fault.Invalid("%s could end in an offset from UTC or be a span", fault.Quote(text)).
			Next(`put T between the date and the time for an offset, or "to" between the times for a span`)
	}
	return nil
}
