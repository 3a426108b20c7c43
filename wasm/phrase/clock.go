package phrase

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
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
	// ambiguous is set if it might be twelve hours later: "3:30", but not "03:30" or "3:30am".
	ambiguous                         bool
	hasMeridiem, hasColon, hasSeconds bool
	// introduced is set after "at" or "by", which a person writes and a program does not.
	introduced bool
	// note, if not empty, is what the result must say was assumed.
	note string
}

// clock reads a time of day. A number alone is one only if bare is set.
func (p *parser) clock(bare bool) (clock, bool) {
	if named, ok := p.namedClock(); ok {
		return named, true
	}
	start := p.at
	if minutes, note, ok := p.minutesAround(); ok {
		hour, ok := p.namedClock()
		if !ok && !p.startsDate() {
			hour, ok = p.numericClock(true)
		}
		if ok {
			hour.reading, hour.note = hour.reading+minutes, cmp.Or(note, hour.note)
			if hour.reading < 0 { // a quarter to 12am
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
	p.take("12 : 00 pm", "12 : 00", "12 oclock", "12 pm", "12", "twelve", "the", "this", "high")
	if p.take("noon time", "noontime", "noon", "noonish", "midday", "mid day") {
		return clock{reading: halfDay, hasMeridiem: true}, true
	}
	p.at = start
	p.take("12 : 00", "12 oclock", "12", "twelve", "the", "this")
	switch {
	case p.take("midnight", "mid night"):
		return clock{reading: fullDay, hasMeridiem: true, note: "the midnight that ends the day"}, true
	case p.take("cob", "eob", "close of business", "end of business", "close of play", "end of the business day", "end of the work day", "end of the working day", "end of the workday"):
		p.take("day")
		return clock{reading: 17 * time.Hour, note: "business closes at 17:00"}, true
	case p.take("eod", "end of day", "end of the day"), p.edgeOfNamedDay("end"):
		return clock{reading: fullDay - time.Second, note: "the day ends at 23:59:59"}, true
	case p.take("start of day", "start of the day", "beginning of day", "beginning of the day"), p.edgeOfNamedDay("start"), p.edgeOfNamedDay("beginning"):
		return clock{}, true
	}
	p.at = start
	return clock{}, false
}

// edgeOfNamedDay takes the "end of" from "end of tomorrow".
func (p *parser) edgeOfNamedDay(edge string) bool {
	return p.peek(0) == edge && (isDayWord(p.peek(2)) || p.peek(2) == "yesterday") && p.take(edge+" of")
}

// minutesAround reads the "quarter to", "20 past" or "half" before an hour.
func (p *parser) minutesAround() (minutes time.Duration, note string, ok bool) {
	opensSpan := p.peek(-1) == "from" || p.peek(-1) == "between"
	count, spelled := 15, !isDigits(p.peek(0))
	switch {
	case p.take("a quarter", "quarter"):
	case p.take("half past", "half after"):
		return 30 * time.Minute, "", true
	case p.take("half"):
		return 30 * time.Minute, "half past that hour", !p.nextIs("a", "an")
	default:
		count, ok = p.count()
		if !ok || count >= 60 {
			return 0, "", false
		}
		if p.take("minutes", "minute", "mins", "min") {
			if p.nextIs("after", "before") && p.peek(2) != "" {
				return 0, "", false // a shift, which counts elapsed time
			}
			spelled = true
		} else {
			// No span starts on a 24-hour clock and ends on a 12-hour one, as "20 to 4pm" would.
			toTwelveHour := p.nextIs("to noon") || p.peek(0) == "to" && (p.peek(2) == "am" || p.peek(2) == "pm") && count%5 == 0 && !opensSpan
			spelled = spelled && count%5 == 0 && !opensSpan || count > 12 && toTwelveHour
		}
	}
	minutes = time.Duration(count) * time.Minute
	if p.take("past", "after") {
		return minutes, "", true
	}
	// In digits, "10 to 5" is a span.
	return -minutes, "", p.take("before") || spelled && p.take("to", "till", "til", "of")
}

// numericClock reads "15:30", "3pm", "1530 hours", "three thirty" or "3 o'clock".
func (p *parser) numericClock(bare bool) (clock, bool) {
	start, first, hasColon := p.at, p.peek(0), p.peek(1) == ":"
	written, ok, err := p.writtenClock()
	if !ok {
		return clock{}, false
	}
	fourDigits := len(first) == 4 && isDigits(first)
	couldBeMilitary := !written.Meridiem && (bare || p.at > start+1 || fourDigits)
	military := couldBeMilitary && (p.take("hrs", "hours", "uhr") || (p.touches() || hasColon) && p.take("h"))
	zulu := fourDigits && p.peek(0) == "z"
	if !bare && !written.Marked && !military && !zulu || p.isQuantity(start) {
		p.at = start
		return clock{}, false
	}
	p.fail(err)
	return clock{
		reading: written.Reading, ambiguous: !written.Meridiem && !written.Military && !military && (!fourDigits || first[0] == '1' && bare && !zulu),
		hasMeridiem: written.Meridiem, hasColon: hasColon, hasSeconds: written.HasSeconds,
	}, true
}

// isQuantity reports whether the clock that was just read from start on is
// better read as an amount of time: "2h30 ago", "1h 30m", or "2h" alone.
func (p *parser) isQuantity(start int) bool {
	trial := *p
	trial.at = start
	var amount shift
	switch {
	case !trial.quantity(&amount) || trial.at < p.at:
		return false
	case trial.at > p.at || trial.nextIs("ago", "before", "after", "from", "later", "earlier", "hence"):
		return true
	case start > 0 || p.at < len(p.tokens):
		return false
	}
	first := p.tokens[0].text
	if first[0] == '0' || len(first) == 4 || isDigits(p.peek(-1)) { // 09h, 1530 hours, 15h30
		return false
	}
	if elapsed := amount.duration.Clock(); p.tokens[1].text == "h" && 7*time.Hour <= elapsed && elapsed < fullDay {
		p.fail(fault.Invalid("%s could be a time of day or an amount of time", fault.Quote(p.text)).
			Next(`write %s for the one or "in %s" for the other`, hoursAndMinutes(elapsed), p.text))
	}
	return true
}

// writtenClock reads whatever could be a time of day, in digits or in words.
// The error of an impossible one is left to the caller, since it may be another number.
func (p *parser) writtenClock() (written datetime.Clock, ok bool, err error) {
	if !p.numberIsNext() {
		return written, false, nil
	}
	start, text := p.at, p.rest()
	digits, marked := p.clockInWords()
	if digits != "" {
		text = digits + " " + p.rest()
	}
	written, rest, err := datetime.CutClock(text)
	if clock, year, found := strings.Cut(text[:len(text)-len(rest)], ","); found && len(year) == 4 && (year[:2] == "19" || year[:2] == "20") {
		written, _, err = datetime.CutClock(clock) // 10:00:00,2021 has no fraction
		rest = text[len(clock):]
	}
	if len(rest) == len(text) {
		p.at = start
		return written, false, nil
	}
	p.skipTo(rest)
	if digits != "" {
		written.Marked = written.Meridiem || marked
	}
	return written, true, err
}

// clockInWords reads "three thirty", "3 o'clock" or "at 3 15", and returns it
// in digits. marked reports whether it can only be a time of day.
func (p *parser) clockInWords() (digits string, marked bool) {
	start, introduced := p.at, p.peek(-1) == "at" || p.peek(-1) == "@"
	hour, spelled := p.numberInWords()
	minute, hasMinute := 0, false
	if spelled {
		minute, hasMinute = p.twoDigitsInWords()
	} else {
		digits = p.peek(0)
		hour, _ = p.number(1, 2)
		if p.at > start && introduced && !p.startsDate() && p.peek(1) != ":" {
			minute, hasMinute = p.number(2, 2)
		}
	}
	marked = p.at > start && p.take("oclock", "o clock", "ish", "- ish") || hasMinute
	if spelled {
		digits = strconv.Itoa(hour)
	}
	if !spelled && !marked || spelled && (hour < 1 || hour > 23 || hour > 12 && !hasMinute) || minute > 59 {
		p.at = start
		return "", false
	}
	return fmt.Sprintf("%s:%02d", digits, minute), marked
}

// startsClock reports whether the next number can only be a time of day.
func (p *parser) startsClock() bool {
	start := p.at
	written, _, _ := p.writtenClock()
	p.at = start
	return written.Marked
}

// startsSeconds reports whether a time of day with seconds is next.
func (p *parser) startsSeconds() bool {
	written, _, _ := datetime.CutClock(p.rest())
	return written.HasSeconds
}

// startsDottedClock reports whether 14.30 or 14.30.45 is next, but not 14.03.2027.
func (p *parser) startsDottedClock() bool {
	if p.peek(1) != "." || len(p.peek(2)) != 2 {
		return false
	}
	written, rest, err := datetime.CutClock(p.rest())
	return err == nil && len(rest) < len(p.rest())-len(p.peek(0)) &&
		(written.HasSeconds || p.peek(3) != "." || !isDigits(p.peek(4)))
}

// settled returns the reading of a clock that has no daypart beside it. People
// who write 9:30 mean the morning, but those who write 3:30 seldom do. A
// spreadsheet that writes 3/15/2026 3:30 does, and so does 3:30 UTC.
func (p *parser) settled(t *parts) time.Duration {
	const earliestWaking = 6*time.Hour + 30*time.Minute
	c := t.clock
	switch {
	case !c.ambiguous:
	case c.reading >= halfDay, c.reading >= 10*time.Hour && c.hasColon && p.hasYear && !c.introduced:
	case c.reading >= earliestWaking:
		p.assume("the morning")
	case c.hasColon && (p.hasYear && !c.introduced || t.zone.offset != nil):
		p.assume(hoursAndMinutes(c.reading) + ", on a 24-hour clock")
	default:
		p.fail(fault.Invalid("the time in %s could be %s or %s", fault.Quote(p.text), hoursAndMinutes(c.reading), hoursAndMinutes(c.reading+halfDay)).
			Next("add am or pm, or write one of those"))
	}
	return c.reading
}

func hoursAndMinutes(reading time.Duration) string {
	return fmt.Sprintf("%02d:%02d", reading/time.Hour, reading/time.Minute%60)
}
