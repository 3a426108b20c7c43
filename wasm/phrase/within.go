package phrase

import (
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// edge reads "end of month", "start of next week", "mid-March" and "EOM".
func (p *parser) edge() finder {
	start := p.at
	var whole finder
	pick := func(d period) datetime.Date { return d.last }
	first := func(d period) datetime.Date { return d.first }
	switch {
	case p.take("eow"):
		whole = p.workingPart(weekAt(0, 0, 7))
	case p.take("eom", "month end"):
		whole = monthsAt(0, 1)
	case p.take("eoq", "quarter end"):
		whole = p.fiscalAt(0, quarterMonths, false)
	case p.take("eofy", "fye", "fiscal year end", "financial year end", "fy end"):
		whole = p.fiscalAt(0, yearMonths, true)
	case p.take("eoy", "year end"):
		whole = monthsAt(0, 12)
	case p.take("bom"):
		whole, pick = monthsAt(0, 1), first
	case p.take("start", "beginning"):
		pick = first
	case p.take("midweek"):
		whole, pick = weekAt(0, 0, 5), middle
	case p.take("middle", "mid"):
		pick = middle
	case !p.take("end"):
		return nil
	}
	if whole == nil {
		p.take("of", "-")
		whole = p.anyDays()
	}
	if whole == nil {
		p.at = start
		return nil
	}
	return func(s search) period {
		within := whole(s)
		date := pick(within)
		if date != within.first && date != within.last {
			p.assume(date.String() + " for the middle")
		}
		return oneDay(date)
	}
}

func middle(d period) datetime.Date {
	if days := d.last - d.first + 1; 28 <= days && days <= 31 {
		return d.first + 14
	}
	return (d.first + d.last) / 2
}

// position reads "second", "last" or "second to last" as 2, -1 or -2.
func (p *parser) position() (int, bool) {
	if p.take("last", "final") {
		return -1, true
	}
	if p.take("penultimate", "next to last") {
		return -2, true
	}
	count, ok := p.ordinal()
	if ok && (p.take("last", "to last", "- to last")) {
		count = -count
	}
	return count, ok && count != 0
}

// nth reads "last Friday of March", "first business day of next month", "second
// week of June" and "last three days of the year".
func (p *parser) nth() finder {
	start := p.at
	position, ok := p.position()
	var pick func(whole period) period
	if ok {
		pick = p.nthUnit(position)
	}
	var whole finder
	if pick != nil && (p.take("of", "in") || position > 0 && !isDigits(p.peek(-2)) && p.nextIs("this", "next", "last")) {
		whole = p.anyDays()
	}
	if whole == nil {
		p.at = start
		return nil
	}
	written := p.text[p.tokens[start].start:p.tokens[p.at-1].end]
	return func(s search) period {
		within := whole(s)
		found := pick(within)
		if found.first < within.first || found.first > within.last {
			p.fail(fault.Invalid("there is no %s, from %s to %s", fault.Quote(written), within.first, within.last))
		}
		return found
	}
}

// nthUnit reads what a position counts, and returns the way to find it in a
// period. A negative position counts from the period's end.
func (p *parser) nthUnit(position int) func(whole period) period {
	backward := position < 0
	// outside is the day just beyond the end that is counted from.
	outside := func(whole period) datetime.Date {
		if backward {
			return whole.last + 1
		}
		return whole.first - 1
	}
	counted := func(weekday time.Weekday, whole period) period {
		return nthWeekday(weekday, max(position, -position), outside(whole), backward)
	}
	if weekday, ok := p.weekday(); ok {
		return func(whole period) period { return counted(weekday, whole) }
	}
	var size shift
	switch {
	case p.businessDay():
		return func(whole period) period { return oneDay(p.addBusinessDays(outside(whole), position)) }
	case p.take("weekend", "wkend", "week end"):
		return func(whole period) period { return weekendFrom(counted(time.Saturday, whole).first) }
	case p.take("half"):
		return func(whole period) period { return p.half(whole, position) }
	case p.nextIs("day", "week", "month", "quarter", "qtr"):
		size.duration, _ = p.one(p.peek(0))
	case max(position, -position) == 1 && p.quantity(&size):
		if size.duration.HasClock() || size.businessDays != 0 {
			return nil
		}
	case backward: // the last of the month
		size.duration.Days = 1
	default:
		return nil
	}
	return func(whole period) period {
		if size.duration.Weeks != 0 {
			p.assume("weeks of seven days, counted from the edge of the period")
		}
		edge, steps := whole.first, position-1
		if backward {
			edge, steps = whole.last+1, position
		}
		after := func(steps int) datetime.Date {
			d := size.duration
			date, _, err := edge.Add(datetime.Duration{Years: d.Years * steps, Months: d.Months * steps, Weeks: d.Weeks * steps, Days: d.Days * steps})
			p.fail(err)
			return date
		}
		return period{after(steps), after(steps+1) - 1}
	}
}

// half returns the first or the other half of a period.
func (p *parser) half(whole period, position int) period {
	split := middle(whole)
	if year, month, day := whole.first.Parts(); whole.last+1 == datetime.NewDate(year+1, month, day) {
		split = datetime.NewDate(year, month+halfMonths, day) - 1
	}
	switch position {
	case 1:
		return period{whole.first, split}
	case 2, -1:
		return period{split + 1, whole.last}
	}
	return period{}
}
