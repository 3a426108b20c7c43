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
	switch {
	case p.take("eow"):
		whole = p.workingPart(weekAt(0, 0, 7))
	case p.take("eom", "month end"):
		whole = monthsAt(0, 1)
	case p.take("eoq", "quarter end"):
		whole = monthsAt(0, 3)
	case p.take("eoy", "year end"):
		whole = monthsAt(0, 12)
	case p.take("start", "beginning"):
		pick = func(d period) datetime.Date { return d.first }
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
	return func(s search) period { return oneDay(pick(whole(s))) }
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

// nth reads "last Friday of March", "first business day of next month" and "second week of June".
func (p *parser) nth() finder {
	start := p.at
	position, ok := p.position()
	if !ok {
		p.at = start
		return nil
	}
	// Each kind counts on from the day just outside the period.
	var nth func(outside datetime.Date) period
	sign := datetime.Date(max(-1, min(1, position)))
	weeks := 7 * (datetime.Date(position) - sign)
	weekday, isWeekday := p.weekday()
	counted := func(weekday time.Weekday, outside datetime.Date) datetime.Date {
		return nthWeekday(weekday, max(position, -position), outside, position < 0).first
	}
	switch {
	case isWeekday:
		nth = func(outside datetime.Date) period { return oneDay(counted(weekday, outside)) }
	case p.businessDay():
		nth = func(outside datetime.Date) period { return oneDay(p.addBusinessDays(outside, position)) }
	case p.take("weekend"):
		nth = func(outside datetime.Date) period {
			saturday := counted(time.Saturday, outside)
			return period{saturday, saturday + 1}
		}
	case p.take("week"):
		nth = func(outside datetime.Date) period {
			p.assume("weeks of seven days, counted from the edge of the period")
			near, far := outside+sign+weeks, outside+7*sign+weeks
			return period{min(near, far), max(near, far)}
		}
	case p.take("day"), position < 0:
		nth = func(outside datetime.Date) period { return oneDay(outside + datetime.Date(position)) }
	}
	var whole finder
	if nth != nil && p.take("of", "in") {
		whole = p.anyDays()
	}
	if whole == nil {
		p.at = start
		return nil
	}
	written := p.text[p.tokens[start].start:p.tokens[p.at-1].end]
	return func(s search) period {
		within := whole(s)
		found := nth(within.end(position > 0) - sign)
		if found.first < within.first || found.first > within.last {
			p.fail(fault.Invalid("there is no %s, from %s to %s", fault.Quote(written), within.first, within.last))
		}
		return found
	}
}
