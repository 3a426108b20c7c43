package phrase

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// A field is one of the numbers in a date such as 15/01/2027.
type field struct{ value, width int }

// numericDate reads 2027-01-15, 15/01/2027, 1.15.27, 15 01 2027, 20270115,
// 2027-01, 01/2027 or 1/15.
func (p *parser) numericDate() finder {
	start := p.at
	if !isDigits(p.peek(0)) {
		return nil
	}
	if found := p.compactDate(); found != nil {
		return found
	}
	separator := p.peek(1)
	if isDigits(separator) {
		separator = " "
	} else if !slices.Contains([]string{"/", "-", ".", "_"}, separator) {
		return nil
	}
	var found finder
	switch fields, tight := p.dateFields(separator); len(fields) {
	case 3:
		found = p.fullDate(fields[0], fields[1], fields[2], separator)
	case 2:
		if separator == "/" || tight {
			found = p.partialDate(fields[0], fields[1], separator)
		}
	}
	if found == nil {
		p.at = start
	}
	return found
}

// dateFields reads up to three numbers with a separator between them. tight
// reports whether there were no spaces around it.
func (p *parser) dateFields(separator string) (fields []field, tight bool) {
	tight = true
	for len(fields) < 3 {
		before, touching := p.at, true
		if fields != nil && separator != " " {
			touching = p.touches()
			if !p.take(separator) {
				break
			}
			touching = touching && p.touches()
		}
		// The last number of "2027-01 - 2027-03" or "1/15 3pm" belongs to what follows.
		spacedOut := len(fields) == 2 && tight && !touching && separator == "-"
		if spacedOut || p.startsClock() && (p.peek(1) == ":" || !p.touches()) && fields != nil && len(p.peek(0)) <= 2 {
			p.at = before
			break
		}
		value, ok := p.number(1, 4)
		if !ok {
			p.at = before
			break
		}
		fields, tight = append(fields, field{value, len(p.peek(-1))}), tight && touching && separator != " "
	}
	return fields, tight
}

func (p *parser) fullDate(a, b, c field, separator string) finder {
	if separator == "." && p.touches() && p.peek(0) == "." && !isDigits(p.peek(1)) && p.peek(1) != "." {
		p.at++ // 29.01.2008.
	}
	switch {
	case b.width > 2:
		return nil
	case a.width == 4 && c.width <= 2:
		return p.inYear(p.fullYear(a.value), dayOfYear(time.Month(b.value), c.value, c.value))
	case a.width > 2:
		return nil
	case c.width == 4:
		return p.dayAndMonth(a.value, b.value, p.fullYear(c.value))
	case separator == " " && a.width+b.width+c.width != 6:
		return nil
	case a.value > 31 && c.width <= 2:
		return p.inYear(p.shortYear(a.value), dayOfYear(time.Month(b.value), c.value, c.value))
	case c.width == 2 && p.DayFirst == nil && separator != "." && a.value != c.value && p.isRecentLog(a.value):
		p.fail(fault.Invalid("%s could start with the year or with the day", fault.Quote(p.text)).Next("write the year with four digits"))
		fallthrough
	case c.width == 2:
		return p.dayAndMonth(a.value, b.value, p.shortYear(c.value))
	}
	return nil
}

// isRecentLog reports whether two digits are this year's or last year's, and a
// time with seconds is next. Spark and Hadoop write 26/12/30 for 30 December 2026.
func (p *parser) isRecentLog(digits int) bool {
	year := p.Now.Year()
	return (digits == year%100 || digits == (year-1)%100) && p.startsSeconds()
}

// partialDate reads two numbers as a month of a year, or as a day and a month.
func (p *parser) partialDate(a, b field, separator string) finder {
	_, unitFollows := datetime.UnitNamed(p.peek(0)) // 1/2 hour
	_, monthFollows := datetime.MonthNamed(p.peek(0))
	switch {
	case unitFollows, monthFollows:
		return nil
	case a.width == 4 && b.width <= 2:
		return p.inYear(p.fullYear(a.value), wholeMonth(time.Month(b.value)))
	case a.width <= 2 && b.width == 4 && (a.value <= 12 || separator == "/"):
		return p.inYear(p.fullYear(b.value), wholeMonth(time.Month(a.value)))
	case a.width > 2 || b.width > 2:
		return nil
	case separator == "/" && b.value >= 60:
		return p.inYear(p.shortYear(b.value), wholeMonth(time.Month(a.value)))
	case separator == "." && strings.HasPrefix(p.text[p.tokens[p.at-1].end:], ".") && b.value <= 12 && b.value > 0: // 15.03.
		p.take(".")
		return p.anyYear(dayOfYear(time.Month(b.value), a.value, a.value))
	case separator == "/",
		separator == "-" && max(a.value, b.value) > 24 && min(a.value, b.value) <= 12 && p.peek(0) != "of",                       // not hours, as 9-17 are
		separator == "-" && p.DayFirst != nil && len(p.tokens) == 3 && max(a.value, b.value) > 12 && min(a.value, b.value) <= 12, // a date is expected
		p.startsClock() && p.at == 3:
		return p.dayAndMonth(a.value, b.value, p.year())
	}
	return nil
}

// compactDate reads 20270115 or 15012027.
func (p *parser) compactDate() finder {
	digits := p.peek(0)
	if len(digits) != 8 {
		return nil
	}
	number, _ := strconv.Atoi(digits)
	head, tail := number/10000, number%10000
	switch {
	case isLikelyYear(head) && tail < 1300:
		p.at++
		return p.inYear(p.fullYear(head), dayOfYear(time.Month(tail/100), tail%100, tail%100))
	case isLikelyYear(tail) && min(head/100, head%100) <= 12 && max(head/100, head%100) <= 31:
		p.at++
		p.assume(digits + " is a date that ends in its year")
		return p.dayAndMonth(head/100, head%100, p.fullYear(tail))
	}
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
		if s.hasWeekday && dayFirst.first.Weekday() != monthFirst.first.Weekday() { // "Fri 03/04/2026"
			for _, found := range [...]period{dayFirst, monthFirst} {
				if found.first.Weekday() == s.weekday {
					p.assume("the order of day and month that makes it a " + s.weekday.String())
					return found
				}
			}
		}
		p.fail(fault.Invalid("%s could be %d %s (%s) or %s %d (%s)", fault.Quote(p.text),
			a, time.Month(b), dayFirst.first, time.Month(a), b, monthFirst.first).
			Next("name the month, or in time_parse set day_first to true for the first or false for the second"))
		return dayFirst
	}
}
