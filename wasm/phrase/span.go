package phrase

import (
	"cmp"
	"slices"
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
	if p.at < len(p.tokens) || from.isEmpty() || isSpan && (to.isEmpty() || from.length != nil || to.length != nil) {
		p.failToRead()
	}
	p.settleZone(&from.zone)
	p.settleZone(&to.zone)
	if p.err != nil {
		return Result{}
	}
	// A zone at one end of a span holds for both.
	if from.zone.location == nil {
		from.zone = to.zone
	} else if to.zone.location == nil {
		to.zone = from.zone
	}
	if !isSpan && from.zone.isAnywhereOnEarth() && !from.hasTime() && from.shifts == nil {
		from.clock, from.hasClock = clock{reading: fullDay - time.Second, note: "a deadline anywhere on Earth is at 23:59:59"}, true
	}
	result := Result{Zoned: from.zone.location != nil, Location: cmp.Or(from.zone.location, p.Now.Location())}
	now := p.Now.In(result.Location)
	if isSpan {
		result.Start, result.End = p.span(&from, &to, now)
	} else {
		result.Start, result.End = p.single(&from, now)
	}
	if from.length != nil && p.err == nil {
		result.End = p.endAfter(result.Start, *from.length)
	}
	p.fail(result.Start.Date.Check())
	if result.End.Date != 0 {
		p.fail(result.End.Date.Check())
	}
	if result.Start.HasTime {
		result.Location = result.Start.Time.Location() // a log's MST may have become -07:00
	}
	// As for ISO 8601, an offset that the reader's zone is using stands for that zone.
	if own := p.Now.Location(); p.hasYear && !isSpan && result.Start.HasTime && from.zone.offset == result.Location &&
		offsetAt(own, result.Start.Time) == offsetAt(result.Location, result.Start.Time) && result.Location != time.UTC {
		result.Location, result.Start.Time = own, result.Start.Time.In(own)
	}
	result.Assumed = p.assumed
	return result
}

func isClosingMark(text string) bool { return text == "." || text == "!" || text == "?" || text == "," }

// ends reads one point in time, or the two ends of a span.
func (p *parser) ends() (from, to parts, isSpan bool) {
	from, to, isSpan = p.rolling()
	switch {
	case isSpan:
		return from, to, true
	case p.take("since", "ever since"):
		from = p.parts(true)
		for i, find := range from.days {
			from.days[i] = func(s search) period { return find(search{today: s.today, from: s.today, backward: true}) }
		}
		return from, present(from.hasTime()), true
	case p.until():
		to = p.parts(true)
		return present(to.hasTime()), to, true
	}
	bound := p.bound()
	p.take("from", "between", "in between", "starting from", "beginning from", "beginning on", "beginning at")
	from = p.parts(bound != "" || p.peek(-1) == "at")
	if bound != "before" && (p.spanSeparator() || bound == "after" && p.take("but before", "and before", "before")) {
		return from, p.parts(true), true
	}
	if p.take("onwards", "onward", "or later") {
		p.assume(openEnds["after"])
	}
	if bound != "" && !from.hasClock {
		p.fail(fault.Invalid("%s is open at one end", fault.Quote(p.text)).Next(`name the day itself, or both ends, as in "Monday to Friday"`))
	}
	p.assume(openEnds[bound])
	return from, to, false
}

// openEnds says what the result is for "after 2pm" and "before 2pm".
var openEnds = map[string]string{
	"after":  "only the start is given, since the text has no end",
	"before": "only the end is given, since the text has no start",
}

// bound reads the "after" or "before" of "after 2pm", and returns that word.
func (p *parser) bound() string {
	start := p.at
	p.take("anytime", "any time", "sometime", "some time")
	switch {
	case p.take("after", "later than") && !p.startsQuantity(): // "after 5 days" is a shift
		return "after"
	case p.peek(-1) != "after" && p.take("before", "earlier than", "prior to"):
		return "before"
	}
	p.at = start
	return ""
}

// present is now, or today.
func present(timed bool) parts { return parts{now: timed, days: []finder{daysFromToday(0)}} }

func (p *parser) until() bool {
	return p.take("until", "untill", "till", "til", "through to", "through", "thru", "up to", "up until") //nolint:misspell // as people type it
}

func (p *parser) spanSeparator() bool {
	isoInterval := p.peek(0) == "/" && len(p.peek(1)) >= 4 && isDigits(p.peek(1))
	return p.until() || p.take("to", "- -", "- >", "-", ". . .", ". .", "…", "~", "→") ||
		isoInterval && p.take("/") || p.saidBetween() && p.take("and")
}

func (p *parser) saidBetween() bool {
	return slices.ContainsFunc(p.tokens[:p.at], func(t token) bool { return t.text == "between" })
}

// searchFor returns the search for a day that the text leaves open.
func (p *parser) searchFor(t *parts, today datetime.Date) search {
	return search{today: today, from: today, backward: p.Past, recent: !p.Upcoming, logged: t.clock.hasSeconds && !p.Upcoming}
}

func (p *parser) single(t *parts, now time.Time) (start, end Point) {
	today, assumed := datetime.DateOf(now), p.assumed
	start, end = p.resolve(t, now, p.searchFor(t, today))
	if p.Upcoming && start.HasTime && start.Time.Before(now) && (t.isUndated() || t.isWeekdayOnly()) {
		s := search{today: today, from: today, strict: true}
		if t.isUndated() {
			s.today++
		}
		p.assumed = assumed
		return p.resolve(t, now, s)
	}
	switch {
	case t.isUndated():
		p.assume("today")
	case !t.isWeekdayOnly() || t.weekdayAfterShift():
	case p.Past:
		p.assume("the latest " + t.weekday.String())
	case today.Weekday() == t.weekday:
		p.assume(t.weekday.String() + " is today, rather than " + (today + 7).String())
	default:
		p.assume("the coming " + t.weekday.String())
	}
	return start, end
}

// span resolves two ends, each of which takes from the other what it leaves out.
func (p *parser) span(from, to *parts, now time.Time) (start, end Point) {
	today := datetime.DateOf(now)
	fromUndated, toUndated := from.isUndated() && to.hasTime() && !to.now && !to.dayBeforeTime, to.isUndated()
	if toUndated && !from.hasTime() && from.shifts == nil {
		p.fail(fault.Invalid("%s has a time of day at its end but none at its start", fault.Quote(p.text)))
	}
	if fromUndated {
		from.days, from.weekday, from.hasWeekday, from.shifts = to.days, to.weekday, to.hasWeekday, to.shifts
	}
	oneDate := fromUndated || toUndated
	s := p.searchFor(from, today)
	if oneDate {
		p.shareMeridiem(from, to)
	} else {
		s = p.spanStart(from, to, today)
	}
	start, _ = p.resolve(from, now, s)
	switch {
	case fromUndated && toUndated:
		p.assume("today")
	case from.isWeekdayOnly() && from.shifts == nil:
		p.assume(from.weekday.String() + " is " + start.Date.String())
	}

	toNow := now.In(cmp.Or(to.zone.location, now.Location()))
	s = search{today: today, from: start.Date, strict: !to.hasTime() && to.isWeekdayOnly()}
	if oneDate {
		*to = parts{clock: to.clock, hasClock: to.hasClock, daypart: to.daypart, stage: to.stage, now: to.now, zone: to.zone}
		s.today = start.Date
		if start.HasTime {
			s.today = datetime.DateOf(start.Time.In(toNow.Location()))
		}
	}
	end, last := p.resolve(to, toNow, s)
	if oneDate && start.HasTime && end.HasTime && !end.Time.After(start.Time) {
		s.today++
		p.assume("the span ends on the next day")
		end, _ = p.resolve(to, toNow, s)
	}
	if last.Date != 0 {
		end = last
	}
	// A log has no line from next year: these two were given in the wrong order.
	const halfYear = 183
	if logged := p.searchFor(to, today); logged.logged && start.Date <= today && end.Date > today+halfYear {
		end, _ = p.resolve(to, toNow, logged)
	}
	if end.Before(start) {
		p.fail(fault.Invalid("%s ends, at %s, before it starts, at %s", fault.Quote(p.text), end, start))
	}
	return start, end
}

// spanStart returns the search that finds the start of the span that is under
// way, or else of the next: "20 December to 10 January" on 6 January has begun.
func (p *parser) spanStart(from, to *parts, today datetime.Date) search {
	strict := !to.hasTime() && to.isWeekdayOnly()
	endAfter := func(s search) period {
		return p.tryDays(to, search{today: today, from: p.tryDays(from, s).first, strict: strict})
	}
	end := endAfter(search{today: today, from: today, backward: true})
	// It may also be a short one that ended lately, or one that a log recorded.
	start := p.tryDays(from, search{today: today, from: today, backward: true})
	lately := to.days != nil && p.tryDays(to, p.searchFor(to, today)) == end && (today-start.first <= 2*graceDays || to.clock.hasSeconds)
	if !p.Past && (end.last < today && !lately || from.isWeekdayOnly() && onOrAfter(today.Monday(), from.weekday) > today) {
		end = endAfter(search{today: today, from: today})
	}
	return search{today: today, from: end.last, backward: true, strict: !to.hasTime() && from.isWeekdayOnly()}
}

// shareMeridiem settles the 3 of "3-5pm" and the 5 of "9 to 5", so that the span is as short as it can be.
func (p *parser) shareMeridiem(from, to *parts) {
	if !from.hasClock || !to.hasClock {
		return
	}
	if to.daypart != nil {
		to.clock, to.daypart = clock{reading: p.during(to.daypart, to.clock) % fullDay, hasMeridiem: true}, nil
	}
	a, b := &from.clock, &to.clock
	gap := func() time.Duration { return (b.reading-a.reading+2*fullDay-1)%fullDay + 1 }
	switch {
	case from.daypart != nil:
		*a, from.daypart = clock{reading: p.during(from.daypart, *a)}, nil
	case !b.hasMeridiem:
		a.reading, a.ambiguous = p.settled(from), false
	case a.ambiguous:
		a.ambiguous = false
		if gap() > halfDay {
			a.reading = (a.reading + halfDay) % fullDay
		}
	}
	if b.ambiguous && gap() > halfDay {
		b.reading = (b.reading + halfDay) % fullDay
	}
	b.ambiguous = false
}
