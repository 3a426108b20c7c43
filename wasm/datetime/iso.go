package datetime

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

// parseISO reads ISO 8601, its profiles RFC 3339 and RFC 9557, and the variants
// that file names and logs have, such as 2026-03-15_14-30-45 and 20260315143045.
func parseISO(text string) (Stamp, error) {
	s := scanner{withClockSeparated(text)}
	date, err := s.isoDate()
	if err != nil {
		return Stamp{}, err
	}
	timestamp := Stamp{Date: date}
	if s.clockSeparator() {
		if err := s.clockAndZone(&timestamp); err != nil {
			return timestamp, err
		}
	}
	return timestamp, s.annotations(&timestamp)
}

// withClockSeparated puts a T into 202603151430, 20260315143045 and
// 20260315143045123, and spells out the year of a certificate's 260315143045Z.
func withClockSeparated(text string) string {
	s := scanner{text}
	digits := s.digits()
	if len(digits) == 12 && s.rest == "Z" && !isCompactDateTime(digits) {
		digits = strconv.Itoa(rfcYear(number(digits[:2]))) + digits[2:]
	}
	switch {
	case !isCompactDateTime(digits):
		return text
	case len(digits) == 17:
		return digits[:8] + "T" + digits[8:14] + "." + digits[14:] + s.rest
	}
	return digits[:8] + "T" + digits[8:] + s.rest
}

// isCompactDateTime reports whether digits are a date and a time from 1900 to
// 2099. As a Unix time they would be in 1976, or after the year 2500.
func isCompactDateTime(digits string) bool {
	if len(digits) != 12 && len(digits) != 14 && len(digits) != 17 || !hasRecentYear(digits) {
		return false
	}
	_, err := ValidDate(number(digits[:4]), time.Month(number(digits[4:6])), number(digits[6:8]))
	return err == nil && number(digits[8:10]) < 24 && number(digits[10:12]) < 60
}

func hasRecentYear(digits string) bool {
	return strings.HasPrefix(digits, "19") || strings.HasPrefix(digits, "20")
}

// clockSeparator consumes what stands between a date and its time of day. It
// gives a file name's 14-30-45 or 14_30_45_123 the usual colons.
func (s *scanner) clockSeparator() bool {
	ahead := *s
	standard := ahead.take("Tt") || ahead.spaces()
	if !standard && !ahead.take("_-.:") {
		return false
	}
	fields := ahead
	hour := fields.digits()
	for _, separator := range [...]string{"-", "_"} {
		after := fields
		minute, second := after.field(separator, 2), after.field(separator, 2)
		// After a T, the 14-05 of ISO 8601 is an hour and an offset.
		if len(hour) != 2 || minute == "" || second == "" && (standard || after.rest != "") {
			continue
		}
		s.rest = hour + ":" + minute + ":" + cmp.Or(second, "00") + after.rest
		if fraction := after; fraction.take(separator) && len(fraction.digits()) == 3 {
			s.rest = hour + ":" + minute + ":" + second + "." + after.rest[1:]
		}
		return true
	}
	// The -05:00 of 2026-03-15-05:00 is an offset in XML, so these marks need seconds.
	if !standard && s.rest[0] != '_' {
		if clock, _, _ := CutClock(ahead.rest); !clock.HasSeconds && (len(hour) != 4 || number(hour) <= 1200 && number(hour)%100 == 0) {
			return false
		}
	}
	*s = ahead
	return true
}

// clockAndZone reads a time of day and the zone after it into a timestamp.
func (s *scanner) clockAndZone(timestamp *Stamp) error {
	clock, err := s.clock()
	if err != nil {
		return err
	}
	const day = 24 * time.Hour // 24:00 is carried into the next date
	timestamp.Form, timestamp.Date, timestamp.Clock = Local, timestamp.Date+Date(clock.Reading/day), clock.Reading%day
	if err := timestamp.Date.Check(); err != nil {
		return err
	}
	return s.zoneSuffix(timestamp, clock)
}

// isoDate reads a calendar, week or ordinal date, with or without separators.
func (s *scanner) isoDate() (Date, error) {
	expanded := s.take("+-")
	head := s.digits()
	switch {
	case (expanded || len(head) == 5 || len(head) == 6) && len(head) >= 4 && strings.Count(s.rest, "-") >= 2:
		return 0, errOutOfRange()
	case expanded:
		return 0, errSyntax
	case len(head) == 8:
		return ValidDate(number(head[:4]), time.Month(number(head[4:6])), number(head[6:]))
	case len(head) == 7 && strings.HasPrefix(s.rest, "T"):
		return ordinalDate(number(head[:4]), number(head[4:]))
	case len(head) != 4 || s.rest == "":
		return 0, errSyntax
	}
	year, separator := number(head), s.rest[:1]
	separated := s.take("-/._:")
	if s.take("Ww") {
		return s.weekDate(year)
	}
	middle := s.digits()
	if separated && len(middle) == 3 {
		return ordinalDate(year, number(middle))
	}
	if !separated || middle == "" || len(middle) > 2 || !s.take(separator) {
		return 0, errSyntax
	}
	day := s.digits()
	if day == "" || len(day) > 2 {
		return 0, errSyntax
	}
	return ValidDate(year, time.Month(number(middle)), number(day))
}

func ordinalDate(year, day int) (Date, error) {
	date := NewDate(year, time.January, day)
	if date.Year() != year {
		return 0, fault.Invalid("there is no day %d in %d", day, year)
	}
	return date, date.Check()
}

func (s *scanner) weekDate(year int) (Date, error) {
	digits := s.digits()
	if len(digits) == 2 && s.take("-") {
		digits += s.digits()
	}
	if len(digits) != 3 {
		return 0, errSyntax
	}
	monday, err := WeekStart(year, number(digits[:2]))
	if err != nil {
		return 0, err
	}
	day := number(digits[2:])
	if day < 1 || day > 7 {
		return 0, fault.Invalid("there is no day %d in a week", day)
	}
	date := monday + Date(day-1)
	return date, date.Check()
}

// WeekStart returns the Monday of an ISO week, or says that there is no such week.
func WeekStart(year, week int) (Date, error) {
	monday := NewDate(year, time.January, 4).Monday() + Date(7*(week-1))
	if isoYear, _ := monday.UTC().ISOWeek(); isoYear != year {
		return 0, fault.Invalid("there is no week %d in %d", week, year)
	}
	return monday, monday.Check()
}

// annotations reads the brackets of RFC 9557: a zone, then tags. A tag may be
// ignored unless it is marked critical or changes the calendar.
func (s *scanner) annotations(timestamp *Stamp) (err error) {
	for s.take("[") {
		critical := s.take("!")
		content, rest, closed := strings.Cut(s.rest, "]")
		key, value, isTag := strings.Cut(strings.ToLower(content), "=")
		s.rest = rest
		switch {
		case !closed, !isTag && timestamp.Zone != nil:
			return errSyntax
		case !isTag:
			timestamp.Zone, err = zone.Load(content)
			if err != nil {
				return err
			}
		case key == "u-ca" && (value == "iso8601" || value == "gregory"):
		case key == "u-ca" || critical:
			return fault.Invalid("the tag %s is not supported", fault.Quote(content)).Next("give a Gregorian date without it")
		}
	}
	if s.rest != "" {
		return errSyntax
	}
	return nil
}
