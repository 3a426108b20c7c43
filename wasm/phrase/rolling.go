package phrase

import (
	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// rolling reads "the last 7 days" or "next 3 hours", which end or start at the present.
func (p *parser) rolling() (from, to parts, ok bool) {
	within := p.take("in", "over", "for", "during", "within") && p.peek(0) == "the"
	p.take("the")
	steps, _ := p.direction()
	var size shift
	counted := steps != 0 && p.quantity(&size)
	// Unlike "last week", "the past week" and "in the last week" end today.
	if !counted && steps != 0 && (p.peek(-1) == "past" && p.peek(-2) != "this" || within && p.peek(-1) != "following") {
		size.duration, counted = p.one("day", "week", "month", "year")
	}
	if !counted && steps != 0 {
		size.duration, counted = p.one("fortnight", "hour", "minute", "second")
	}
	if size.duration == (datetime.Duration{Days: 1}) { // the past day
		size.duration = datetime.Duration{Seconds: 24 * 3600}
	}
	if !counted || p.at != len(p.tokens) || size == (shift{}) {
		p.at = 0
		return from, to, false
	}
	size = size.toward(steps < 0)
	near, far := parts{now: true}, parts{now: true, shifts: []shift{size}}
	if !size.duration.HasClock() {
		p.assume("today is counted")
		whole := p.daysAround(size)
		near = parts{days: []finder{func(s search) period { return oneDay(whole(s).end(steps > 0)) }}}
		far = parts{days: []finder{func(s search) period { return oneDay(whole(s).end(steps < 0)) }}}
	}
	if steps > 0 {
		return near, far, true
	}
	return far, near, true
}

// daysAround finds the days of a given size that start or end with today.
func (p *parser) daysAround(size shift) finder {
	return func(s search) period {
		step := datetime.Date(1)
		if size.backward {
			step = -1
		}
		var near, far datetime.Date
		if size.businessDays != 0 {
			near, far = p.addBusinessDays(s.today-step, int(step)), p.addBusinessDays(s.today-step, size.businessDays)
		} else {
			beyond, _, err := s.today.Add(size.duration)
			p.fail(err)
			near, far = s.today, beyond-step
		}
		return period{min(near, far), max(near, far)}
	}
}

// endAfter returns the end of a span that has a length.
func (p *parser) endAfter(start Point, length shift) Point {
	switch {
	case start.HasTime && length.businessDays == 0:
		end, _, err := datetime.Add(start.Time, length.duration)
		p.fail(err)
		return pointAt(end)
	case start.HasTime, length.duration.HasClock(), length == shift{}:
		p.fail(fault.Invalid("%s has a length that does not suit its start", fault.Quote(p.text)).Next("count hours from a time of day, and days from a date"))
		return start
	}
	p.assume("the first day is counted")
	return Point{Date: p.daysAround(length)(search{today: start.Date}).last}
}
