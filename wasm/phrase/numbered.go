package phrase

import (
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
)

// numberedPeriod reads "Q3", "H1 2027", "27Q4", "week 12", "2027-W12", "2027" or "the 1990s".
func (p *parser) numberedPeriod() finder {
	start := p.at
	if found := p.decade(); found != nil {
		return found
	}
	if found := p.yearThenNumbered(); found != nil {
		return found
	}
	if in := p.numberedInYear(); in != nil {
		return p.withYear(in)
	}
	marked := p.take("calendar year", "year of", "year", "cy") || p.peek(-1) == "in"
	assumed := p.assumed
	year, ok := p.writtenYear(marked)
	if ok && (isLikelyYear(year) || marked || year%100 >= 60 && year < 2400) {
		return p.inYear(p.fullYear(year), func(year int) (period, error) { return monthsFrom(year, time.January, 12), nil })
	}
	p.at, p.assumed = start, assumed
	return nil
}

// yearThenNumbered reads "2027 H1", "2027-W12" or "27Q4".
func (p *parser) yearThenNumbered() finder {
	start := p.at
	var year func(search) int
	if full, ok := p.number(4, 4); ok {
		year = p.fullYear(full)
		p.take("-", ",")
	} else if short, ok := p.number(2, 2); ok && p.touches() && p.nextIs("q") {
		year = p.shortYear(short)
	}
	if year != nil {
		if in := p.numberedInYear(); in != nil {
			return p.inYear(year, in)
		}
	}
	p.at = start
	return nil
}

// decade reads "1990s", "90s" after "the", or "'90s".
func (p *parser) decade() finder {
	start := p.at
	marked := p.take("'") || p.peek(-1) == "the"
	digits := p.peek(0)
	year, ok := p.number(2, 4)
	p.take("'")
	if !ok || !strings.HasSuffix(digits, "0") || !p.touches() || !p.take("s") || !isLikelyYear(year) && (len(digits) != 2 || !marked) {
		p.at = start
		return nil
	}
	first := p.fullYear(year)
	if len(digits) == 2 {
		first = p.shortYear(year)
	}
	return p.inYear(first, func(year int) (period, error) { return monthsFrom(year, time.January, 120), nil })
}

// numberedInYear reads "Q3", "3Q", "third quarter", "H1" or "week 12".
func (p *parser) numberedInYear() func(year int) (period, error) {
	start, months := p.at, 0
	count, spelled := p.ordinal()
	if !spelled && len(p.peek(0)) == 1 && p.peek(1) == "q" {
		count, spelled = p.number(1, 1)
	}
	switch {
	case p.take("quarter", "qtr", "q"):
		months = 3
	case spelled && p.take("half"), !spelled && p.take("h"):
		months = 6
	case spelled || !p.take("week number", "week #", "week", "wk", "w", "cw", "kw", "calendar week", "iso week"):
		p.at = start
		return nil
	}
	ok := spelled
	if spelled {
		p.take("of the year")
	} else if !p.startsClock() {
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
