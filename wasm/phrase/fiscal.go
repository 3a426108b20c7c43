package phrase

import (
	"fmt"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// The lengths of the parts of a year, in months.
const (
	quarterMonths = 3
	halfMonths    = 6
	yearMonths    = 12
)

// fiscalYear returns the reader's fiscal year, or else the calendar year. If the
// text has said "fiscal", required is set, and the calendar year is no stand-in.
func (p *parser) fiscalYear(required bool) (fiscal datetime.FiscalYear) {
	if p.FiscalYear != nil {
		fiscal = p.FiscalYear()
	}
	if required && fiscal == (datetime.FiscalYear{}) {
		p.fail(fault.Invalid("the start of the fiscal year is not known").
			Next("give the dates, or set fiscal_year_start in the calendar named default"))
	}
	return fiscal
}

// fiscalMonths returns one quarter, half or whole of a fiscal year, which begins offset months into it.
func fiscalMonths(fiscal datetime.FiscalYear, year, offset, months int) period {
	first, last := fiscal.Months(year, offset, months)
	return period{first, last}
}

// statingFiscal makes a finder say which part of which fiscal year it found.
func (p *parser) statingFiscal(fiscal datetime.FiscalYear, months int, find finder) finder {
	if fiscal.IsCalendarYear() {
		return find
	}
	return func(s search) period {
		assumed := p.assumed
		found := find(s)
		p.assumed = assumed // "the year 2027" would not say which kind of year
		year, offset := fiscal.Locate(found.first)
		part := map[int]string{quarterMonths: fmt.Sprintf("Q%d of ", offset/months+1), halfMonths: fmt.Sprintf("H%d of ", offset/months+1)}
		p.assume(fmt.Sprintf("%sfiscal year %d, from %v to %v", part[months], year, found.first, found.last))
		return found
	}
}

// fiscalAt finds the fiscal quarter or year that is so many steps from today's.
func (p *parser) fiscalAt(steps, months int, required bool) finder {
	return func(s search) period {
		fiscal := p.fiscalYear(required)
		return p.statingFiscal(fiscal, months, func(s search) period {
			year, offset := fiscal.Locate(s.today)
			return fiscalMonths(fiscal, year, (offset/months+steps)*months, months)
		})(s)
	}
}

// fiscalUnit reads "fiscal year" or "fiscal quarter", as the one so many steps from today's.
func (p *parser) fiscalUnit(steps int) finder {
	switch {
	case p.take("fiscal quarter", "financial quarter", "fiscal qtr", "fq"):
		return p.fiscalAt(steps, quarterMonths, true)
	case p.take("fiscal year", "financial year", "fy"):
		return p.fiscalAt(steps, yearMonths, true)
	}
	return nil
}

// A yearPart is the number'th quarter or half of a year.
type yearPart struct{ number, months int }

// quarterOrHalf reads "Q3", "3Q", "third quarter", "third fiscal quarter" or "H1".
// saidFiscal reports whether the word fiscal was in it.
func (p *parser) quarterOrHalf() (part yearPart, saidFiscal, ok bool) {
	start := p.at
	part.number, ok = p.ordinal()
	if !ok && len(p.peek(0)) == 1 && p.peek(1) == "q" {
		part.number, ok = p.number(1, 1)
	}
	saidFiscal = p.take("fiscal", "financial")
	switch {
	case p.take("quarter", "qtr", "q"):
		part.months = quarterMonths
	case p.take("fq"):
		part.months, saidFiscal = quarterMonths, true
	case ok && p.take("half"), !ok && p.take("h"):
		part.months = halfMonths
	}
	if ok {
		p.take("of the year")
	} else if !p.startsClock() {
		part.number, ok = p.number(1, 2)
	}
	if !ok || part.months == 0 || part.number < 1 || part.number*part.months > yearMonths {
		p.at = start
		return yearPart{}, false, false
	}
	return part, saidFiscal, true
}

// A markedYear is a year's number that says which kind of year it is, as FY27 and CY27 do.
type markedYear struct {
	number func(search) int
	fiscal bool
}

// markedYear reads "FY27", "fiscal 2027", "FY 2026-27", "CY27" or "next fiscal year".
func (p *parser) markedYear() (year markedYear, ok bool) {
	start := p.at
	p.take("the")
	steps, directed := p.direction()
	complete := p.take("fiscal year", "financial year", "fy") // "fiscal" alone needs a number
	year.fiscal = complete || p.take("fiscal")
	if !directed && (year.fiscal || p.take("calendar year", "cy")) {
		year.number = p.yearNumber(year.fiscal)
	}
	if year.number == nil && complete {
		year.number = p.fiscalYearAt(steps)
	}
	if year.number == nil {
		p.at = start
	}
	return year, year.number != nil
}

// fiscalYearAt gives the number of the fiscal year that is so many steps from today's.
func (p *parser) fiscalYearAt(steps int) func(search) int {
	return func(s search) int {
		current, _ := p.fiscalYear(false).Locate(s.today)
		return current + steps
	}
}

// yearNumber reads the "27" or "2027" after FY or CY. A fiscal year may also be written as both of its years, "2026-27".
func (p *parser) yearNumber(fiscal bool) func(search) int {
	start := p.at
	p.take("'", "-")
	digits := len(p.peek(0))
	written, ok := p.number(2, 4)
	if !ok || digits == 3 {
		p.at = start
		return nil
	}
	number := p.fullYear(written)
	if digits == 2 {
		number = p.shortYear(written)
	}
	afterNumber := p.at
	if fiscal && p.touches() && p.take("-", "/") {
		if second, ok := p.number(2, 4); ok && second%100 == (written+1)%100 {
			return func(s search) int {
				year, _ := p.fiscalYear(true).Locate(datetime.NewDate(number(s), 12, 31))
				return year
			}
		}
	}
	p.at = afterNumber
	return number
}

// partOfYear reads a quarter or a half with any year beside it, or a [markedYear]
// alone. Quarters and halves are fiscal if the reader has a fiscal year, unless
// the text says "calendar" or CY.
func (p *parser) partOfYear() finder {
	start, assumed := p.at, p.assumed
	year, marked := p.markedYear()
	afterYear := p.at
	if marked {
		p.take("-", ",")
	} else {
		year.number = p.leadingYear()
	}
	saidCalendar := p.take("calendar")
	part, saidFiscal, ok := p.quarterOrHalf()
	switch {
	case !ok && !marked:
		p.at, p.assumed = start, assumed
		return nil
	case !ok:
		p.at, part = afterYear, yearPart{1, yearMonths}
	case year.number == nil:
		year, marked = p.yearAfterPart(saidCalendar)
	}
	saidCalendar = saidCalendar || marked && !year.fiscal
	return func(s search) period {
		var fiscal datetime.FiscalYear
		if !saidCalendar {
			fiscal = p.fiscalYear(saidFiscal || year.fiscal)
		}
		in := func(year int) period { return fiscalMonths(fiscal, year, (part.number-1)*part.months, part.months) }
		find := func(s search) period { return in(year.number(s)) }
		if year.number == nil {
			// A fiscal year's number may differ by one from the calendar year's, so the search starts a year early.
			find = p.anyYear(func(year int) (period, error) { return in(year - s.step()), nil })
		}
		return p.statingFiscal(fiscal, part.months, find)(s)
	}
}

// yearAfterPart reads the year, if there is one, that follows a quarter or a half.
func (p *parser) yearAfterPart(saidCalendar bool) (year markedYear, marked bool) {
	start := p.at
	p.take("of", "in", ",", "-", "/")
	if year, ok := p.markedYear(); ok {
		return year, true
	}
	if steps, ok := p.direction(); ok && !saidCalendar && p.take("year", "yr") {
		return markedYear{number: p.fiscalYearAt(steps)}, false
	}
	p.at = start
	return markedYear{number: p.yearAfter()}, false
}
