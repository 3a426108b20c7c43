// Package phrase reads dates and times in plain English, such as "next Monday
// at 9:30" or "the last Friday of March". The whole text must be understood: a
// word left over, or a text with two likely meanings, is an error and never a guess.
package phrase

import (
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// maxTextBytes is in bytes, and several times the length of any real phrase.
const maxTextBytes = 300

// A Context is what a phrase is read against.
type Context struct {
	// Now's location is the zone of a text that names none.
	Now time.Time
	// DayFirst settles 03/04/2027, which is refused if it is nil.
	DayFirst *bool
	// Upcoming reads "9am", "Monday 9am" or "5 January" as the next one even if
	// the last has only just passed, as suits a deadline.
	Upcoming bool
	// AddBusinessDays returns the business day that is so many after a date, or
	// before it if the count is negative. If it is nil, such phrases are refused.
	AddBusinessDays func(datetime.Date, int) (datetime.Date, error)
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

func (p Point) before(other Point) bool {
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

// Parse reads a phrase, or any date-time that [datetime.Parse] reads.
func Parse(text string, context Context) (Result, error) {
	if text = strings.TrimSpace(text); len(text) > maxTextBytes {
		return Result{}, fault.Invalid("must be at most %d bytes long", maxTextBytes).Next("send the date or time alone")
	}
	if isMachineWritten(text) {
		if result, err := parseStamp(text, context); err == nil || result.Location != nil {
			return result, err
		}
	}
	p := newParser(text, context)
	result := p.phrase()
	switch {
	case p.misread && len(text) >= len("20060102"): // 15 is no Unix time here
		if result, err := parseStamp(text, context); err == nil || result.Location != nil {
			return result, err
		}
	case p.err == nil && result.End.HasTime && len(strings.Fields(text)) == 2:
		if stamp, err := datetime.Parse(text, context.Now); err == nil && stamp.Offset >= -12*3600 {
			p.fail(fault.Invalid("%s could end in an offset from UTC or be a span", fault.Quote(text)).
				Next(`put T between the date and the time for an offset, or "to" between the times for a span`))
		}
	}
	if p.err != nil {
		return Result{}, p.err
	}
	return result, nil
}

// isMachineWritten spots seconds, and the T and W of ISO 8601. Such a text is
// tried as a standard form first, since RFC 2822 gives PST a meaning of its own.
func isMachineWritten(text string) bool {
	has := func(at int, choices string) bool {
		return at < len(text) && strings.IndexByte(choices, text[at]) >= 0
	}
	if colon := strings.IndexByte(text, ':'); colon >= 0 && has(colon+len(":04"), ":") {
		return true
	}
	return has(0, "012") && (has(len("2006-01-02"), "Tt") || has(len("2006-"), "Ww"))
}

// parseStamp reads a standard form. Once the form is recognized, the result has
// a location even if there is an error.
func parseStamp(text string, context Context) (Result, error) {
	stamp, err := datetime.Parse(text, context.Now)
	if err != nil {
		return Result{}, err
	}
	result := Result{Start: Point{Date: stamp.Date}, Zoned: !stamp.NeedsZone(), Location: stamp.Home(context.Now.Location())}
	if stamp.Form != datetime.DateOnly {
		var t time.Time
		t, err = stamp.In(result.Location)
		result.Start = pointAt(t)
	}
	return result, err
}
