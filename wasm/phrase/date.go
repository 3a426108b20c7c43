package phrase

import (
	"strconv"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
)

// dayOfYear is a month and a run of its days, as a function of the year.
func dayOfYear(month time.Month, first, last int) func(year int) (period, error) {
	return func(year int) (found period, err error) {
		found.first, err = datetime.ValidDate(year, month, first)
		if err != nil {
			return found, err
		}
		found.last, err = datetime.ValidDate(year, month, last)
		return found, err
	}
}

// wholeMonth is a month as a function of the year.
func wholeMonth(month time.Month) func(year int) (period, error) {
	return func(year int) (period, error) {
		_, err := datetime.ValidDate(year, month, 1)
		return monthsFrom(year, month, 1), err
	}
}

func (p *parser) month() (time.Month, bool) {
	month, ok := datetime.MonthNamed(p.peek(0))
	if ok {
		p.at++
		if p.peek(1) != "." { // two dots start a span
			p.take(".")
		}
	}
	return month, ok
}

// dayNumber reads the "15", "15th" or "fifteen" of a date, but not the hour of
// "15:00" or "3pm", nor the count of "3 days".
func (p *parser) dayNumber() (int, bool) {
	start := p.at
	if day, ok := p.ordinal(); ok {
		return day, true
	}
	if !p.numberIsNext() || len(p.peek(0)) > 2 && isDigits(p.peek(0)) {
		return 0, false
	}
	if _, isYear := p.yearInWords(); isYear || isDigits(p.peek(0)) && p.startsClock() || p.startsQuantity() {
		p.at = start
		return 0, false
	}
	day, ok := p.number(1, 2)
	if !ok {
		day, ok = p.numberInWords()
	}
	if !ok || p.nextIs("am", "pm", "oclock") {
		p.at = start
		return 0, false
	}
	return day, true
}

// dayNumbers reads "15" or "15-20".
func (p *parser) dayNumbers() (first, last int, ok bool) {
	first, ok = p.dayNumber()
	if !ok {
		return 0, 0, false
	}
	start := p.at
	if p.spanSeparator() {
		p.take("the")
		last, ok = p.dayNumber()
		if ok && last > first && last <= 31 {
			return first, last, true
		}
	}
	p.at = start
	return first, first, true
}

// monthDate reads "January 15", "15th of Jan 2027", "15-Jan-27", "2027-Jan-15", "Jan 15-20" or "March".
func (p *parser) monthDate() finder {
	start := p.at
	for _, read := range [...]func(*parser) finder{(*parser).yearThenMonth, (*parser).dayThenMonth, (*parser).monthThenDay} {
		if found := read(p); found != nil {
			return found
		}
		p.at = start
	}
	return nil
}

func (p *parser) yearThenMonth() finder {
	year, ok := p.number(4, 4)
	joined := p.touches() && p.take("-", "/", ".") && p.touches()
	p.take(",")
	if !ok || !joined && (!isLikelyYear(year) || p.peek(-1) == "-") {
		return nil
	}
	month, ok := p.month()
	if !ok {
		return nil
	}
	afterMonth := p.at
	if p.touches() {
		p.take("-", "/")
	}
	if first, last, ok := p.dayNumbers(); ok {
		return p.inYear(p.fullYear(year), dayOfYear(month, first, last))
	}
	p.at = afterMonth
	return p.inYear(p.fullYear(year), wholeMonth(month))
}

func (p *parser) dayThenMonth() finder {
	first, last, ok := p.dayNumbers()
	if !ok {
		return nil
	}
	p.take("day of", "of", "-", "/", ".", ",")
	month, ok := p.month()
	if !ok {
		return nil
	}
	return p.withYear(dayOfYear(month, first, last))
}

func (p *parser) monthThenDay() finder {
	p.take("month of")
	month, ok := p.month()
	if !ok {
		return nil
	}
	afterMonth := p.at
	joined := p.touches() && p.take("-") && p.touches() || p.take("/")
	if !joined {
		p.at = afterMonth
		p.take("the", "from the", "from", "between the", "between", ",")
	}
	beforeDay := p.at
	first, last, ok := p.dayNumbers()
	_, anotherMonth := datetime.MonthNamed(p.peek(0))
	anotherMonth = anotherMonth || p.peek(0) == "of" && p.startsMonth(1)
	switch {
	case !ok, anotherMonth && last == first: // "March, 5 April" starts another date
		p.at = afterMonth
		return p.yearly(wholeMonth(month))
	case first > 31 && p.at == beforeDay+1: // May 97
		return p.inYear(p.shortYear(first), wholeMonth(month))
	case anotherMonth, joined && last != first && p.at == beforeDay+3: // "Jan 15 to 20 Feb", "Jan-15-27"
		p.at, last = beforeDay, first
		p.dayNumber()
	}
	return p.withYear(dayOfYear(month, first, last))
}

func (p *parser) startsMonth(ahead int) bool {
	_, ok := datetime.MonthNamed(p.peek(ahead))
	return ok
}

// withYear is [parser.yearly] for a day of a month, whose year may be two bare digits.
func (p *parser) withYear(in func(year int) (period, error)) finder {
	if year := p.yearAfter(); year != nil {
		return p.inYear(year, in)
	}
	return p.anyYear(in)
}

// yearAfter reads the year, in any form, that may follow a date or a period.
func (p *parser) yearAfter() func(search) int {
	if year := p.year(); year != nil {
		return year
	}
	return p.trailingYear()
}

// dayOfMonth reads "15th" or "the 15", which is the next one, or "15 of next month".
func (p *parser) dayOfMonth() finder {
	start := p.at
	marked := (p.peek(-1) == "the" || p.peek(-1) == "on") && isDigits(p.peek(0)) && p.peek(1) != "."
	if _, isOrdinal := p.ordinal(); isOrdinal {
		// "2nd Tuesday" is not the 2nd, and "second" alone is a unit.
		_, countsWeekdays := datetime.WeekdayNamed(p.peek(0))
		marked = !countsWeekdays && p.peek(0) != "thing" && (p.peek(-1) != "second" || p.peek(-2) == "the" || p.at > start+1)
	}
	p.at = start
	first, last, ok := p.dayNumbers()
	afterDay := p.at
	p.take("of", "in", ",")
	p.take("the")
	if steps, _ := p.direction(); ok && p.at > afterDay && p.take("month") {
		return func(s search) period {
			year, month, _ := monthsAt(steps, 1)(s).first.Parts()
			found, err := dayOfYear(month, first, last)(year)
			p.fail(err)
			return found
		}
	}
	if !ok || !marked {
		p.at = start
		return nil
	}
	p.at = afterDay
	return p.inAnyMonth(first, last)
}

// inAnyMonth finds the next month that has certain days.
func (p *parser) inAnyMonth(first, last int) finder {
	return func(s search) period {
		found := p.recurring(s, func(steps int) (period, error) {
			year, month, _ := monthsAt(steps, 1)(search{today: s.from}).first.Parts()
			return dayOfYear(month, first, last)(year)
		})
		year, month, _ := found.first.Parts()
		p.assume("the month of " + month.String() + " " + strconv.Itoa(year))
		return found
	}
}
