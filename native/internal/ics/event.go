package ics

import (
	"cmp"
	"context"
	"iter"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/recur"
)

const (
	secondsInDay = 24 * 3600
	// RFC 5545 advises one rule for an event.
	maxRules = 20
)

// An event is a component whose start and length have been read.
type event struct {
	*component
	// begins is in the zone that the event repeats in.
	begins time.Time
	// written is the start's clock time, which differs from begins if the clocks skip it.
	written   time.Time
	wholeDays bool
	length    length
}

// A length is an event's duration, in seconds. The wall part moves the local clock, as a day
// does, and the elapsed part is then added exactly.
type length struct{ wall, elapsed int64 }

// after returns the time that is l after t.
func (l length) after(t time.Time) time.Time {
	if l.wall != 0 {
		date, clock := datetime.Split(time.Unix(wallClock(t).Unix()+l.wall, 0).UTC())
		t = datetime.Resolve(date, clock, t.Location()).Compatible()
	}
	return time.Unix(t.Unix()+l.elapsed, 0).In(t.Location())
}

// wallClock returns the time in UTC that shows what t does.
func wallClock(t time.Time) time.Time {
	_, offset := t.Zone()
	return t.UTC().Add(time.Duration(offset) * time.Second)
}

// endOf returns the end of the occurrence that starts at start.
func (e *event) endOf(start time.Time) time.Time {
	if e.wholeDays {
		return (datetime.DateOf(start) + datetime.Date(e.length.wall/secondsInDay)).Start(start.Location())
	}
	if end := e.length.after(start); end.After(start) {
		return end
	}
	return start
}

// A reader turns a file's dates into instants.
type reader struct {
	*calendar
	// shown is the zone of the result, in which whole days begin and end.
	shown  *time.Location
	assume func(...string)
	// unknown holds the TZIDs that have been reported.
	unknown map[string]bool
}

// zone returns the zone for a TZID, or fallback if it is empty or unknown. It
// fails once there are too many unknown zones to tell the caller of.
func (r *reader) zone(tzid string, fallback *time.Location) (*time.Location, error) {
	const maxUnknown = 5
	if tzid == "" {
		return fallback, nil
	}
	location, err := r.zones.Load(tzid)
	if err == nil {
		return location, nil
	}
	if !r.unknown[tzid] {
		if len(r.unknown) == maxUnknown {
			return nil, err
		}
		r.unknown[tzid] = true
		r.assume("the file's unknown zone " + fault.Quote(tzid) + ": " + fallback.String())
	}
	return fallback, nil
}

// A moment is one value of a date property.
type moment struct {
	time.Time
	dateOnly bool
	// written is its date and clock time as they stand in the file.
	written time.Time
}

// moment reads one value of a property. floating is the zone of a time that names none.
func (r *reader) moment(property dates, value string, floating *time.Location) (moment, error) {
	parsed, err := recur.ParseTimestamp(property.name, value, nil)
	if err != nil {
		return moment{}, err
	}
	// Some programs write VALUE=DATE before a time of day, which counts unless it is midnight.
	if parsed.Form == datetime.DateOnly || property.dateOnly && parsed.Clock == 0 {
		return moment{parsed.Date.Start(r.shown), true, parsed.Date.UTC()}, nil
	}
	written := parsed.Date.UTC().Add(parsed.Clock)
	if !parsed.NeedsZone() {
		floating = time.UTC
	}
	location, err := r.zone(property.tzid, floating)
	if err != nil {
		return moment{}, err
	}
	if parsed.NeedsZone() {
		return moment{datetime.Resolve(parsed.Date, parsed.Clock, location).Compatible(), false, written}, nil
	}
	t := written.Add(-time.Duration(parsed.Offset) * time.Second).In(location)
	return moment{t, false, wallClock(t)}, nil
}

func (r *reader) event(c *component) (*event, error) {
	start := c.start
	if start.value == "" {
		start = c.replaces // a cancellation need not repeat its start
	}
	switch {
	case c.unreadable != "":
		return nil, fault.Invalid("its %s is malformed", c.unreadable)
	case len(c.rrules)+len(c.exrules) > maxRules:
		return nil, fault.Invalid("it has over %d rules", maxRules)
	case start.value == "":
		return nil, fault.Invalid("it has no DTSTART")
	}
	floating := r.shown
	if home, err := r.zones.Load(c.tzid); err == nil {
		floating = home
	}
	begins, err := r.moment(start, start.value, floating)
	if err != nil {
		return nil, err
	}
	e := &event{component: c, begins: begins.Time, written: begins.written, wholeDays: begins.dateOnly}
	switch {
	case c.end.value != "":
		err = r.readEnd(e, begins)
	case c.duration != "":
		e.length, err = readDuration(c.duration)
		e.wholeDays = e.wholeDays && e.length.elapsed == 0
	}
	if e.length.wall < 0 || e.length.elapsed < 0 { // the ends are the wrong way round
		e.begins = e.length.after(e.begins)
		e.written, e.length = wallClock(e.begins), length{-e.length.wall, -e.length.elapsed}
	}
	if e.wholeDays {
		e.length.wall = max(e.length.wall, secondsInDay)
	}
	return e, err
}

func (r *reader) readEnd(e *event, begins moment) error {
	ends, err := r.moment(e.end, e.end.value, begins.Location())
	if err != nil {
		return err
	}
	// Outlook may write an all-day event as two midnights in its author's zone.
	if (e.allDay || begins.dateOnly) && isMidnight(begins.written) && isMidnight(ends.written) {
		e.begins, e.wholeDays = datetime.DateOf(begins.written).Start(r.shown), true
		e.length = length{wall: ends.written.Unix() - begins.written.Unix()}
		return nil
	}
	e.wholeDays = false
	// A night shift from 22:00 to 06:00 keeps those times when the clocks change.
	if ends.Location() == begins.Location() {
		e.length = length{wall: ends.written.Unix() - begins.written.Unix()}
	} else {
		e.length = length{elapsed: ends.Unix() - begins.Unix()}
	}
	return nil
}

func isMidnight(t time.Time) bool {
	_, clock := datetime.Split(t)
	return clock == 0
}

func readDuration(text string) (length, error) {
	duration, err := datetime.ParseDuration(text)
	if err != nil || duration.Years != 0 || duration.Months != 0 {
		return length{}, fault.Invalid("DURATION must be one such as PT1H30M, not %s", fault.Quote(text))
	}
	return length{int64(7*duration.Weeks+duration.Days) * secondsInDay, duration.Seconds}, nil
}

// dateMeant returns the day that a date-time stands for in an all-day series.
// Exporters write the first or last second of that day, often converted to UTC.
func (r *reader) dateMeant(m moment, c *component) datetime.Date {
	if m.Location() == time.UTC && !m.dateOnly {
		const maxTried = 5
		for _, tzid := range append([]string{c.tzid}, r.tzids[:min(len(r.tzids), maxTried)]...) {
			location, _ := r.zones.Load(tzid)
			if t := m.In(cmp.Or(location, r.shown)); isMidnight(t) || isMidnight(t.Add(time.Second)) {
				return datetime.DateOf(t)
			}
		}
	}
	return datetime.DateOf(m.written)
}

// eachValue yields each date or period in some properties, until ctx ends.
func eachValue(ctx context.Context, properties []dates) iter.Seq2[dates, string] {
	return func(yield func(dates, string) bool) {
		for _, property := range properties {
			for value := range strings.FieldsFuncSeq(property.value, func(r rune) bool { return r == ',' || r == ' ' }) {
				if ctx.Err() != nil || !yield(property, value) {
					return
				}
			}
		}
	}
}
