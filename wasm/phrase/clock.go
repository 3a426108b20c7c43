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

// A clock is a time of day as it was written.
type clock struct {
	// reading is the time since 00:00. It reaches 24 hours in the night that ends a day.
	reading time.Duration
	// loose is set if it might be twelve hours later: "3:30", but not "03:30" or "3:30am".
	loose bool
	// note, if not empty, is what the result must say was assumed.
	note string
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

// numericClock reads "15:30", "3pm", "1530 hours", "three thirty" or "3 o'clock".
func (p *parser) numericClock(bare bool) (clock, bool) {
	start, first := p.at, p.peek(0)
	written, ok, err := p.writtenClock()
	if !ok {
		return clock{}, false
	}
	fourDigits := len(first) == 4 && isDigit(first[0])
	couldBeMilitary := !written.Meridiem && (bare || p.at > start+1 || len(first) > 2)
	military := couldBeMilitary && (p.take("hrs", "hours") || p.touches() && p.take("h"))
	zulu := fourDigits && p.peek(0) == "z"
	if !bare && !written.Marked && !military && !zulu {
		p.at = start
		return clock{}, false
	}
	p.fail(err)
	return clock{reading: written.Reading, loose: !written.Meridiem && !written.Military && !military && !fourDigits}, true
}

// writtenClock reads whatever could be a time of day, in digits or in words.
// The error of an impossible one is left to the caller, since it may be another number.
func (p *parser) writtenClock() (written datetime.Clock, ok bool, err error) {
	start, text := p.at, p.rest()
	digits, oclock := p.clockInWords()
	if digits != "" {
		text = digits + " " + p.rest()
	}
	written, rest, err := datetime.CutClock(text)
	if len(rest) == len(text) {
		p.at = start
		return written, false, nil
	}
	p.skipTo(rest)
	written.Marked = written.Meridiem || oclock || written.Marked && digits == ""
	return written, true, err
}

// clockInWords reads "three thirty" or "3 o'clock", and returns it in digits.
func (p *parser) clockInWords() (digits string, oclock bool) {
	start := p.at
	hour, spelled := p.numberInWords()
	if !spelled {
		hour, _ = p.number(1, 2)
	}
	minute := 0
	if spelled && p.nextIs("ten", "fifteen", "twenty", "thirty", "forty", "fifty") {
		minute, _ = p.numberInWords()
	}
	oclock = p.at > start && p.take("oclock", "o clock")
	if !spelled && !oclock || spelled && (hour < 1 || hour > 12) {
		p.at = start
		return "", false
	}
	return fmt.Sprintf("%d:%02d", hour, minute), oclock
}

// startsClock reports whether the next number can only be a time of day.
func (p *parser) startsClock() bool {
	start := p.at
	written, _, _ := p.writtenClock()
	p.at = start
	return written.Marked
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
