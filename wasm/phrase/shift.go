package phrase

import (
	"slices"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
)

// A shift moves a date or a time: "in 3 days", "2 hours before".
type shift struct {
	duration     datetime.Duration
	businessDays int
	backward     bool
	// fromNow is set unless the shift starts from other words, as "3 days after" does.
	fromNow bool
	// relative is set by "later" and "earlier", which start from a date if one is given.
	relative bool
	// signed is set by + and -, which apply from left to right.
	signed bool
}

func (p *parser) shiftPart(t *parts) bool {
	start := p.at
	if len(t.shifts) == maxShifts {
		return false
	}
	if t.hasClock && p.take("-") { // "9h - 11h" and "0900 - 1700 hours" are spans
		startsSpan := p.startsClock() || len(p.peek(0)) == 4 && isDigits(p.peek(0))
		p.at = start
		if startsSpan {
			return false
		}
	}
	moved, ok := p.shift()
	if !ok && t.hasDay() && !p.nextIs("week of") && isDayWord(p.peek(-1)) { // Monday week
		moved.duration, ok = p.one("week", "fortnight")
	}
	if ok {
		t.shifts = append(t.shifts, moved)
	}
	return ok
}

func isDayWord(word string) bool {
	_, isWeekday := datetime.WeekdayNamed(word)
	return isWeekday || word == "today" || word == "tomorrow"
}

// shift reads a quantity of time together with the words that direct it.
func (p *parser) shift() (moved shift, ok bool) {
	start := p.at
	ahead := p.take("in", "within", "after")
	moved.backward = !ahead && p.take("minus", "-")
	moved.signed = moved.backward || !ahead && p.take("plus", "+")
	p.take("about", "around", "exactly", "roughly", "approximately", "another", "just", "~")
	counted := p.quantity(&moved)
	if !counted && (ahead || moved.signed || !p.impliedOne(&moved)) {
		p.at = start
		return shift{}, false
	}
	p.take("or so")
	switch {
	case moved.signed:
	case ahead:
		p.take("time")
		moved.fromNow = p.take("from now", "in the future") || !p.take("from", "after", "of")
	case p.take("ago", "back", "before now", "in the past"):
		moved.backward, moved.fromNow = true, true
	case p.take("hence", "ahead", "out", "from now on", "from now", "in the future", "left"):
		moved.fromNow = true
	case p.take("before", "prior to", "earlier than"):
		moved.backward = true
		p.expectMore()
	case p.take("after", "from", "on", "later than", "following", "past"):
		p.expectMore()
	case p.take("earlier", "later"):
		moved.backward, moved.fromNow, moved.relative = p.peek(-1) == "earlier", true, true
	case p.at == len(p.tokens) && (start == 0 || start == 1 && slices.Contains([]string{"for", "about", "around"}, p.tokens[0].text)): // "3 days"
		moved.fromNow = true
		p.assume("counted from now")
	case moved.duration.Weeks == 0 || !isDayWord(p.peek(0)): // nor is it "a week tomorrow"
		p.at = start
		return shift{}, false
	}
	return moved.toward(moved.backward), true
}

// lengthPart reads the "for 2 hours" or "3 days starting" that gives a span's length.
func (p *parser) lengthPart(t *parts) bool {
	start := p.at
	marked := p.take("for", "lasting") || p.peek(0) == "/" && p.peek(1) != "" && p.peek(1)[0] == 'p' && p.take("/") // ISO 8601's start/duration
	var length shift
	if t.length == nil && (marked || p.has("starting", "beginning", "commencing")) && !p.nextIs("a quarter past", "a quarter to", "a quarter after") && p.quantity(&length) {
		introduces := p.take("starting from", "starting", "beginning", "commencing") || marked && !p.nextIs("from now") && p.take("from")
		alone := start == 0 && p.at == len(p.tokens)
		if introduces || marked && !alone && !p.nextIs("from now", "ago", "after", "before", "later", "earlier") {
			t.length = &length
			return true
		}
	}
	p.at = start
	return false
}

// toward gives a shift that has only a size its direction.
func (s shift) toward(past bool) shift {
	s.backward = past
	if past {
		s.duration, s.businessDays = s.duration.Negated(), -s.businessDays
	}
	return s
}

// one reads one of some units' names as a duration of one such.
func (p *parser) one(units ...string) (datetime.Duration, bool) {
	if !p.take(units...) {
		return datetime.Duration{}, false
	}
	duration, err := datetime.ParseDuration("1 " + p.peek(-1))
	return duration, err == nil
}

func (p *parser) expectMore() {
	if p.at == len(p.tokens) {
		p.failToRead()
	}
}

// quantity reads "3 days", "1h30m" or "5 business days".
func (p *parser) quantity(into *shift) bool {
	if !p.numberIsNext() || isDigits(p.peek(0)) && (p.peek(1) == "" || p.peek(1) == ":" || p.peek(1) == "am" || p.peek(1) == "pm" || p.startsMonth(1)) {
		return false
	}
	start := p.at
	if count, ok := p.count(); ok && p.businessDay() {
		into.businessDays = count
		return true
	}
	p.at = start
	duration, rest, err := datetime.CutDuration(p.rest())
	if word := p.peek(0); word == "p" || word == "pt" {
		iso, after, _ := strings.Cut(p.rest(), " ")
		if read, unread := datetime.ParseDuration(iso); unread == nil {
			duration, rest = read, after
		}
	}
	if len(rest) == len(p.rest()) {
		return false
	}
	p.fail(err)
	p.skipTo(rest)
	into.duration = duration
	return true
}

// startsQuantity reports whether an amount of time is next.
func (p *parser) startsQuantity() bool {
	trial := *p
	return trial.quantity(&shift{})
}

// impliedOne reads the "the day" of "the day after tomorrow".
func (p *parser) impliedOne(into *shift) (ok bool) {
	p.take("the")
	ok = p.businessDay()
	if ok {
		into.businessDays = 1
	} else {
		into.duration, ok = p.one("day", "month", "year")
	}
	if !ok || !p.nextIs("after", "before") {
		return false
	}
	if into.duration.Months != 0 || into.duration.Years != 0 {
		p.assume("the one day that is a " + p.peek(-1) + " " + p.peek(0))
	}
	return true
}
