package phrase

import (
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
)

// numberedPeriod reads "Q3", "H1 2027", "FY27", "week 12", "2027-W12", "2027" or "the 1990s".
func (p *parser) numberedPeriod() finder {
	start := p.at
	if found := p.decade(); found != nil {
		return found
	}
	if found := p.partOfYear(); found != nil {
		return found
	}
	if found := p.numberedWeek(); found != nil {
		return found
	}
	marked := p.take("year of", "year") || p.peek(-1) == "in"
	assumed := p.assumed
	year, ok := p.writtenYear(marked)
	if ok && (isLikelyYear(year) || marked || year%100 >= 60 && year < 2400) {
		return p.inYear(p.fullYear(year), func(year int) (period, error) { return monthsFrom(year, time.January, 12), nil })
	}
	p.at, p.assumed = start, assumed
	return nil
}

// leadingYear reads the year of "2027 H1", "2027-W12" or "27Q4".
func (p *parser) leadingYear() func(search) int {
	start := p.at
	if full, ok := p.number(4, 4); ok {
		p.take("-", ",")
		return p.fullYear(full)
	}
	if short, ok := p.number(2, 2); ok && p.touches() && p.nextIs("q") {
		return p.shortYear(short)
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

// numberedWeek reads "week 12", "week 12 of 2027" or "2027-W12".
func (p *parser) numberedWeek() finder {
	start := p.at
	year := p.leadingYear()
	count := 0
	if p.take("week number", "week #", "week", "wk", "w", "cw", "kw", "calendar week", "iso week") && !p.startsClock() {
		count, _ = p.number(1, 2)
	}
	if count < 1 {
		p.at = start
		return nil
	}
	in := func(year int) (period, error) {
		monday, err := datetime.WeekStart(year, count)
		return period{monday, monday + 6}, err
	}
	if year != nil {
		return p.inYear(year, in)
	}
	return p.withYear(in)
}
