package phrase

// maxDepth bounds the work on periods within periods. "The Friday after the
// first Monday of the week of Easter" has four levels.
const maxDepth = 5

// days reads any words for a day or a longer period, but not a weekday alone.
func (p *parser) days() finder {
	if p.depth == maxDepth || p.peek(0) == "" || p.peek(1) == ":" && len(p.peek(0)) <= 2 {
		return nil
	}
	p.depth++
	defer func() { p.depth-- }()
	start := p.at
	p.take("the")
	readers := []func(*parser) finder{
		(*parser).nearDay, (*parser).logDate, (*parser).namedDay, (*parser).edge, (*parser).nth, (*parser).closest, (*parser).afterNext,
		(*parser).relative, (*parser).monthDate, (*parser).weekAround, (*parser).numberedPeriod, (*parser).dayOfMonth,
	}
	if isDigits(p.peek(0)) {
		readers = []func(*parser) finder{
			(*parser).logDate, (*parser).numericDate, (*parser).nth, (*parser).closest, (*parser).afterNext,
			(*parser).monthDate, (*parser).numberedPeriod, (*parser).dayOfMonth,
		}
	}
	for _, read := range readers {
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
		return toDate(p.fiscalAt(0, quarterMonths, false))
	case p.take("fytd", "fy to date", "fiscal ytd", "fiscal year to date", "financial year to date"):
		return toDate(p.fiscalAt(0, yearMonths, true))
	case p.take("wtd", "week to date"):
		return toDate(weekAt(0, 0, 7))
	}
	return nil
}

func toDate(whole finder) finder {
	return func(s search) period { return period{whole(s).first, s.today} }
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
