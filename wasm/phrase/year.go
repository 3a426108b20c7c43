package phrase

import (
	"strconv"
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
	if !p.numberIsNext() || isDigits(p.peek(0)) && len(p.peek(0)) != 4 {
		return 0, false
	}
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
