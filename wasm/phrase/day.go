package phrase

import (
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
)

// days reads any words for a day or a longer period, but not a weekday alone.
func (p *parser) days() finder {
	start := p.at
	p.take("the")
	for _, read := range [...]func(*parser) finder{
		(*parser).nearDay, (*parser).logDate, (*parser).namedDay, (*parser).numericDate, (*parser).edge, (*parser).nth, (*parser).closest,
		(*parser).afterNext, (*parser).monthDate, (*parser).weekAround, (*parser).numberedPeriod, (*parser).dayOfMonth, (*parser).relative,
	} {
		if found := read(p); found != nil {
			return found
		}
	}
	p.at = start
	return nil
}

// anyDays also reads a weekday alone, and "the month" for this one.
func (p *parser) anyDays() finder {
	if found := p.days(); found != nil {
		return found
	}
	if weekday, ok := p.weekday(); ok {
		if found := p.days(); found != nil { // Monday 5 April
			return func(s search) period {
				return p.findDays(&parts{days: []finder{found}, weekday: weekday, hasWeekday: true}, s)
			}
		}
		return nearestWeekday(weekday)
	}
	start := p.at
	p.take("the")
	found := p.unitPeriod(0)
	if found == nil {
		p.at = start
	}
	return found
}

func (p *parser) nearDay() finder {
	switch {
	case p.take("today", "todays date", "current date", "this date"):
		return daysFromToday(0)
	case p.take("tomorrow", "tmr", "tmrw", "tmw", "tmrow", "tomorrows", "tomorow", "tommorow", "tommorrow"): //nolint:misspell // as people type it
		return daysFromToday(1)
	case p.take("yesterday", "yday"):
		return daysFromToday(-1)
	case p.take("overmorrow"):
		return daysFromToday(2)
	case p.nextIs("weekend") && !p.nextIs("weekend after", "weekend before", "weekend of"):
		return p.unitPeriod(0)
	case p.take("ytd", "year to date"):
		return toDate(monthsAt(0, 12))
	case p.take("mtd", "month to date"):
		return toDate(monthsAt(0, 1))
	case p.nextIs("all week", "all month", "all year", "all weekend") && p.take("all"):
		return p.unitPeriod(0)
	case p.take("qtd", "quarter to date"):
		return toDate(monthsAt(0, 3))
	case p.take("wtd", "week to date"):
		return toDate(weekAt(0, 0, 7))
	}
	return nil
}

// weekAround reads "the week of May 5", "week starting May 5" and "the weekend before Easter".
func (p *parser) weekAround() finder {
	start := p.at
	var around func(anchor period) period
	note := ""
	switch {
	case p.take("week of"):
		around = func(anchor period) period { return weekAt(0, 0, 7)(search{today: anchor.first}) }
		note = "weeks run from Monday to Sunday"
	case p.take("week starting", "week beginning", "week commencing", "w / c"):
		around = func(anchor period) period { return period{anchor.first, anchor.first + 6} }
	case p.take("week ending", "w / e"):
		around = func(anchor period) period { return period{anchor.last - 6, anchor.last} }
	case p.take("week after", "week following"):
		around = func(anchor period) period { return period{anchor.last + 1, anchor.last + 7} }
		note = "the seven days after it"
	case p.take("week before"):
		around = func(anchor period) period { return period{anchor.first - 7, anchor.first - 1} }
		note = "the seven days before it"
	case p.take("weekend of"):
		around = func(anchor period) period { return nearestWeekend(anchor.first) }
	case p.take("weekend after"):
		around = func(anchor period) period { return weekendFrom(onOrAfter(anchor.last+1, time.Saturday)) }
	case p.take("weekend before"):
		around = func(anchor period) period { return weekendFrom(onOrAfter(anchor.first-8, time.Saturday)) }
	default:
		return nil
	}
	p.take("on", "from")
	anchor := p.anyDays()
	if anchor == nil {
		p.at = start
		return nil
	}
	p.assume(note)
	return func(s search) period { return around(anchor(s)) }
}

func weekendFrom(saturday datetime.Date) period { return period{saturday, saturday + 1} }

// nearestWeekend is the one before a Monday or a Tuesday, and after the other working days.
func nearestWeekend(date datetime.Date) period { return weekendFrom(onOrAfter(date-3, time.Saturday)) }

// closest reads "the nearest Monday to May 5" and "the second closest Easter to today".
func (p *parser) closest() finder {
	start := p.at
	rank, _ := p.ordinal()
	var each, anchor finder
	if p.take("closest", "nearest") {
		if weekday, ok := p.weekday(); ok {
			each = nearestWeekday(weekday)
		} else {
			each = p.namedDay()
		}
	}
	if each != nil && p.take("to") {
		anchor = p.anyDays()
	}
	if anchor == nil {
		p.at = start
		return nil
	}
	return func(s search) (found period) {
		date := anchor(s).first
		assumed := p.assumed
		before, after := each(search{from: date, backward: true, strict: true}), each(search{from: date})
		for range max(rank, 1) {
			if date-before.first < after.first-date {
				found, before = before, each(search{from: before.first, backward: true, strict: true})
			} else {
				found, after = after, each(search{from: after.first, strict: true})
			}
		}
		p.assumed = assumed
		return found
	}
}

func toDate(whole finder) finder {
	return func(s search) period { return period{whole(s).first, s.today} }
}

func (p *parser) weekday() (time.Weekday, bool) {
	weekday, ok := datetime.WeekdayNamed(p.peek(0))
	if ok {
		p.at++
		if p.peek(1) != "." { // two dots start a span
			p.take(".")
		}
	}
	return weekday, ok
}

// onOrAfter returns the first day from date on that is a given weekday.
func onOrAfter(date datetime.Date, weekday time.Weekday) datetime.Date {
	return date + datetime.Date(weekday-date.Weekday()+7)%7
}

func nearestWeekday(weekday time.Weekday) finder {
	return func(s search) period {
		date := onOrAfter(s.from, weekday)
		if !s.accepts(oneDay(date)) {
			date += datetime.Date(7 * s.step())
		}
		return oneDay(date)
	}
}

// nthWeekday counts one weekday on from a date, which itself never counts.
func nthWeekday(weekday time.Weekday, count int, from datetime.Date, backward bool) period {
	s := search{from: from, backward: backward, strict: true}
	weeks := min(count-1, int(datetime.MaxDate)/7+1) // far enough to be out of range
	return oneDay(nearestWeekday(weekday)(s).first + datetime.Date(7*weeks*s.step()))
}

// relative reads "next week", "last Friday", "this March" and "next business day".
func (p *parser) relative() finder {
	start := p.at
	steps, ok := p.direction()
	if !ok {
		return p.weekdayThenDirection()
	}
	if p.businessDay() && steps != 0 {
		return func(s search) period { return oneDay(p.addBusinessDays(s.today, steps)) }
	}
	if found := p.unitPeriod(steps); found != nil {
		return found
	}
	yearly := p.namedDay()
	if yearly == nil {
		if weekday, ok := p.weekday(); ok {
			return p.relativeWeekday(weekday, steps)
		}
		yearly = p.monthDate()
	}
	if yearly == nil {
		p.at = start
		return nil
	}
	return func(s search) period {
		if steps == 0 {
			return yearly(search{today: s.today, from: monthsAt(0, 12)(s).first})
		}
		return yearly(search{today: s.today, from: s.today, backward: steps < 0, strict: true})
	}
}

// weekdayThenDirection reads "Friday next" and "Monday last".
func (p *parser) weekdayThenDirection() finder {
	start := p.at
	if weekday, ok := p.weekday(); ok && p.nextIs("next", "last") {
		steps, _ := p.direction()
		if p.peek(0) == "" || p.nextIs("at", ",") {
			return p.relativeWeekday(weekday, steps)
		}
	}
	p.at = start
	return nil
}

// relativeWeekday takes "next Friday" for the first one after today, and "this
// Friday" for the first from today on. Where some people would mean another
// week's, the result says so.
func (p *parser) relativeWeekday(weekday time.Weekday, steps int) finder {
	return func(s search) period {
		found := nearestWeekday(weekday)(search{from: s.today, backward: steps < 0, strict: steps != 0})
		// Weeks start on Monday for some people and on Sunday for others.
		byMonday, bySunday := found.first.Monday() == s.today.Monday(), (found.first+1).Monday() == (s.today+1).Monday()
		switch {
		case steps != 0 && (byMonday || bySunday):
			p.assume("the nearest " + weekday.String() + ", rather than " + (found.first + datetime.Date(7*steps)).String())
		case steps == 0 && !byMonday:
			p.assume("the coming " + weekday.String() + ", rather than " + (found.first - 7).String())
		}
		return found
	}
}

func (p *parser) businessDay() bool {
	if p.take("workday", "workdays", "weekday", "weekdays") {
		return true
	}
	start := p.at
	if p.take("business", "working", "work") && p.take("day", "days") {
		return true
	}
	p.at = start
	return false
}

// afterNext reads "the week after next", "Friday before last" and "the Monday after Christmas".
func (p *parser) afterNext() finder {
	start := p.at
	count, _ := p.ordinal()
	weekday, isWeekday := p.weekday()
	if p.at == start {
		count, weekday, isWeekday = p.countedWeekdays()
	}
	if !isWeekday {
		p.at = start
		switch {
		case p.peek(1) == "after" && p.peek(2) == "next":
			return p.twoSteps(2)
		case p.peek(1) == "before" && p.peek(2) == "last":
			return p.twoSteps(-2)
		}
		return nil
	}
	if backward := p.peek(0) == "before"; p.take("after", "before", "following") {
		anchor := p.anyDays()
		if anchor == nil && (backward && p.take("last") || !backward && p.take("next")) {
			anchor = func(s search) period { return nthWeekday(weekday, 1, s.today, backward) }
		}
		if anchor != nil {
			return func(s search) period {
				return nthWeekday(weekday, max(count, 1), anchor(s).end(backward), backward)
			}
		}
	}
	p.at = start
	return nil
}

// end is the end of a period to go on from, backward or forward.
func (d period) end(backward bool) datetime.Date {
	if backward {
		return d.first
	}
	return d.last
}

func (p *parser) twoSteps(steps int) finder {
	start := p.at
	p.at += 2
	if p.relative() != nil { // "the day after next Friday" is a shift
		p.at = start
		return nil
	}
	p.at = start
	if found := p.unitPeriod(steps); found != nil {
		p.at += 2
		return found
	}
	month, ok := p.month()
	if !ok {
		return nil
	}
	p.at += 2
	each := p.anyYear(wholeMonth(month))
	return func(s search) period {
		assumed, backward := p.assumed, steps < 0
		nearest := each(search{from: s.today, backward: backward, strict: true})
		p.assumed = assumed
		return each(search{from: nearest.first, backward: backward, strict: true})
	}
}
