package phrase

import (
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// A stage is a vague part of a period or of a day: "early next week", "the rest of the month".
type stage int

const (
	wholePeriod stage = iota
	early
	mid
	late
	// These are measured from the present, if the period holds it.
	earlier
	later
	remainder
)

func (p *parser) stageWord() (found stage) {
	switch {
	case p.take("early"):
		found = early
	case p.take("mid", "middle of"):
		found = mid
	case p.take("late"):
		found = late
	case p.take("earlier"):
		found = earlier
	case p.take("later"):
		found = later
	case p.take("rest of", "remainder of", "remaining"):
		found = remainder
	default:
		return wholePeriod
	}
	p.take("-")
	return found
}

// stagePart reads a stage, and the "the month" after it, which alone names no period.
func (p *parser) stagePart(t *parts) bool {
	start := p.at
	p.take("in", "for", "during")
	p.take("the")
	if t.stage != wholePeriod || len(t.days) == maxDays {
		p.at = start
		return false
	}
	t.stage = p.stageWord()
	if t.stage == wholePeriod {
		p.at = start
		return false
	}
	start = p.at
	p.take("in", "on", "of", "my")
	if p.peek(0) == "the" || t.stage == remainder {
		if found := p.anyDays(); found != nil {
			t.days = append(t.days, found)
			return true
		}
	}
	p.at = start
	return true
}

// narrow returns a stage of a period of several days.
func (p *parser) narrow(whole period, part stage, today datetime.Date) period {
	holdsToday := whole.first <= today && today <= whole.last
	head, tail := thirds(whole)
	var found period
	switch {
	case part == remainder && !holdsToday:
		p.fail(fault.Invalid("today is not in the period from %s to %s, so it has no rest", whole.first, whole.last))
		return whole
	case part == remainder:
		p.assume("today is counted")
		return period{today, whole.last}
	case part == later && holdsToday:
		found = period{min(today+1, whole.last), whole.last}
	case part == earlier && holdsToday:
		found = period{whole.first, max(today-1, whole.first)}
	case part == early || part == earlier:
		found = period{whole.first, head}
	case part == late || part == later:
		found = period{tail, whole.last}
	default:
		found = oneDay(middle(whole))
	}
	p.assume("that part of the period runs from " + found.first.String() + " to " + found.last.String())
	return found
}

// thirds returns the last day of a period's early part and the first of its late part.
func thirds(whole period) (head, tail datetime.Date) {
	year, month, _ := whole.first.Parts()
	switch days := whole.last - whole.first + 1; {
	case days == 7:
		return whole.first + 2, whole.first + 3
	case 28 <= days && days <= 31:
		return whole.first + 9, whole.first + 20
	case days < 28:
		return whole.first + (days-1)/3, whole.last - (days-1)/3
	default:
		months := int(days+15) * 12 / 365
		third := max(months/3, 1)
		if months == 12 { // the early year is its first quarter
			third = 3
		}
		return monthsFrom(year, month, third).last, datetime.NewDate(year, month+time.Month(months-third), 1)
	}
}

// restOfToday reads "later today", "earlier today" and "the rest of the day" as a span.
func (p *parser) restOfToday(part stage, now time.Time) (start, end Point) {
	today := datetime.DateOf(now)
	if part == earlier {
		p.assume("from midnight until now")
		return pointAt(today.Start(now.Location())), pointAt(now)
	}
	p.assume("from now until midnight")
	return pointAt(now), pointAt((today + 1).Start(now.Location()))
}
