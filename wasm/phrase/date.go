package phrase

import (
	"strconv"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// dayOfYear is a month and a day, as a function of the year.
func dayOfYear(month time.Month, first, last int) func(year int) (period, error) {
	return func(year int) (found period, err error) {
		if found.first, err = datetime.ValidDate(year, month, first); err == nil {
			found.last, err = datetime.ValidDate(year, month, last)
		}
		return found, err
	}
}

func (p *parser) month() (time.Month, bool) {
	month, ok := datetime.MonthNamed(p.peek(0))
	if ok {
		p.at++
		p.take(".")
	}
	return month, ok
}

// dayNumber reads the "15" or "15th" of a date, but not the hour of "15:00" or "3pm".
func (p *parser) dayNumber() (int, bool) {
	if day, ok := p.ordinal(); ok {
		return day, true
	}
	if p.startsClock() {
		return 0, false
	}
	return p.number(1, 2)
}

// dayNumbers reads "15" or "15-20".
func (p *parser) dayNumbers() (first, last int, ok bool) {
	if first, ok = p.dayNumber(); !ok {
		return 0, 0, false
	}
	start := p.at
	if p.spanSeparator() {
		p.take("the")
		if last, ok = p.dayNumber(); ok && last > first {
			return first, last, true
		}
	}
	p.at = start
	return first, first, true
}

// monthDate reads "January 15", "15th of Jan 2027", "15-Jan-27", "Jan 15-20" or "March".
func (p *parser) monthDate() finder {
	start := p.at
	if first, last, ok := p.dayNumbers(); ok {
		p.take("of", "-", "/", ".")
		if month, ok := p.month(); ok {
			return p.yearly(dayOfYear(month, first, last))
		}
		p.at = start
	}
	month, ok := p.month()
	if !ok {
		return nil
	}
	start = p.at
	_ = p.take("the") || p.touches() && p.take("-", "/")
	afterMonth := p.at
	if first, last, ok := p.dayNumbers(); ok {
		if _, anotherMonth := datetime.MonthNamed(p.peek(0)); anotherMonth && last != first { // "Jan 15 to 20 Feb"
			p.at, last = afterMonth, first
			p.dayNumber()
		}
		return p.yearly(dayOfYear(month, first, last))
	}
	p.at = start
	return p.yearly(func(year int) (period, error) { return monthsFrom(year, month, 1), nil })
}

// dayOfMonth reads "15th", which is the next one, or "15th of next month".
func (p *parser) dayOfMonth() finder {
	start := p.at
	day, ok := p.ordinal()
	_, countsWeekdays := datetime.WeekdayNamed(p.peek(0)) // "2nd Tuesday" is not the 2nd
	if !ok || countsWeekdays || p.peek(-1) == "second" && p.peek(-2) != "the" {
		p.at = start
		return nil
	}
	in := func(year int, month time.Month) (period, error) {
		year, month, _ = datetime.NewDate(year, month, 1).Parts()
		return dayOfYear(month, day, day)(year)
	}
	start = p.at
	p.take("of")
	p.take("the")
	if steps, _ := p.direction(); p.take("month") {
		return func(s search) period {
			year, month, _ := s.today.Parts()
			found, err := in(year, month+time.Month(steps))
			p.fail(err)
			return found
		}
	}
	p.at = start
	return func(s search) period {
		year, month, _ := s.from.Parts()
		found := p.recurring(s, func(steps int) (period, error) { return in(year, month+time.Month(steps)) })
		year, month, _ = found.first.Parts()
		p.assume("the month of " + month.String() + " " + strconv.Itoa(year))
		return found
	}
}

// numericDate reads 2027-01-15, 2027-01, 01/2027, 15/01/2027, 1.15.27 or 1/15.
func (p *parser) numericDate() finder {
	start, separator := p.at, p.peek(1)
	var fields, widths [3]int
	count := 0
	for (separator == "/" || separator == "-" || separator == ".") && count < len(fields) {
		before := p.at
		if count > 0 && (!p.touches() || !p.take(separator) || !p.touches()) {
			p.at = before
			break
		}
		value, ok := p.number(1, 4)
		if !ok || p.peek(0) == ":" {
			p.at = before
			break
		}
		fields[count], widths[count], count = value, len(p.peek(-1)), count+1
	}
	year := func(search) int { return fields[0] }
	wholeMonth := func(month int) func(int) (period, error) {
		return func(year int) (period, error) {
			_, err := datetime.ValidDate(year, time.Month(month), 1)
			return monthsFrom(year, time.Month(month), 1), err
		}
	}
	switch dayAndMonth := count >= 2 && max(widths[0], widths[1]) <= 2; {
	case count == 3 && widths[0] == 4 && max(widths[1], widths[2]) <= 2:
		return p.inYear(year, dayOfYear(time.Month(fields[1]), fields[2], fields[2]))
	case count == 2 && widths[0] == 4 && widths[1] == 2 && separator != ".":
		return p.inYear(year, wholeMonth(fields[1]))
	case count == 2 && widths[0] <= 2 && widths[1] == 4:
		return p.inYear(func(search) int { return fields[1] }, wholeMonth(fields[0]))
	case count == 3 && dayAndMonth && widths[2] == 4:
		return p.dayAndMonth(fields[0], fields[1], func(search) int { return fields[2] })
	case count == 3 && dayAndMonth && widths[2] == 2:
		return p.dayAndMonth(fields[0], fields[1], p.shortYear(fields[2]))
	case count == 2 && dayAndMonth && separator == "/":
		return p.dayAndMonth(fields[0], fields[1], p.year())
	}
	p.at = start
	return nil
}

// dayAndMonth settles which of two numbers is the day. year may be nil.
func (p *parser) dayAndMonth(a, b int, year func(search) int) finder {
	reading := func(month, day int) finder {
		if year == nil {
			return p.anyYear(dayOfYear(time.Month(month), day, day))
		}
		return p.inYear(year, dayOfYear(time.Month(month), day, day))
	}
	switch {
	case a > 12 || a == b:
		return reading(b, a)
	case b > 12 || min(a, b) == 0 || p.DayFirst != nil && !*p.DayFirst:
		return reading(a, b)
	case p.DayFirst != nil:
		return reading(b, a)
	}
	return func(s search) period {
		dayFirst, monthFirst := reading(b, a)(s), reading(a, b)(s)
		p.fail(fault.Invalid("%s could be %d %s (%s) or %s %d (%s)", fault.Quote(p.text),
			a, time.Month(b), dayFirst.first, time.Month(a), b, monthFirst.first).
			Next("set day_first to true for the first or false for the second, or name the month"))
		return dayFirst
	}
}

// feast reads the name of a day that has one date wherever English is spoken.
func (p *parser) feast() finder {
	month, day := time.December, 0
	switch {
	case p.take("christmas eve", "xmas eve"):
		day = 24
	case p.take("christmas", "xmas"):
		day = 25
	case p.take("boxing day"):
		day = 26
	case p.take("new years eve", "nye"):
		day = 31
	case p.take("new years", "new year"):
		month, day = time.January, 1
	case p.take("valentines"):
		month, day = time.February, 14
	case p.take("halloween"):
		month, day = time.October, 31
	default:
		return nil
	}
	p.take("day")
	return p.yearly(dayOfYear(month, day, day))
}
