package phrase

import (
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// A period is one or more whole days, both ends included.
type period struct{ first, last datetime.Date }

func oneDay(date datetime.Date) period { return period{date, date} }

// monthsFrom returns so many months from the start of one.
func monthsFrom(year int, month time.Month, months int) period {
	return period{datetime.NewDate(year, month, 1), datetime.NewDate(year, month+time.Month(months), 0)}
}

// A search says which Friday or which 15 January is meant by one that could be any.
type search struct {
	today datetime.Date
	// The search starts from a date and takes a period that holds it, unless it is strict.
	from             datetime.Date
	backward, strict bool
	// recent also takes a date with no year that passed within the last month.
	recent bool
	// logged takes the last date of those with no year, as suits a line of a log.
	logged bool
	// weekday is the one written beside the date, if there is one.
	weekday    time.Weekday
	hasWeekday bool
}

func (s search) accepts(found period) bool {
	switch {
	case s.backward:
		return found.last < s.from || !s.strict && found.first <= s.from
	default:
		return found.first > s.from || !s.strict && found.last >= s.from
	}
}

func (s search) step() int {
	if s.backward {
		return -1
	}
	return 1
}

// A finder works out which days some words mean. It is called only once the
// whole text has been read, since a zone at the end decides what today is.
type finder func(search) period

func daysFromToday(days int) finder {
	return func(s search) period { return oneDay(s.today + datetime.Date(days)) }
}

// recurring finds the nearest of a series of periods, given a function from the
// number of steps away to the period there, if there is one.
func (p *parser) recurring(s search, nth func(steps int) (period, error)) period {
	const maxSteps = 8 // years between two 29ths of February
	p.recurs = true
	var missing error
	for steps := range maxSteps + 2 {
		found, err := nth(steps * s.step())
		if err == nil && s.accepts(found) {
			return found
		}
		if missing == nil {
			missing = err
		}
	}
	p.fail(missing)
	return oneDay(s.from)
}

// unitPeriod reads "week", "month" and the like, as the one so many steps from today's.
func (p *parser) unitPeriod(steps int) finder {
	days, offset := 7, 0
	_, weekdayFollows := datetime.WeekdayNamed(p.peek(1))
	switch {
	case p.take("day"):
		return daysFromToday(steps)
	case p.take("weekend", "wkend", "wknd"), !p.nextIs("week end of") && p.take("week end"):
		days, offset = 2, 5
	case p.take("week", "wk", "calendar week"), weekdayFollows && p.take("weeks"): // last week's Sunday
	case p.take("workweek", "work week", "working week", "business week"):
		return p.workingPart(weekAt(steps, 0, days))
	case p.take("month", "mo", "mth", "calendar month"):
		return monthsAt(steps, 1)
	case p.take("quarter", "qtr"):
		return p.fiscalAt(steps, quarterMonths, false)
	case p.take("calendar quarter"):
		return monthsAt(steps, quarterMonths)
	case p.take("year", "yr", "calendar year"):
		return monthsAt(steps, 12)
	case p.take("decade"):
		return func(s search) period { return monthsFrom((s.today.Year()/10+steps)*10, time.January, 120) }
	default:
		return p.fiscalUnit(steps)
	}
	return func(s search) period {
		p.assume("weeks run from Monday to Sunday")
		return weekAt(steps, offset, days)(s)
	}
}

func weekAt(steps, offset, days int) finder {
	return func(s search) period {
		first := s.today.Monday() + datetime.Date(7*steps+offset)
		return period{first, first + datetime.Date(days-1)}
	}
}

// monthsAt finds the month, quarter or year that is so many steps from today's.
func monthsAt(steps, length int) finder {
	return func(s search) period {
		year, month, _ := s.today.Parts()
		return monthsFrom(year, time.Month((int(month-1)/length+steps)*length+1), length)
	}
}

// workingPart narrows a period to the span from its first to its last business day.
func (p *parser) workingPart(whole finder) finder {
	return func(s search) period {
		found := whole(s)
		working := period{p.addBusinessDays(found.first-1, 1), p.addBusinessDays(found.last+1, -1)}
		if working.first > working.last {
			p.fail(fault.Invalid("there is no business day from %s to %s", found.first, found.last))
		}
		return working
	}
}

func (p *parser) addBusinessDays(from datetime.Date, count int) datetime.Date {
	if p.AddBusinessDays == nil {
		p.fail(fault.Invalid("business days cannot be counted here").Next("find the date with time_business_days"))
		return from
	}
	date, err := p.AddBusinessDays(from, count)
	if err != nil {
		p.fail(err)
		return from
	}
	return date
}

// end is the end of a period to go on from, backward or forward.
func (d period) end(backward bool) datetime.Date {
	if backward {
		return d.first
	}
	return d.last
}
