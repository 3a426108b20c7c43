package phrase

import (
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
}

// shift reads a quantity of time together with the words that direct it.
func (p *parser) shift() (moved shift, ok bool) {
	start := p.at
	ahead := p.take("in", "within", "after")
	moved.backward = !ahead && p.take("minus", "-")
	signed := moved.backward || !ahead && p.take("plus", "+")
	p.take("about", "around", "exactly", "roughly", "approximately", "another", "~")
	counted := p.quantity(&moved)
	if !counted && (ahead || signed || !p.impliedOne(&moved)) {
		p.at = start
		return shift{}, false
	}
	switch {
	case signed:
	case ahead:
		p.take("time", "from now")
		moved.fromNow = true
	case p.take("ago", "back", "earlier", "before now"):
		moved.backward, moved.fromNow = true, true
	case p.take("later", "hence", "ahead", "out", "from now"):
		moved.fromNow = true
	case p.take("before", "prior to"):
		moved.backward = true
		p.expectMore()
	case p.take("after", "from", "on"):
		p.expectMore()
	case p.at == len(p.tokens) && start == 0: // "3 days"
		moved.fromNow = true
		p.assume("counted from now")
	default:
		if _, isWeekday := datetime.WeekdayNamed(p.peek(0)); moved.duration.Weeks == 0 || !isWeekday && p.peek(0) != "today" && p.peek(0) != "tomorrow" {
			p.at = start // it is not "a week tomorrow" either
			return shift{}, false
		}
	}
	return moved.toward(moved.backward), true
}

// toward gives a shift that has only a size its direction.
func (s shift) toward(past bool) shift {
	if s.backward = past; past {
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
	start := p.at
	if count, ok := p.count(); ok && p.businessDay() {
		into.businessDays = count
		return true
	}
	p.at = start
	duration, rest, err := datetime.CutDuration(p.rest())
	if len(rest) == len(p.rest()) {
		return false
	}
	p.fail(err)
	p.skipTo(rest)
	into.duration = duration
	return true
}

// impliedOne reads the "the day" of "the day after tomorrow".
func (p *parser) impliedOne(into *shift) (ok bool) {
	p.take("the")
	if ok = p.businessDay(); ok {
		into.businessDays = 1
	} else {
		into.duration, ok = p.one("day", "week", "month", "year")
	}
	return ok && (p.peek(0) == "after" || p.peek(0) == "before")
}

// weekdayShift reads "2 Fridays from now" and "three Mondays ago".
func (p *parser) weekdayShift() finder {
	start := p.at
	inFront := p.take("in")
	count, counted := p.count()
	weekday, isWeekday := datetime.WeekdayNamed(strings.TrimSuffix(p.peek(0), "s"))
	if counted && isWeekday && count > 0 {
		p.at++
		if backward := !inFront && p.take("ago"); backward || p.take("from now") || inFront {
			return func(s search) period { return nthWeekday(weekday, count, s.today, backward) }
		}
	}
	p.at = start
	return nil
}
