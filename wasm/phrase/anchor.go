package phrase

import (
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
)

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
	const maxRank = 3 // each step may search a year of the holiday table
	if rank <= maxRank && p.take("closest", "nearest") {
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

// twoSteps reads "week after next" or "March before last", given 2 or -2.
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
