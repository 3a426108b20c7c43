package phrase

import (
	"strconv"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
)

// graceDays is how long after a date has passed "Jan 15" still means that one.
const graceDays = 31

// isLikelyYear reports whether a number is likelier a year than a time of day.
func isLikelyYear(number int) bool { return 1900 <= number && number < 2200 }

// yearly reads the year, if one is next, of something that comes once a year.
func (p *parser) yearly(in func(year int) (period, error)) finder {
	if year := p.year(); year != nil {
		return p.inYear(year, in)
	}
	return p.anyYear(in)
}

// anyYear finds something whose year was left out.
func (p *parser) anyYear(in func(year int) (period, error)) finder {
	return func(s search) period {
		switch {
		case s.logged:
			s.backward = true
		case s.recent && !s.backward:
			s.from -= graceDays
		}
		// An ISO week can reach into the year before or after its own.
		year := s.from.Year()
		if s.from.Monday().Year() != (s.from.Monday() + 6).Year() {
			year -= s.step()
		}
		found := p.recurring(s, func(steps int) (period, error) { return in(year + steps) })
		p.assume("the year " + strconv.Itoa(((found.first + found.last) / 2).Year()))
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

// year reads "2027", "'27", "twenty twenty-seven" or "next year", after any comma, "of" or "in".
func (p *parser) year() func(search) int {
	start := p.at
	joined := p.touches() && (p.take("-", "/", ".") && p.touches() || isDigits(p.peek(0)))
	if !joined {
		p.at = start
		p.take("/")
	}
	marked := p.take(",", "of", "in") || joined
	p.take("the year", "year")
	if year, ok := p.writtenYear(marked); ok {
		return p.fullYear(year)
	}
	if (p.take("'") || joined) && !p.startsClock() {
		if year, ok := p.number(2, 2); ok {
			return p.shortYear(year)
		}
	}
	p.take("the")
	if steps, ok := p.direction(); ok && p.take("year", "yr") {
		return func(s search) int { return s.today.Year() + steps }
	}
	p.at = start
	return nil
}

// writtenYear reads a whole year in digits or in words. Unless marked is set,
// 0900 is left to be a time of day.
func (p *parser) writtenYear(marked bool) (int, bool) {
	start := p.at
	if p.startsClock() && isDigits(p.peek(0)) || p.startsQuantity() {
		return 0, false
	}
	year, ok := p.number(4, 4)
	if !ok {
		year, ok = p.yearInWords()
	}
	era := ok && p.take("ad", "a . d .", "a . d", "ce")
	if !ok || p.nextIs("hrs", "hours", "h", "z") || year < 1000 && !marked && !era {
		p.at = start
		return 0, false
	}
	if !marked && !era && year < 1900 && year%100 < 60 {
		if year%100 == 0 || year%100 == 30 {
			p.assume(strconv.Itoa(year) + " is a time of day, not a year")
			p.at = start
			return 0, false
		}
		p.assume(strconv.Itoa(year) + " is the year, not a time of day")
	}
	return year, true
}

// yearInWords reads "two thousand and nine", "nineteen eighty-four" or "twenty oh five".
func (p *parser) yearInWords() (int, bool) {
	start := p.at
	century, _ := p.numberInWords()
	if century >= 1000 {
		return century, true
	}
	if rest, ok := p.twoDigitsInWords(); ok && (century == 19 || century == 20) {
		return century*100 + rest, true
	}
	p.at = start
	return 0, false
}

// trailingYear reads the 27 of "15 Jan 27", where nothing suggests that it is an hour.
func (p *parser) trailingYear() func(search) int {
	start := p.at
	p.take(",")
	if !p.startsClock() && !p.startsDottedClock() {
		year, ok := p.number(2, 2)
		if ok && (p.peek(0) == "" || p.nextIs(",", "at", "@") || p.startsClock() && !p.touches()) {
			return p.shortYear(year)
		}
	}
	p.at = start
	return nil
}

func (p *parser) fullYear(year int) func(search) int {
	return func(search) int {
		p.hasYear = true
		return year
	}
}

// shortYear takes two digits for a year from 70 before the present one to 29 after it.
func (p *parser) shortYear(digits int) func(search) int {
	return func(s search) int {
		earliest := s.today.Year() - 70
		year := earliest + ((digits-earliest)%100+100)%100
		p.assume("the year " + strconv.Itoa(year))
		p.hasYear = true
		return year
	}
}

// numberedPeriod reads "Q3", "H1 2027", "27Q4", "week 12", "2027-W12", "2027" or "the 1990s".
func (p *parser) numberedPeriod() finder {
	start := p.at
	if found := p.decade(); found != nil {
		return found
	}
	if short, ok := p.number(2, 2); ok && p.touches() && p.nextIs("q") {
		if in := p.numberedInYear(); in != nil {
			return p.inYear(p.shortYear(short), in)
		}
	}
	p.at = start
	if in := p.numberedInYear(); in != nil {
		if year := p.trailingYear(); year != nil {
			return p.inYear(year, in)
		}
		return p.yearly(in)
	}
	marked := p.take("calendar year", "year of", "year", "cy")
	assumed := p.assumed
	year, ok := p.writtenYear(marked)
	afterYear := p.at
	p.take("-", ",", "'")
	if in := p.numberedInYear(); ok && in != nil {
		return p.inYear(p.fullYear(year), in)
	}
	p.at = afterYear
	if ok && (isLikelyYear(year) || marked || year%100 >= 60 && year < 2400 || p.peek(-2) == "in") {
		return p.inYear(p.fullYear(year), func(year int) (period, error) { return monthsFrom(year, time.January, 12), nil })
	}
	p.at, p.assumed = start, assumed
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
