package datetime

import (
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// A Clock is a time of day as it was written.
type Clock struct {
	// Reading is the time since 00:00, up to 24 hours.
	Reading time.Duration
	// Meridiem reports whether am or pm was written.
	Meridiem bool
	// Military reports whether only a 24-hour clock is written so: 09:30, 17:00,
	// 9h30 or 9:30:00. With neither this nor Meridiem, 9:30 might mean 21:30.
	Military bool
	// Marked reports whether the text can only be a time of day. The 9, 930 and
	// 9.30 of a sentence could be other numbers.
	Marked bool
	// HasSeconds reports whether seconds were written.
	HasSeconds bool
}

// CutClock reads the time of day, in digits, that text starts with: 14, 14:30,
// 14:30:15.5, 14.30, 14h30, 1430, 143015 or 2:30 p.m. If there is none, rest is
// the whole text. An impossible time such as 25:00 is cut off too, with an error.
func CutClock(text string) (clock Clock, rest string, err error) {
	s := scanner{text}
	fields, separator := s.clockFields()
	if fields.hour == "" {
		return Clock{}, text, nil
	}
	hour, nanosecond := number(fields.hour), 0
	if fields.second != "" {
		nanosecond = s.secondFraction()
	}
	if separator == "h" && fields.minute != "" {
		s.take("sS")
	}
	pm, hasMeridiem := s.meridiem()
	twelveHour := 1 <= hour && hour <= 12
	clock = Clock{
		Meridiem:   hasMeridiem,
		Military:   !hasMeridiem && (!twelveHour || fields.hour[0] == '0' || fields.second != "" || separator == "h"),
		Marked:     hasMeridiem || separator == ":" || separator == "h",
		HasSeconds: fields.second != "",
	}
	switch {
	case !hasMeridiem:
	case twelveHour && pm:
		hour = hour%12 + 12
	case twelveHour:
		hour %= 12
	case fields.minute == "" || (hour > 12) != pm: // 15:30 pm is merely redundant
		return clock, s.rest, fault.Invalid("%s is not a time of day", fault.Quote(text[:len(text)-len(s.rest)]))
	}
	clock.Reading, err = ValidClock(hour, number(fields.minute), number(fields.second), nanosecond)
	return clock, s.rest, err
}

// ValidClock returns the reading of a clock since 00:00, or says why there is
// none such. 24:00 is the end of the day, and a leap second is read as :59.
func ValidClock(hour, minute, second, nanosecond int) (time.Duration, error) {
	clock := time.Duration(hour*3600+minute*60+min(second, 59))*time.Second + time.Duration(nanosecond)
	if minute > 59 || second > 60 || clock > 24*time.Hour {
		return 0, fault.Invalid("there is no time of day %02d:%02d:%02d", hour, minute, second)
	}
	return clock, nil
}

// clockFields are the digits of a time of day. One that was not written is empty.
type clockFields struct{ hour, minute, second string }

// clockFields reads the digits of a time of day, and what follows its hour:
// ":", ".", "h" or nothing.
func (s *scanner) clockFields() (fields clockFields, separator string) {
	digits := s.digits()
	switch len(digits) {
	case 1, 2:
	case 3, 4:
		return clockFields{hour: digits[:len(digits)-2], minute: digits[len(digits)-2:]}, ""
	case 6:
		return clockFields{digits[:2], digits[2:4], digits[4:]}, ""
	default:
		return clockFields{}, ""
	}
	fields.hour = digits
	ahead := *s
	if strings.EqualFold(ahead.letters(), "h") {
		*s = ahead
		fields.minute = s.field("", 2)
		if fields.minute != "" && s.takeLetters("m") {
			fields.second = s.field("", 2)
		}
		return fields, "h"
	}
	ahead = *s
	if minute, second := ahead.field(":", 1), ahead.field(":", 1); second != "" { // some logs write 9:5:7
		*s = ahead
		return clockFields{digits, minute, second}, ":"
	}
	for _, separator := range [...]string{":", "."} {
		fields.minute = s.field(separator, 2)
		if fields.minute != "" {
			fields.second = s.field(separator, 2)
			return fields, separator
		}
	}
	return fields, ""
}

// field reads a separator and then up to two digits, if both are next.
func (s *scanner) field(separator string, minDigits int) string {
	rest, separated := strings.CutPrefix(s.rest, separator)
	ahead := scanner{rest}
	digits := ahead.digits()
	if !separated || len(digits) < minDigits || len(digits) > 2 {
		return ""
	}
	*s = ahead
	return digits
}

// secondFraction reads the fraction of a second, in nanoseconds. Python's logs
// put a comma before it, and SQL Server a colon before the milliseconds.
func (s *scanner) secondFraction() int {
	ahead := *s
	if !ahead.take(".,:") {
		return 0
	}
	digits := ahead.digits()
	if digits == "" || s.rest[0] == ':' && len(digits) < 3 {
		return 0
	}
	*s = ahead
	return billionths(digits)
}

// meridiem reads "pm", "p.m.", "p m" or, straight after the digits, "p".
func (s *scanner) meridiem() (pm, ok bool) {
	ahead := *s
	spaced := ahead.spaces()
	word := strings.ToLower(ahead.letters())
	if word == "a" || word == "p" {
		dotted := ahead
		dotted.take(".")
		dotted.spaces()
		if dotted.takeLetters("m") {
			dotted.take(".")
			ahead = dotted
		} else if spaced {
			return false, false
		}
	} else if word != "am" && word != "pm" {
		return false, false
	}
	*s = ahead
	return word[0] == 'p', true
}

// clock reads the time of day in a standard form, where 14.30 is not one: ISO
// 8601 would make it a fraction of an hour.
func (s *scanner) clock() (Clock, error) {
	clock, rest, err := CutClock(s.rest)
	written := s.rest[:len(s.rest)-len(rest)]
	if written == "" || !clock.Marked && !clock.HasSeconds && (len(written) == 3 || strings.Contains(written, ".")) {
		return Clock{}, errSyntax
	}
	s.rest = rest
	return clock, err
}
