package phrase

import (
	"fmt"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

const (
	halfDay = 12 * time.Hour
	fullDay = 24 * time.Hour
)

// A meridiem is the half of the day that a text states.
type meridiem int

const (
	unstated meridiem = iota
	am
	pm
)

// A clock is a time of day as it was written.
type clock struct {
	// reading is the time since 00:00. It reaches 24 hours in the night that ends a day.
	reading time.Duration
	// loose is set if it might be twelve hours later: "3:30", but not "03:30" or "3:30am".
	loose bool
	// note, if not empty, is what the result must say was assumed.
	note string
}

func (p *parser) meridiem() meridiem {
	half := am
	if word := p.peek(0); word == "pm" || word == "p" {
		half = pm
	}
	switch {
	case p.take("am", "pm"):
	case p.peek(1) == "." && p.peek(2) == "m" && p.take("a", "p"):
		p.at += 2
		p.take(".")
	case p.touches() && p.take("a", "p"):
	default:
		return unstated
	}
	return half
}

// clock reads a time of day. A number alone is one only if bare is set.
func (p *parser) clock(bare bool) (clock, bool) {
	if named, ok := p.namedClock(); ok {
		return named, true
	}
	start := p.at
	if minutes, ok := p.minutesAround(); ok {
		hour, ok := p.namedClock()
		if !ok {
			hour, ok = p.numericClock(true)
		}
		if ok {
			if hour.reading += minutes; hour.reading < 0 { // a quarter to 12am
				hour.reading += fullDay
			}
			return hour, true
		}
	}
	p.at = start
	return p.numericClock(bare)
}

func (p *parser) namedClock() (clock, bool) {
	start := p.at
	p.take("12 : 00", "12", "twelve", "the")
	switch {
	case p.take("noon", "midday", "mid day"):
		return clock{reading: halfDay}, true
	case p.take("midnight"):
		return clock{reading: fullDay, note: "the midnight that ends the day"}, true
	case p.take("cob", "eob", "close of business", "end of business"):
		p.take("day")
		return clock{reading: 17 * time.Hour, note: "business closes at 17:00"}, true
	case p.take("eod", "end of day", "end of the day"), p.edgeOfNamedDay("end"):
		return clock{reading: fullDay - time.Second, note: "the day ends at 23:59:59"}, true
	case p.take("start of day", "start of the day", "beginning of the day"),
		p.edgeOfNamedDay("start"):
		return clock{}, true
	}
	p.at = start
	return clock{}, false
}

// edgeOfNamedDay takes the "end of" from "end of tomorrow".
func (p *parser) edgeOfNamedDay(edge string) bool {
	day := p.peek(2)
	return (day == "today" || day == "tomorrow" || day == "yesterday") && p.take(edge+" of")
}

// minutesAround reads the "quarter to" or "20 past" before an hour.
func (p *parser) minutesAround() (time.Duration, bool) {
	p.take("a quarter")
	minutes, ok, spelled := 15, true, p.peek(0) == "" || !isDigit(p.peek(0)[0])
	switch {
	case p.peek(-1) == "quarter" && p.peek(-2) == "a", p.take("quarter"):
	case p.take("half"):
		minutes = 30
	default:
		minutes, ok = p.count()
		spelled = p.take("minutes", "mins", "min") || spelled && minutes%5 == 0
	}
	switch {
	case !ok || minutes >= 60:
		return 0, false
	case p.take("past"):
		return time.Duration(minutes) * time.Minute, true
	}
	// In digits, "10 to 5" is a span.
	return -time.Duration(minutes) * time.Minute, spelled && p.take("to")
}

func (p *parser) numericClock(bare bool) (clock, bool) {
	start, written := p.at, p.peek(0)
	hour, minute, second, ok := p.clockFields()
	if !ok {
		p.at = start
		return clock{}, false
	}
	fields := p.at - start
	hasSeconds, compact := fields >= 5, len(written) > 2 && isDigit(written[0])
	marked := p.take("oclock", "o clock")
	half := p.meridiem()
	military := half == unstated && (fields > 1 || compact || bare) && (p.take("hrs", "hours") || p.touches() && p.take("h"))
	isClock := bare || marked || military || half != unstated || fields > 1 && p.tokens[start+1].text != "." && isDigit(written[0])
	if zulu := compact && len(written) == 4 && p.peek(0) == "z"; !isClock && !zulu {
		p.at = start
		return clock{}, false
	}
	twelveHour := 1 <= hour && hour <= 12
	switch {
	case half == unstated:
	case twelveHour:
		hour = hour%12 + 12*int(half-am)
	case fields == 1 || (hour > 12) != (half == pm):
		p.fail(fault.Invalid("%s is not a time of day", fault.Quote(p.text[p.tokens[start].start:p.tokens[p.at-1].end])))
	}
	reading, err := datetime.ValidClock(hour, minute, second, 0)
	p.fail(err)
	plain24 := written[0] == '0' || hasSeconds || military || compact && len(written) == 4 || p.peek(-2) == "h"
	return clock{reading: reading, loose: half == unstated && twelveHour && !plain24}, true
}

// clockFields reads "15", "15:30", "15:30:45", "15.30", "15h30", "1530" or "three thirty".
func (p *parser) clockFields() (hour, minute, second int, ok bool) {
	if hour, ok = p.number(3, 4); ok {
		return hour / 100, hour % 100, 0, true
	}
	if hour, ok = p.number(1, 2); !ok {
		if !p.nextIs("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve") {
			return 0, 0, 0, false
		}
		hour, _ = p.count()
		if p.nextIs("ten", "fifteen", "twenty", "thirty", "forty", "fifty") {
			minute, _ = p.count()
		}
		return hour, minute, 0, true
	}
	if minute, ok = p.clockField(":", ".", "h"); ok {
		second, _ = p.clockField(":")
	}
	return hour, minute, second, true
}

func (p *parser) clockField(separators ...string) (int, bool) {
	start := p.at
	if p.touches() && p.take(separators...) && p.touches() {
		if value, ok := p.number(2, 2); ok {
			return value, true
		}
	}
	p.at = start
	return 0, false
}

// A daypart is a stretch of the day, with the time that stands for it.
type daypart struct {
	name            string
	from, usual, to time.Duration
}

var dayparts = [...]daypart{
	{"morning", 0, 9 * time.Hour, halfDay},
	{"afternoon", halfDay, 15 * time.Hour, 20 * time.Hour},
	{"evening", 15 * time.Hour, 18 * time.Hour, fullDay},
	{"night", 17 * time.Hour, 21 * time.Hour, 30 * time.Hour},
}

func (p *parser) daypart() *daypart {
	for i := range dayparts {
		if p.take(dayparts[i].name) {
			return &dayparts[i]
		}
	}
	return nil
}

// during returns the reading of c that lies in a daypart. "1am tonight" is 25:00.
func (p *parser) during(part *daypart, c clock) time.Duration {
	step := fullDay
	if c.loose {
		step = halfDay
	}
	for reading := c.reading % step; reading <= part.to; reading += step {
		if reading >= part.from {
			return reading
		}
	}
	p.fail(fault.Invalid("%s is not in the %s", hoursAndMinutes(c.reading), part.name))
	return c.reading
}

// settled returns the reading of a clock that nothing else in the text bears on.
// People who write 9:30 mean the morning, but those who write 3:30 seldom do.
func (p *parser) settled(c clock) time.Duration {
	const earliestWaking = 6*time.Hour + 30*time.Minute
	switch {
	case !c.loose:
	case c.reading < earliestWaking:
		p.fail(fault.Invalid("the time in %s could be %s or %s", fault.Quote(p.text), hoursAndMinutes(c.reading), hoursAndMinutes(c.reading+halfDay)).
			Next("add am or pm, or write one of those"))
	case c.reading < halfDay:
		p.assume("the morning")
	}
	return c.reading
}

func hoursAndMinutes(reading time.Duration) string {
	return fmt.Sprintf("%02d:%02d", reading/time.Hour, reading/time.Minute%60)
}
