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
		(*parser).nearDay, (*parser).numericDate, (*parser).edge, (*parser).nth, (*parser).monthDate,
		(*parser).feast, (*parser).numberedPeriod, (*parser).afterNext, (*parser).dayOfMonth, (*parser).relative,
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
	case p.take("today"):
		return daysFromToday(0)
	case p.take("tomorrow", "tmr", "tmrw", "tmw", "tomorow", "tommorow", "tommorrow"): //nolint:misspell // as people type it
		return daysFromToday(1)
	case p.take("yesterday"):
		return daysFromToday(-1)
	case p.take("overmorrow"):
		return daysFromToday(2)
	case p.peek(0) == "weekend" && p.peek(1) != "after" && p.peek(1) != "before":
		return p.unitPeriod(0)
	case p.take("ytd", "year to date"):
		return toDate(monthsAt(0, 12))
	case p.take("mtd", "month to date"):
		return toDate(monthsAt(0, 1))
	case p.peek(0) == "week" && p.peek(1) == "of":
		p.at += 2
		if inside := p.anyDays(); inside != nil {
			return func(s search) period { return weekAt(0, 0, 7)(search{today: inside(s).first}) }
		}
		p.at -= 2
	}
	return nil
}

func toDate(whole finder) finder {
	return func(s search) period { return period{whole(s).first, s.today} }
}

func (p *parser) weekday() (time.Weekday, bool) {
	weekday, ok := datetime.WeekdayNamed(p.peek(0))
	if ok {
		p.at++
		p.take(".")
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
		return nil
	}
	if p.businessDay() && steps != 0 {
		return func(s search) period { return oneDay(p.addBusinessDays(s.today, steps)) }
	}
	if found := p.unitPeriod(steps); found != nil {
		return found
	}
	if weekday, ok := p.weekday(); ok {
		return p.relativeWeekday(weekday, steps)
	}
	yearly := p.monthDate()
	if yearly == nil {
		yearly = p.feast()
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

// relativeWeekday takes "next Friday" for the first one after today. Where that
// is still in this week, some people mean the one after, so the result says so.
func (p *parser) relativeWeekday(weekday time.Weekday, steps int) finder {
	return func(s search) period {
		found := nearestWeekday(weekday)(search{from: s.today, backward: steps < 0, strict: steps != 0})
		if steps != 0 && found.first.Monday() == s.today.Monday() {
			other := found.first + datetime.Date(7*steps)
			p.assume("the nearest " + weekday.String() + ", rather than " + other.String())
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
	if backward := p.peek(0) == "before"; p.take("after", "before") {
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
	found := p.unitPeriod(steps)
	if found != nil {
		p.at += 2
	}
	return found
}
