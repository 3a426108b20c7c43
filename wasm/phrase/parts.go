package phrase

import (
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

const (
	// maxShifts bounds the work, since each may count thousands of business days.
	maxShifts = 3
	// maxDays is how often one text may name its day, as "tomorrow, Jan 7" does twice.
	maxDays = 2
)

// parts are what the words for one point in time have said, in any order.
type parts struct {
	days []finder // which must agree

	weekday    time.Weekday
	hasWeekday bool
	// ordinalDay is set for "the 13th", whose month a weekday may settle.
	ordinalDay bool
	stage      stage
	// dayBeforeTime is set for "Friday 4pm". As the end of a span, its day is its own.
	dayBeforeTime bool

	clock    clock
	hasClock bool
	daypart  *daypart
	// now is set by "now" and "this time", which give the time of day.
	now bool

	shifts []shift
	// length is the "for 2 hours" that makes the point the start of a span.
	length *shift

	zone writtenZone
}

func (t *parts) hasDay() bool { return t.days != nil || t.hasWeekday }

func (t *parts) hasTime() bool { return t.hasClock || t.daypart != nil || t.now }

func (t *parts) isEmpty() bool { return !t.hasDay() && !t.hasTime() && t.shifts == nil }

// isUndated reports whether t is a time of day alone.
func (t *parts) isUndated() bool { return !t.hasDay() && t.shifts == nil && !t.now }

// isWeekdayOnly reports whether a weekday is all that t says about its day.
func (t *parts) isWeekdayOnly() bool { return t.hasWeekday && t.days == nil }

// parts reads as many parts as are next, with the small words between them.
// closing is set for the end of a span.
func (p *parser) parts(closing bool) (t parts) {
	for p.at < len(p.tokens) && p.err == nil {
		start := p.at
		p.take(",", ";", "·", "⋅", "•", "|", ".")
		p.take("(", "[")
		if !p.lengthPart(&t) {
			p.take("due", "starting from", "starting", "as of", "for", "sometime", "some time", "anytime", "any time", "all day")
			timed := p.take("at", "@", "by", "no later than")
			timed = p.take("about", "around", "exactly", "approximately", "approx .", "approx", "roughly", "~") || timed
			if !p.part(&t, timed || closing && t.isEmpty()) {
				p.at = start
				break
			}
		}
		p.take(") )", ")", "]")
	}
	return t
}

// part reads one part into t, unless t has one of its kind. If timed is set, a
// number alone is an hour.
func (p *parser) part(t *parts, timed bool) bool {
	if p.at == len(p.tokens) {
		return false
	}
	if p.take("now", "immediately", "right now", "just now", "right away", "currently", "the moment", "present", "the present") || p.sameTime(t) {
		t.now = true
		return !t.hasClock && t.daypart == nil
	}
	if timed && p.timePart(t, !p.startsDate()) {
		return true
	}
	if t.days != nil && p.startsDottedClock() && p.timePart(t, true) { // the 02.30.45 after a date is no second date
		return true
	}
	return p.dayPart(t) || p.timePart(t, p.hourFollows(t)) || p.shiftPart(t) || p.stagePart(t) || p.zonePart(t) || p.joinedPart(t) ||
		t.hasClock && p.take("sharp", "ish", "on the dot", "approximately", "approx", "exactly") || !t.isEmpty() && p.take("local time", "my time", "local", "all day", "or so")
}

// joinedPart reads a date's time, or a time's date, after the mark that joins them.
func (p *parser) joinedPart(t *parts) bool {
	start := p.at
	if (t.hasDay() || t.daypart != nil) && !t.hasClock && !t.now {
		switch {
		case p.take("after", "before"):
			bound := p.peek(-1)
			if p.timePart(t, !p.startsDate()) {
				p.assume(openEnds[bound])
				return true
			}
		case p.take("t", "from", "in between", "between"):
			if p.timePart(t, !p.startsDate()) {
				return true
			}
		case p.take(":", "_", "/"), !p.touches() && p.take("-"), p.take("-") && p.startsSeconds():
			if p.timePart(t, false) {
				return true
			}
		}
		p.at = start
	}
	if p.peek(-1) == "week" && isDayWord(p.peek(1)) && p.peek(2) == "" && p.take("-") && p.weekdayPart(t) { // next week - Tuesday
		return true
	}
	p.at = start
	// "2:30 PM - 15 Mar 2026" and "Monday - March 15" are no spans.
	if t.days == nil && t.shifts == nil && !t.now && t.hasClock != t.hasWeekday && !p.probing && p.take("-") {
		trial := *p
		trial.probing = true
		after := trial.parts(false)
		if after.days != nil && (t.hasClock && !after.hasTime() || t.hasWeekday && !after.hasWeekday && p.startsDate()) {
			return true
		}
	}
	p.at = start
	return false
}

// sameTime reads "this time", and the "next week" of "this time next week" as a shift.
func (p *parser) sameTime(t *parts) bool {
	if !p.take("this time", "same time", "the same time") {
		return false
	}
	start := p.at
	steps, _ := p.direction()
	if duration, ok := p.one("week", "month", "year"); ok && steps != 0 {
		t.shifts = append(t.shifts, shift{duration: duration, fromNow: true}.toward(steps < 0))
	} else {
		p.at = start
	}
	return true
}

// startsDate reports whether a date is next, as in "by 15 January". At 2030 is a time.
func (p *parser) startsDate() bool {
	trial := *p
	return trial.numericDate() != nil || trial.monthDate() != nil || trial.dayOfMonth() != nil ||
		p.peek(-1) != "at" && trial.numberedPeriod() != nil
}

// hourFollows reports whether a number alone would be an hour: in "tomorrow 9",
// "9 tonight", "9 UTC" and "9-5", but not in "Friday 8".
func (p *parser) hourFollows(t *parts) bool {
	word := p.peek(0)
	compact := (len(word) == 4 || len(word) == 6 && t.hasDay()) && isDigits(word)
	if compact && len(p.tokens) == 1 && word[0] != '0' && word < "2400" && word[2] < '6' {
		p.assume(word + " is a time of day, not a year")
		return true
	}
	if t.daypart != nil || p.peek(-1) == "tomorrow" || p.peek(-1) == "today" || p.peek(-1) == "yesterday" || compact && (t.hasDay() || word[0] == '0') {
		return true
	}
	trial := *p
	if _, ok, _ := trial.writtenClock(); !ok {
		return false
	}
	if p.startsDottedClock() && (t.hasDay() || p.peek(2) >= "30" || p.peek(2) == "00" || len(word) == 2 && word > "12" && p.peek(2) > "12") { // 8.25 may be a date
		return true
	}
	return trial.spanSeparator() || trial.take("today", "tomorrow", "utc", "gmt") || trial.daypartWords(&parts{})
}

func (p *parser) timePart(t *parts, bare bool) bool {
	if t.now {
		return false
	}
	if !t.hasClock {
		start := p.at
		found, ok := p.clock(bare)
		if ok {
			found.introduced = start > 0 && (p.tokens[start-1].text == "at" || p.tokens[start-1].text == "by")
			t.clock, t.hasClock, t.dayBeforeTime = found, true, t.hasDay()
			return true
		}
	}
	return t.daypart == nil && p.daypartWords(t)
}

func (p *parser) dayPart(t *parts) bool {
	start := p.at
	if _, isClock := p.namedClock(); isClock { // "end of day" is no edge of a period
		p.at = start
		return false
	}
	if !p.take("on", "in", "during", "over", "throughout") && (t.hasWeekday || t.hasTime()) {
		p.take("of")
	}
	if t.isWeekdayOnly() && p.nextIs("from last week", "from this week", "from next week") {
		p.at++
	}
	before := p.at
	found := p.days()
	if found != nil {
		t.ordinalDay = p.isOrdinalDay(before)
	}
	if found == nil && t.isWeekdayOnly() {
		found = p.dayAfterWeekday()
	}
	if found == nil {
		if p.peek(-1) == "in" && p.at > start {
			p.at = start
		}
		found = p.weekdayShift()
	}
	if found != nil && len(t.days) < maxDays {
		t.days = append(t.days, found)
		return true
	}
	if found == nil && p.weekdayPart(t) {
		return true
	}
	p.at = start
	return false
}

// isOrdinalDay reports whether the tokens just read, from start on, are "the 13th".
func (p *parser) isOrdinalDay(start int) bool {
	trial := *p
	trial.at = start
	trial.take("the")
	_, ok := trial.ordinal()
	return ok && trial.at == p.at
}

func (p *parser) weekdayPart(t *parts) bool {
	p.take("the")
	weekday, ok := p.weekday()
	if ok && t.hasWeekday && weekday != t.weekday {
		p.fail(fault.Invalid("%s names two different weekdays", fault.Quote(p.text)).Next(`for a span, write "%s to %s"`, t.weekday, weekday))
	}
	if ok {
		t.weekday, t.hasWeekday = weekday, true
	}
	return ok
}

// dayAfterWeekday reads the 19 of "Tuesday 19", where it is unlikely to be an hour.
func (p *parser) dayAfterWeekday() finder {
	start := p.at
	if _, afterWeekday := datetime.WeekdayNamed(p.peek(-1)); afterWeekday && isDigits(p.peek(0)) && !p.startsDottedClock() {
		day, ok := p.dayNumber()
		trial := *p
		startsHours := trial.spanSeparator() && isDigits(trial.peek(0))
		if ok && !startsHours && (day > 12 || p.nextIs("at") || p.startsClock()) {
			return p.inAnyMonth(day, day)
		}
	}
	p.at = start
	return nil
}
