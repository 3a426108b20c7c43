package phrase

import (
	"strconv"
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
	// recent also takes a date of this year that passed within the last month.
	recent bool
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

// A finder is the meaning of words for a period. It is called only once the
// whole text has been read, since a zone at the end decides what today is.
type finder func(search) period

func daysFromToday(days int) finder {
	return func(s search) period { return oneDay(s.today + datetime.Date(days)) }
}

// recurring finds the nearest of a series of periods, given a function from the
// number of steps away to the period there, if there is one.
func (p *parser) recurring(s search, nth func(steps int) (period, error)) period {
	const maxSteps = 8 // years between two 29ths of February
	var missing error
	for steps := range maxSteps + 1 {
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

// yearly reads the year, if one is next, of something that comes once a year.
func (p *parser) yearly(in func(year int) (period, error)) finder {
	if year := p.year(); year != nil {
		return p.inYear(year, in)
	}
	return p.anyYear(in)
}

func (p *parser) anyYear(in func(year int) (period, error)) finder {
	return func(s search) period {
		if s.recent && !s.backward {
			s.from = max(s.from-31, monthsAt(0, 12)(s).first)
		}
		found := p.recurring(s, func(steps int) (period, error) { return in(s.from.Year() + steps) })
		p.assume("the year " + strconv.Itoa(found.first.Year()))
		return found
	}
}

func (p *parser) inYear(year func(search) int, in func(year int) (period, error)) finder {
	return func(s search) period {
		found, err := in(year(s))
		if err != nil {
			p.fail(err)
			return oneDay(s.today)
		}
		return found
	}
}

// year reads "2027", "'27" or "next year", after any comma, "of" or "in".
func (p *parser) year() func(search) int {
	start := p.at
	joined := p.touches() && p.take("-", "/", ".") && p.touches()
	p.take(",", "of", "in")
	short := p.take("'")
	if year, ok := p.number(4, 4); ok && !p.take("hrs", "hours", "h", "z") {
		return func(search) int { return year }
	} else if !ok && (short || joined) && p.peek(1) != ":" {
		if year, ok := p.number(2, 2); ok {
			return p.shortYear(year)
		}
	} else if steps, isRelative := p.direction(); !ok && isRelative && p.take("year") {
		return func(s search) int { return s.today.Year() + steps }
	}
	p.at = start
	return nil
}

// shortYear takes two digits for the year within fifty of the present one.
func (p *parser) shortYear(digits int) func(search) int {
	return func(s search) int {
		earliest := s.today.Year() - 50
		year := earliest + ((digits-earliest)%100+100)%100
		p.assume("the year " + strconv.Itoa(year))
		return year
	}
}

// unitPeriod reads "week", "month" and the like, as the one so many steps from today's.
func (p *parser) unitPeriod(steps int) finder {
	months, days, offset := 0, 7, 0
	switch {
	case p.take("day"):
		return daysFromToday(steps)
	case p.take("week", "wk"):
	case p.take("weekend"):
		days, offset = 2, 5
	case p.take("workweek", "work week", "working week", "business week"):
		return p.workingPart(weekAt(steps, 0, days))
	case p.take("month"):
		months = 1
	case p.take("quarter"):
		months = 3
	case p.take("year"):
		months = 12
	default:
		return nil
	}
	if months != 0 {
		return monthsAt(steps, months)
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

// numberedPeriod reads "Q3", "H1 2027", "week 12", "2027-W12" or "2027".
func (p *parser) numberedPeriod() finder {
	start := p.at
	year, yearFirst := p.number(4, 4)
	afterYear := p.at
	if yearFirst {
		p.take("-")
	}
	if in := p.numberedInYear(); in != nil && yearFirst {
		return p.inYear(func(search) int { return year }, in)
	} else if in != nil {
		return p.yearly(in)
	}
	// Beside other words, or outside these years, four digits are likelier a time.
	if p.at = afterYear; yearFirst && 1900 <= year && year < 2200 && !p.take("hrs", "hours", "h", "z") {
		return func(search) period { return monthsFrom(year, time.January, 12) }
	}
	p.at = start
	return nil
}

func (p *parser) numberedInYear() func(year int) (period, error) {
	start, months := p.at, 0
	count, spelled := p.ordinal()
	switch {
	case spelled && p.take("quarter"), !spelled && p.take("q", "quarter"):
		months = 3
	case spelled && p.take("half"), !spelled && p.take("h"):
		months = 6
	case spelled || !p.take("week", "wk", "w", "cw", "calendar week", "iso week"):
		p.at = start
		return nil
	}
	ok := spelled
	if spelled {
		p.take("of the year")
	} else {
		count, ok = p.number(1, 2)
	}
	if !ok || count < 1 || count*months > 12 {
		p.at = start
		return nil
	}
	return func(year int) (period, error) {
		if months != 0 {
			return monthsFrom(year, time.Month((count-1)*months+1), months), nil
		}
		monday, err := datetime.WeekStart(year, count)
		return period{monday, monday + 6}, err
	}
}
