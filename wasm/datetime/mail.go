package datetime

import (
	"slices"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// parseMail reads RFC 2822, "Sun, 15 Mar 2026 14:30:00 +0100", and its kin: the
// dates of HTTP, and the month-first forms of JavaScript, date(1) and git.
func parseMail(text string) (Stamp, error) {
	reordered := yearBeforeClock(text)
	s := scanner{reordered}
	weekday, hasWeekday := WeekdayNamed(s.letters())
	if !hasWeekday {
		s.rest = reordered
	}
	s.separators()
	isRFC2822 := reordered == text && !startsWithLetter(s.rest)
	date, err := s.mailDate()
	if err != nil {
		return Stamp{}, err
	}
	timestamp := Stamp{Date: date}
	if s.rest != "" {
		if !strings.Contains(s.rest, ":") {
			return timestamp, errSyntax
		}
		before, central := strings.CutSuffix(strings.ToUpper(s.rest), " CST")
		if central && isRFC2822 && strings.Trim(before, "0123456789:") == "" { // RFC 2822 gives CST one meaning
			s.rest = before + " -0600"
		}
		if err := s.clockAndZone(&timestamp); err != nil {
			return timestamp, err
		}
	}
	if s.rest != "" {
		return timestamp, errSyntax
	}
	if hasWeekday {
		err = date.CheckWeekday(weekday)
	}
	return timestamp, err
}

// yearBeforeClock reorders "Sun Mar 15 14:30:00 UTC 2026".
func yearBeforeClock(text string) string {
	const clock = 3
	fields := strings.Fields(text)
	if len(fields) <= clock || !strings.Contains(fields[clock], ":") || len(fields[clock-1]) > 3 {
		return text
	}
	for i := clock + 1; i < len(fields); i++ {
		if len(fields[i]) == 4 && strings.Trim(fields[i], "0123456789") == "" {
			return strings.Join(slices.Concat(fields[:clock], fields[i:i+1], fields[clock:i], fields[i+1:]), " ")
		}
	}
	return text
}

// CheckWeekday refuses a weekday that was written beside d but is not d's.
func (d Date) CheckWeekday(written time.Weekday) error {
	if d.Weekday() != written {
		return fault.Invalid("%s is a %s, not a %s", d, d.Weekday(), written).Next("correct the date or leave out the weekday")
	}
	return nil
}

func (s *scanner) separators() {
	s.take(",-")
	s.spaces()
}

func (s *scanner) mailDate() (Date, error) {
	day := s.digits()
	s.separators()
	month, ok := MonthNamed(s.letters())
	s.separators()
	if day == "" {
		day = s.digits()
		s.separators()
	}
	year := s.digits()
	if !ok || day == "" || len(day) > 2 || len(year) != 4 && len(year) != 2 {
		return 0, errSyntax
	}
	s.take(",")
	s.spaces()
	if len(year) == 4 {
		return ValidDate(number(year), month, number(day))
	}
	if !strings.Contains(s.rest[:min(len(s.rest), 3)], ":") { // the 14 of "Mar 15 14:30" is no year
		return 0, errSyntax
	}
	return ValidDate(rfcYear(number(year)), month, number(day))
}

// rfcYear puts a two-digit year between 1950 and 2049, as RFC 2822 and X.509 do.
func rfcYear(digits int) int { return 1950 + (digits+50)%100 }
