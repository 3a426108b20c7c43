package phrase

import (
	"slices"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// resolve gives the meaning of parts as a first and, for a period, a last point.
// now is in the zone that applies.
func (p *parser) resolve(written *parts, now time.Time, s search) (start, end Point) {
	t := *written
	days, placed := p.daysAtShift(&t, s)
	if placed {
		t.shifts = nil
	} else {
		days = p.findDays(&t, s)
	}
	if t.stage != wholePeriod && t.daypart == nil {
		today := datetime.DateOf(now)
		switch {
		case t.shifts != nil && t.stage >= earlier, t.now:
			p.failToRead()
		case days.first != days.last:
			days = p.narrow(days, t.stage, today)
		case t.hasClock && t.stage >= earlier:
		case days.first == today && t.stage >= earlier:
			return p.restOfToday(t.stage, now)
		case t.stage == early || t.stage == earlier:
			t.daypart = &morning
		case t.stage == mid:
			t.daypart, t.stage = &lunchHour, wholePeriod
		default:
			t.daypart = &evening
		}
	}
	if t.shifts == nil && !t.hasTime() {
		if days.last != days.first {
			end.Date = days.last
		}
		return Point{Date: days.first}, end
	}
	date, elapsed := p.shiftDate(&t, days)
	if !t.hasTime() && elapsed == nil {
		return Point{Date: date}, end
	}
	p.fail(date.Check())
	if p.err != nil {
		return start, end
	}
	instant := p.instant(&t, date, now)
	p.fail(datetime.Check(instant))
	for _, duration := range elapsed {
		moved, _, err := datetime.Add(instant, duration)
		p.fail(err)
		instant = moved
	}
	return pointAt(instant), end
}

// findDays returns the days that all the words for them agree on.
func (p *parser) findDays(t *parts, s search) period {
	if t.days == nil {
		if t.hasWeekday && !t.weekdayAfterShift() {
			return nearestWeekday(t.weekday)(s)
		}
		return oneDay(s.today)
	}
	s.weekday, s.hasWeekday = t.weekday, t.hasWeekday
	assumed := p.assumed
	var days period
	if len(t.days) == 1 {
		days = t.days[0](s)
	} else {
		days = p.common(t.days[0], t.days[1], s)
	}
	if !t.hasWeekday {
		return days
	}
	date := onOrAfter(days.first, t.weekday)
	switch {
	case days.last-days.first >= 7:
		p.fail(fault.Invalid("there are several %ss from %s to %s", t.weekday, days.first, days.last).Next(`say which, as in "the first Monday of March"`))
	case date > days.last && len(t.days) == 1:
		p.assumed = assumed
		if other, ok := p.onWeekday(t, s); ok {
			return other
		}
		fallthrough
	case date > days.last:
		p.fail(days.first.CheckWeekday(t.weekday))
	}
	return oneDay(date)
}

// tryDays is [parser.findDays] without its assumptions and failures.
func (p *parser) tryDays(t *parts, s search) period {
	assumed, err := p.assumed, p.err
	days := p.findDays(t, s)
	p.assumed, p.err = assumed, err
	return days
}

// onWeekday looks for another date that fits the weekday: "Friday 1 January"
// may be the last one or the next, and "Friday the 13th" may be months away.
func (p *parser) onWeekday(t *parts, s search) (period, bool) {
	const maxMonths = 15 // between two Fridays the 13th
	plain := search{today: s.today, from: s.from, backward: true}
	candidates := []search{plain, {today: s.today, from: s.from}}
	for months := 1; t.ordinalDay && months <= maxMonths; months++ {
		plain.from, plain.backward = monthsAt(months*s.step(), 1)(search{today: s.from}).first, false
		candidates = append(candidates, plain)
	}
	assumed := p.assumed
	for _, candidate := range candidates {
		if found := t.days[0](candidate); found == oneDay(onOrAfter(found.first, t.weekday)) {
			return found, true
		}
		p.assumed = assumed
	}
	return period{}, false
}

// common returns the days that two finders share. Either may settle what the
// other leaves open, as in "the 5th next month" and "Jan 15 14:00 2025".
func (p *parser) common(a, b finder, s search) period {
	assumed := p.assumed
	inner, outer := a(s), b(s)
	if inner.last-inner.first > outer.last-outer.first {
		a, b, inner, outer = b, a, outer, inner
	}
	first := inner.first
	p.assumed = assumed
	outer = b(s)
	settled := p.assumed
	inner = a(search{today: s.today, from: outer.first})
	if inner.first < outer.first || inner.last > outer.last {
		p.fail(fault.Invalid("%s names two different dates, %s and %s", fault.Quote(p.text), first, outer.first))
	}
	p.assumed = settled // what the inner one left open is now known
	return inner
}

// daysAtShift reads "Easter two years ago" and "the 5th in two months", where
// the shift says which one is meant and does not move it.
func (p *parser) daysAtShift(t *parts, s search) (period, bool) {
	if len(t.shifts) != 1 || !t.shifts[0].fromNow || t.days == nil || t.shifts[0].duration.HasClock() {
		return period{}, false
	}
	target, _, err := s.today.Add(t.shifts[0].duration)
	p.recurs = false
	p.tryDays(t, s)
	if err != nil || !p.recurs || t.shifts[0].businessDays != 0 || t.shifts[0].relative { // today or 2027-01-15 is moved as usual
		return period{}, false
	}
	at := search{today: target}
	at.from = monthsAt(0, 1)(at).first
	if p.tryDays(t, at).first.Year() != target.Year() {
		at.from = monthsAt(0, 12)(at).first
	}
	return p.findDays(t, at), true
}

// weekdayAfterShift tells "Friday in two weeks" from "two weeks from Friday".
func (t *parts) weekdayAfterShift() bool {
	return t.isWeekdayOnly() && t.shifts != nil && t.shifts[0].fromNow
}

// shiftDate applies the calendar part of the shifts, and returns the rest.
func (p *parser) shiftDate(t *parts, days period) (date datetime.Date, elapsed []datetime.Duration) {
	date = days.first
	if t.shifts == nil && days.last != date {
		p.fail(fault.Invalid("%s gives a time for more than one day, %s to %s", fault.Quote(p.text), days.first, days.last).Next("name one day"))
	}
	// "2 days after the day before Christmas" is worked out from the inside.
	shifts := slices.Clone(t.shifts)
	if len(shifts) > 0 && !shifts[0].signed {
		slices.Reverse(shifts)
	}
	for i, moved := range shifts {
		if i == 0 && days.last != days.first {
			date = days.end(moved.backward)
			p.assume("counted from " + date.String())
		}
		if moved.businessDays != 0 {
			date = p.addBusinessDays(date, moved.businessDays)
		}
		next, clamped, err := date.Add(moved.duration)
		p.fail(err)
		if clamped {
			p.assume("the last day of a shorter month")
		}
		date = next
		if moved.duration.HasClock() {
			if moved.fromNow && (!t.hasClock || !p.hasYear && !moved.relative) && (t.hasDay() || t.hasClock || t.daypart != nil) {
				p.failToRead()
			}
			elapsed = append(elapsed, datetime.Duration{Seconds: moved.duration.Seconds, Nanoseconds: moved.duration.Nanoseconds})
		}
	}
	if t.weekdayAfterShift() {
		if moved := t.shifts[0].duration; moved.Weeks == 0 || moved.Days != 0 {
			p.fail(date.CheckWeekday(t.weekday))
		}
		if date.Weekday() != t.weekday {
			p.assume("the " + t.weekday.String() + " in the week of " + date.String())
		}
		date = onOrAfter(date.Monday(), t.weekday)
	}
	return date, elapsed
}

// instant joins a date to the time of day that parts give.
func (p *parser) instant(t *parts, date datetime.Date, now time.Time) time.Time {
	today, reading := datetime.Split(now)
	switch {
	case t.hasClock && t.daypart != nil:
		reading = p.during(t.daypart, t.clock)
	case t.hasClock:
		reading = p.settled(t)
	case t.daypart != nil:
		reading = p.usualReading(t.daypart, t.stage)
	case !t.now && t.hasDay():
		p.fail(fault.Invalid("%s counts hours from a day that has no time", fault.Quote(p.text)).Next("add the time of day"))
	case date == today:
		return now
	default:
		return datetime.Resolve(date, reading, now.Location()).Compatible()
	}
	p.assume(t.clock.note)
	if reading == fullDay { // a day ends even where the clocks skip midnight
		return (date + 1).Start(now.Location())
	}
	return p.onClock(t, date, reading, now.Location())
}
