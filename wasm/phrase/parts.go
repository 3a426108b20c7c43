package phrase

import (
	"time"
)

// maxShifts bounds the work, since each may count thousands of business days.
const maxShifts = 3

// parts are what the words for one point in time have said, in any order.
type parts struct {
	days []finder // which must agree

	weekday    time.Weekday
	hasWeekday bool

	clock    clock
	hasClock bool
	daypart  *daypart
	// now is set by "now" and "this time", which give the time of day.
	now bool

	shifts []shift

	zone     *time.Location
	zoneName string
}

func (t *parts) hasDay() bool { return t.days != nil || t.hasWeekday }

func (t *parts) hasTime() bool { return t.hasClock || t.daypart != nil || t.now }

func (t *parts) isEmpty() bool { return !t.hasDay() && !t.hasTime() && t.shifts == nil }

// parts reads as many parts as are next, with the small words between them.
// closing is set for the end of a span.
func (p *parser) parts(closing bool) (t parts) {
	for p.at < len(p.tokens) && p.err == nil {
		start := p.at
		p.take(",", ";")
		p.take("due", "starting", "for")
		timed := p.take("at", "@", "by", "around")
		timed = p.take("about", "around", "exactly") || timed
		if !p.part(&t, timed || closing && t.isEmpty()) {
			p.at = start
			break
		}
	}
	return t
}

// part reads one part into t, unless t has one of its kind. If timed is set, a
// number alone is an hour.
func (p *parser) part(t *parts, timed bool) bool {
	start := p.at
	if p.take("now", "immediately", "right now", "just now") || p.sameTime(t) {
		t.now = true
		return !t.hasClock && t.daypart == nil
	}
	if timed && p.timePart(t, !p.startsDate()) {
		return true
	}
	if p.dayPart(t) || p.timePart(t, p.hourFollows(t)) {
		return true
	}
	// A dash that comes after a time starts the other end of a span.
	if (p.peek(0) != "-" || !t.hasClock) && len(t.shifts) < maxShifts {
		if moved, ok := p.shift(); ok {
			t.shifts = append(t.shifts, moved)
			return true
		}
	}
	if t.zone == nil {
		if t.zone, t.zoneName = p.zone(); t.zone != nil {
			return true
		}
	}
	// A date and its time may be joined by a dash, "from" or the T of ISO 8601.
	if t.hasDay() && !t.hasTime() && ((p.take("t") || !p.touches() && p.take("-")) && p.timePart(t, false) || p.take("from", "between") && p.timePart(t, true)) {
		return true
	}
	p.at = start
	return t.hasClock && p.take("sharp", "ish") || p.take("local time", "my time")
}

// sameTime reads "this time", and the "next week" of "this time next week" as a shift.
func (p *parser) sameTime(t *parts) bool {
	if !p.take("this time", "same time", "the same time") {
		return false
	}
	start := p.at
	steps, _ := p.direction()
	if duration, ok := p.one("week", "month", "year"); ok && steps != 0 {
		t.shifts = append(t.shifts, shift{duration: duration, fromNow: true}.toward(steps < 0))
	} else {
		p.at = start
	}
	return true
}

// startsDate reports whether a date is next, as in "by 15 January". At 2030 is a time.
func (p *parser) startsDate() bool {
	start := p.at
	found := p.numericDate() != nil || p.monthDate() != nil || p.dayOfMonth() != nil ||
		p.peek(-1) != "at" && p.numberedPeriod() != nil
	p.at = start
	return found
}

// hourFollows reports whether a number alone would be an hour: in "tomorrow 9",
// "9 tonight" and "9-5", but not in "15 Jan 20".
func (p *parser) hourFollows(t *parts) bool {
	if t.daypart != nil || p.peek(-1) == "tomorrow" || p.peek(-1) == "today" {
		return true
	}
	start := p.at
	_, ok, _ := p.writtenClock()
	ok = ok && (p.spanSeparator() || p.take("and", "today", "tomorrow") || p.daypartWords(&parts{}))
	p.at = start
	return ok
}

func (p *parser) timePart(t *parts, bare bool) bool {
	if t.now || (bare || p.peek(1) == "h" || p.peek(1) == "hours" || p.peek(1) == "hrs") && p.startsShift() {
		return false
	}
	if !t.hasClock {
		if t.clock, t.hasClock = p.clock(bare); t.hasClock {
			return true
		}
	}
	return t.daypart == nil && p.daypartWords(t)
}

// startsShift tells "2h30 ago" and "3 days before" from an hour.
func (p *parser) startsShift() bool {
	start := p.at
	found := p.quantity(&shift{}) && p.take("ago", "before", "after", "from", "later", "earlier")
	p.at = start
	return found
}

// daypartWords reads "morning", "in the evening", "this afternoon", "tonight" or "last night".
func (p *parser) daypartWords(t *parts) bool {
	start := p.at
	switch {
	case len(t.days) == 2:
	case p.take("tonight", "tonite"):
		t.daypart, t.days = &dayparts[len(dayparts)-1], append(t.days, daysFromToday(0))
	case p.peek(1) == "night" && p.take("last"):
		t.daypart, t.days = p.daypart(), append(t.days, daysFromToday(-1))
	case p.take("this"):
		if t.daypart = p.daypart(); t.daypart != nil {
			t.days = append(t.days, daysFromToday(0))
		}
	default:
		p.take("in the", "at")
		t.daypart = p.daypart()
	}
	if t.daypart == nil {
		p.at = start
	}
	return t.daypart != nil
}

func (p *parser) dayPart(t *parts) bool {
	start := p.at
	if _, isClock := p.namedClock(); isClock { // "end of day" is no edge of a period
		p.at = start
		return false
	}
	_ = p.take("on", "in", "during", "over") || t.hasWeekday && p.take("of")
	found := p.days()
	if found == nil {
		if p.peek(-1) == "in" && p.at > start {
			p.at = start
		}
		found = p.weekdayShift()
	}
	if found != nil && len(t.days) < 2 {
		t.days = append(t.days, found)
		return true
	}
	if found == nil && !t.hasWeekday {
		if t.weekday, t.hasWeekday = p.weekday(); t.hasWeekday {
			return true
		}
	}
	p.at = start
	return false
}
