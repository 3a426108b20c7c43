package phrase

import (
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
)

func (p *parser) weekday() (time.Weekday, bool) {
	weekday, ok := datetime.WeekdayNamed(p.peek(0))
	if ok {
		p.at++
		if p.peek(1) != "." { // two dots start a span
			p.take(".")
		}
	}
	return weekday, ok
}

// onOrAfter returns the first day from date on that is a given weekday.
func onOrAfter(date datetime.Date, weekday time.Weekday) datetime.Date {
	return date + datetime.Date(weekday-date.Weekday()+7)%7
}

func nearestWeekday(weekday time.Weekday) finder {
	return func(s search) period {
		date := onOrAfter(s.from, weekday)
		if !s.accepts(oneDay(date)) {
			date += datetime.Date(7 * s.step())
		}
		return oneDay(date)
	}
}

// nthWeekday counts one weekday on from a date, which itself never counts.
func nthWeekday(weekday time.Weekday, count int, from datetime.Date, backward bool) period {
	s := search{from: from, backward: backward, strict: true}
	weeks := min(count-1, int(datetime.MaxDate)/7+1) // far enough to be out of range
	return oneDay(nearestWeekday(weekday)(s).first + datetime.Date(7*weeks*s.step()))
}

// weekdayThenDirection reads "Friday next" and "Monday last".
func (p *parser) weekdayThenDirection() finder {
	start := p.at
	if weekday, ok := p.weekday(); ok && p.nextIs("next", "last") {
		steps, _ := p.direction()
		if p.peek(0) == "" || p.nextIs("at", ",") {
			return p.relativeWeekday(weekday, steps)
		}
	}
	p.at = start
	return nil
}

// relativeWeekday takes "next Friday" for the first one after today, and "this
// Friday" for the first from today on. Where some people would mean another
// week's, the result says so.
func (p *parser) relativeWeekday(weekday time.Weekday, steps int) finder {
	return func(s search) period {
		found := nearestWeekday(weekday)(search{from: s.today, backward: steps < 0, strict: steps != 0})
		// Weeks start on Monday for some people and on Sunday for others.
		byMonday, bySunday := found.first.Monday() == s.today.Monday(), (found.first+1).Monday() == (s.today+1).Monday()
		switch {
		case steps != 0 && (byMonday || bySunday):
			p.assume("the nearest " + weekday.String() + ", rather than " + (found.first + datetime.Date(7*steps)).String())
		case steps == 0 && !byMonday:
			p.assume("the coming " + weekday.String() + ", rather than " + (found.first - 7).String())
		}
		return found
	}
}

// countedWeekdays reads "three Mondays".
func (p *parser) countedWeekdays() (count int, weekday time.Weekday, ok bool) {
	start := p.at
	count, _ = p.count()
	weekday, ok = datetime.WeekdayNamed(strings.TrimSuffix(p.peek(0), "s"))
	if !ok || count == 0 || count == 1 && p.peek(0) == "mon" { // PostgreSQL's "1 mon" is a month
		p.at = start
		return 0, 0, false
	}
	p.at++
	return count, weekday, true
}

// weekdayShift reads "2 Fridays from now" and "three Mondays ago".
func (p *parser) weekdayShift() finder {
	start := p.at
	inFront := p.take("in")
	if count, weekday, ok := p.countedWeekdays(); ok {
		backward := !inFront && p.take("ago", "back")
		if backward || p.take("from now", "from today", "hence") || inFront {
			return func(s search) period { return nthWeekday(weekday, count, s.today, backward) }
		}
	}
	p.at = start
	return nil
}
