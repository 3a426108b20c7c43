package datetime

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// ParseDuration reads a signed duration in ISO 8601 (-P1DT2H), in short form
// (1h30m, 1Y2M3D, 1:30:00) or in words ("3 weeks", "an hour and a half", "1/2
// hour", "2 days ago"). It reads all that [CutDuration] does.
func ParseDuration(text string) (Duration, error) {
	text = strings.TrimSpace(text)
	if len(text) > maxTextBytes {
		return Duration{}, notDuration(text)
	}
	s := scanner{strings.Replace(strings.TrimSuffix(text, "."), "−", "-", 1)}
	negative := s.take("-") || s.takeAny("minus")
	signed := negative || s.take("+") || s.takeAny("in", "for", "after", "within", "plus")
	s.spaces()
	if s.take("~") || s.takeAny("about", "around", "roughly", "approximately", "exactly", "another") {
		s.spaces()
	}
	read := s.wordedDuration
	if s.take("Pp") {
		read = s.isoDuration
	} else if strings.Count(s.rest, ":") == 2 {
		read = s.stopwatchDuration
	}
	duration, err := read()
	s.spaces()
	if !signed && s.takeAny("ago", "earlier", "back") {
		negative = true
	} else if !negative {
		s.takeAny("from now", "later", "hence", "ahead", "long", "time")
	}
	if errors.Is(err, errSyntax) || err == nil && s.rest != "" {
		return Duration{}, notDuration(text)
	}
	if negative {
		duration = duration.Negated()
	}
	return duration, err
}

func notDuration(text string) error {
	if strings.Count(text, ":") == 1 && strings.Trim(text, "0123456789:") == "" {
		return fault.Invalid("%s could be hours and minutes, or minutes and seconds", fault.Quote(text)).Next("write it like 1h30m or 1m30s")
	}
	return fault.Invalid("%s is not a duration", fault.Quote(text)).Next("write it like P1DT2H, 1h30m or 3 weeks")
}

// CutDuration reads the unsigned duration, in short form or in words, that text
// starts with. If there is none, rest is the whole text.
func CutDuration(text string) (duration Duration, rest string, err error) {
	s := scanner{text}
	duration, err = s.wordedDuration()
	if errors.Is(err, errSyntax) {
		return Duration{}, text, nil
	}
	return duration, s.rest, err
}

// CutCount reads the whole number, in digits or in words, that text starts with.
func CutCount(text string) (count int, rest string, ok bool) {
	s := scanner{text}
	read, ok := s.decimal(".")
	if !ok {
		read, ok = s.wordedNumber()
	}
	s.spaces()
	return int(read.whole), s.rest, ok && read.billionths == 0
}

func (s *scanner) isoDuration() (total Duration, err error) {
	next, end := Year, Hour // the designators that may still come
	for {
		if end == Hour && s.take("Tt") {
			next, end = Hour, Second+1
		}
		count, ok := s.decimal(",.")
		if !ok || s.rest == "" {
			return total, errSyntax
		}
		skipped := strings.Index(isoDesignators[next:end], strings.ToUpper(s.cut(1)))
		if skipped < 0 {
			return total, errSyntax
		}
		part, err := (next + Unit(skipped)).times(count)
		total, next = total.plus(part), next+Unit(skipped)+1
		if err != nil || s.rest == "" {
			return total, err
		}
	}
}

// stopwatchDuration reads 1:30:00, after any days: "2 days, 1:30:00" as Python
// and PostgreSQL print it, or 2.01:30:00 as .NET does.
func (s *scanner) stopwatchDuration() (total Duration, err error) {
	ahead := *s
	if days := ahead.digits(); days != "" && len(days) <= 8 && ahead.take(".") {
		total.Days, *s = number(days), ahead
	} else {
		total, s.rest, err = CutDuration(s.rest)
	}
	if err != nil || total.HasClock() {
		return total, cmp.Or(err, errSyntax)
	}
	s.take(",")
	s.spaces()
	hours, minutes, seconds := s.digits(), s.field(":", 2), s.field(":", 2)
	if hours == "" || len(hours) > 8 || seconds == "" || number(minutes) > 59 || number(seconds) > 59 {
		return total, errSyntax
	}
	total.Seconds = int64(number(hours))*3600 + int64(number(minutes)*60+number(seconds))
	total.Nanoseconds = s.secondFraction()
	return total, nil
}

// A term is an amount and its unit, such as the "30m" of 1h30m.
type term struct {
	count amount
	unit  Unit
	// written is the unit's spelling.
	written string
}

func (s *scanner) wordedDuration() (total Duration, err error) {
	terms := s.terms()
	if terms == nil {
		return total, errSyntax
	}
	var seen []Unit
	for i, term := range terms {
		if strings.EqualFold(term.written, "m") {
			term.unit, err = monthOrMinute(term, terms[:i], terms[i+1:])
			if err != nil {
				return total, err
			}
		}
		if slices.Contains(seen, term.unit) {
			return total, fault.Invalid("the %ss are given twice", term.unit).Next("give each unit once")
		}
		part, err := term.unit.times(term.count)
		if err != nil {
			return total, err
		}
		total, seen = total.plus(part), append(seen, term.unit)
	}
	return total, nil
}

// monthOrMinute settles the unit m by its neighbours, since units are written
// from the largest to the smallest: 1y2m3d has months, and 1h2m3s has minutes.
func monthOrMinute(m term, before, after []term) (Unit, error) {
	has := func(terms []term, units ...Unit) bool {
		return slices.ContainsFunc(terms, func(t term) bool { return slices.Contains(units, t.unit) && !strings.EqualFold(t.written, "m") })
	}
	isM := func(t term) bool { return strings.EqualFold(t.written, "m") }
	capital := m.written == "M"
	switch {
	case has(before, Hour), has(before, Month), slices.ContainsFunc(before, isM):
		return Minute, nil
	case has(after, Week, Day), slices.ContainsFunc(after, isM), has(before, Year) && !has(before, Week, Day) && !has(after, Second):
		if capital || m.count.whole <= 12 { // "30m 1d" may be out of order
			return Month, nil
		}
	case !capital, has(after, Second) && !has(after, Hour):
		return Minute, nil
	}
	return 0, fault.Invalid("%s could mean minutes or months", m.written).Next("write min or months")
}

// terms reads as many terms as are next, with the commas and "and" between them.
func (s *scanner) terms() (terms []term) {
	for ahead := *s; ; {
		next, ok := ahead.term()
		if !ok {
			return terms
		}
		terms, *s = append(terms, next), ahead
		if next.written == "h" || next.written == "H" { // 1h30 leaves out its last unit
			minutes := ahead.field("", 2)
			if minutes != "" && !strings.HasPrefix(ahead.rest, ".") && !ahead.unitFollows() {
				*s = ahead
				return append(terms, term{amount{whole: int64(number(minutes))}, Minute, "min"})
			}
			ahead = *s
		}
		ahead.take(",.")
		ahead.spaces()
		if ahead.take("&") || ahead.takeAny("and") {
			ahead.spaces()
		}
	}
}

func (s *scanner) unitFollows() bool {
	ahead := *s
	ahead.spaces()
	ahead.takeAny("an", "a")
	_, ok := UnitNamed(ahead.letters())
	return ok
}

// term reads "3 days", "90-minute", "2 more hours" or "an hour and a half".
func (s *scanner) term() (read term, ok bool) {
	read.count, ok = s.amount()
	if !ok {
		return read, false
	}
	s.take("-")
	s.takeAny("more", "whole", "full", "calendar")
	read.written = s.letters()
	read.unit, ok = UnitNamed(read.written)
	if s.take("'") || s.takePrefix("’") { // a week's time, two weeks' time
		s.takeLetters("s")
	}
	ahead := *s
	ahead.spaces()
	billionths := ahead.andFraction()
	if billionths != 0 && read.count.billionths == 0 && !ahead.unitFollows() {
		read.count.billionths, *s = billionths, ahead
	}
	return read, ok
}
