package phrase

import (
	"cmp"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// phrase reads the whole text.
func (p *parser) phrase() Result {
	for len(p.tokens) > 0 && isClosingMark(p.tokens[len(p.tokens)-1].text) {
		p.tokens = p.tokens[:len(p.tokens)-1]
	}
	from, to, isSpan := p.ends()
	if p.at < len(p.tokens) || from.isEmpty() || isSpan && to.isEmpty() {
		p.failToRead()
	}
	if p.err != nil {
		return Result{}
	}
	named := cmp.Or(from.zone, to.zone)
	result := Result{Zoned: named != nil, Location: cmp.Or(named, p.Now.Location())}
	now := p.Now.In(result.Location)
	if isSpan {
		result.Start, result.End = p.span(&from, &to, now)
	} else {
		result.Start, result.End = p.single(&from, now)
	}
	p.fail(result.Start.Date.Check())
	if result.End.Date != 0 {
		p.fail(result.End.Date.Check())
	}
	result.Assumed = p.assumed
	return result
}

func isClosingMark(text string) bool { return text == "." || text == "!" || text == "?" || text == "," }

// ends reads one point in time, or the two ends of a span.
func (p *parser) ends() (from, to parts, isSpan bool) {
	if from, to, isSpan = p.rolling(); isSpan {
		return from, to, true
	}
	if p.take("since") {
		from = p.parts(false)
		for i, find := range from.days {
			from.days[i] = func(s search) period { return find(search{today: s.today, from: s.today, backward: true}) }
		}
		return from, present(from.hasTime()), true
	}
	if p.take("until", "till", "til", "through") {
		to = p.parts(true)
		return present(to.hasTime()), to, true
	}
	p.take("from", "between")
	from = p.parts(false)
	if p.at < len(p.tokens) && (p.spanSeparator() || p.saidBetween() && p.take("and")) {
		return from, p.parts(true), true
	}
	return from, to, false
}

// present is now, or today.
func present(timed bool) parts { return parts{now: timed, days: []finder{daysFromToday(0)}} }

func (p *parser) spanSeparator() bool {
	return p.take("to", "-", "until", "till", "til", "through", "thru", ". .")
}

func (p *parser) saidBetween() bool {
	for _, token := range p.tokens[:p.at] {
		if token.text == "between" {
			return true
		}
	}
	return false
}

// rolling reads "the last 7 days" or "next 3 hours", which end or start at the present.
func (p *parser) rolling() (from, to parts, ok bool) {
	p.take("in", "over", "for", "during", "within")
	p.take("the")
	steps, _ := p.direction()
	var moved shift
	counted := steps != 0 && p.quantity(&moved)
	if !counted && p.peek(-1) == "past" && p.peek(-2) != "this" { // unlike "last week", "the past week" ends today
		moved.duration, counted = p.one("day", "week", "month", "year")
	}
	if !counted && steps != 0 {
		moved.duration, counted = p.one("hour", "minute")
	}
	if !counted || p.at != len(p.tokens) {
		p.at = 0
		return from, to, false
	}
	here := parts{now: moved.duration.HasClock(), shifts: []shift{{}}}
	there := parts{shifts: []shift{moved.toward(steps < 0)}}
	if steps > 0 {
		return here, there, true
	}
	return there, here, true
}

func (p *parser) single(t *parts, now time.Time) (start, end Point) {
	today := datetime.DateOf(now)
	start, end = p.resolve(t, now, search{today: today, from: today, recent: !p.Upcoming})
	undated := !t.hasDay() && t.shifts == nil && !t.now
	if p.Upcoming && start.HasTime && start.Time.Before(now) && (undated || t.hasWeekday && t.days == nil) {
		s := search{today: today, from: today, strict: true}
		if undated {
			s.today++
		}
		return p.resolve(t, now, s)
	}
	if undated {
		p.assume("today")
	}
	return start, end
}

// span resolves two ends, each of which takes from the other what it leaves out.
func (p *parser) span(from, to *parts, now time.Time) (start, end Point) {
	today := datetime.DateOf(now)
	fromUndated, toUndated := !from.hasDay() && from.shifts == nil && !from.now, !to.hasDay() && to.shifts == nil && !to.now
	if toUndated && !from.hasTime() && from.shifts == nil {
		p.fail(fault.Invalid("%s has a time of day at its end but none at its start", fault.Quote(p.text)))
	}
	if fromUndated = fromUndated && to.hasTime() && !to.now; fromUndated {
		from.days, from.weekday, from.hasWeekday, from.shifts = to.days, to.weekday, to.hasWeekday, to.shifts
	}
	if fromUndated || toUndated {
		p.shareHalves(from, to)
	}
	s := search{today: today, from: today}
	if !fromUndated && !toUndated {
		s = p.spanStart(from, to, today)
	}
	start, _ = p.resolve(from, now, s)
	if fromUndated && toUndated {
		p.assume("today")
	}

	toNow := now.In(cmp.Or(to.zone, now.Location()))
	s = search{today: today, from: start.Date, strict: !to.hasTime()}
	if fromUndated || toUndated {
		*to = parts{clock: to.clock, hasClock: to.hasClock, daypart: to.daypart, now: to.now, zoneName: to.zoneName}
		if s.today = start.Date; start.HasTime {
			s.today = datetime.DateOf(start.Time.In(toNow.Location()))
		}
	}
	end, last := p.resolve(to, toNow, s)
	if (fromUndated || toUndated) && start.HasTime && end.HasTime && !end.Time.After(start.Time) {
		s.today++
		p.assume("the span ends on the next day")
		end, _ = p.resolve(to, toNow, s)
	}
	if last.Date != 0 {
		end = last
	}
	if end.before(start) {
		p.fail(fault.Invalid("%s ends, at %s, before it starts, at %s", fault.Quote(p.text), end, start))
	}
	return start, end
}

// spanStart returns the search that finds the start of the span that is under
// way, or else of the next: "20 December to 10 January" on 6 January has begun.
func (p *parser) spanStart(from, to *parts, today datetime.Date) search {
	// These trials must leave neither assumptions nor failures behind.
	defer func(assumed []string, err error) { p.assumed, p.err = assumed, err }(p.assumed, p.err)
	strict := !to.hasTime()
	endAfter := func(s search) period {
		return p.findDays(to, search{today: today, from: p.findDays(from, s).first, strict: strict})
	}
	end := endAfter(search{today: today, from: today, backward: true})
	if byWeekday := from.hasWeekday && from.days == nil; end.last < today || byWeekday && onOrAfter(today.Monday(), from.weekday) > today {
		end = endAfter(search{today: today, from: today})
	}
	return search{today: today, from: end.last, backward: true, strict: strict && from.hasWeekday && from.days == nil}
}

// shareHalves settles the 3 of "3-5pm" and the 5 of "9 to 5", so that the span is as short as it can be.
func (p *parser) shareHalves(from, to *parts) {
	if !from.hasClock || !to.hasClock {
		return
	}
	if to.daypart != nil {
		to.clock, to.daypart = clock{reading: p.during(to.daypart, to.clock)}, nil
	}
	a, b := &from.clock, &to.clock
	gap := func() time.Duration { return (b.reading-a.reading+2*fullDay-1)%fullDay + 1 }
	switch {
	case from.daypart != nil:
		*a, from.daypart = clock{reading: p.during(from.daypart, *a)}, nil
	case b.loose:
		*a = clock{reading: p.settled(*a)}
	case a.loose:
		if a.loose = false; gap() > halfDay {
			a.reading = (a.reading + halfDay) % fullDay
		}
	}
	if b.loose && gap() > halfDay {
		b.reading = (b.reading + halfDay) % fullDay
	}
	b.loose = false
}
