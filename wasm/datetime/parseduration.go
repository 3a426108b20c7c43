package datetime

import (
	"errors"
	"slices"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// ParseDuration reads a signed duration in ISO 8601 (-P1DT2H), in short form
// (1h30m) or in words ("3 weeks", "an hour and a half", "2 days ago").
func ParseDuration(text string) (Duration, error) {
	if text = strings.TrimSpace(text); len(text) > maxTextBytes {
		return Duration{}, notDuration(text)
	}
	s := scanner{strings.Replace(text, "−", "-", 1)}
	negative := s.take("-")
	signed := negative || s.take("+") || s.takeWords("in")
	s.spaces()
	read := s.wordedDuration
	if s.take("Pp") {
		read = s.isoDuration
	}
	duration, err := read()
	if s.spaces(); !signed {
		negative = s.takeWords("ago")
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
	return fault.Invalid("%s is not a duration", fault.Quote(text)).Next("write it like P1DT2H, 1h30m or 3 weeks")
}

// CutDuration reads the unsigned duration, in short form or in words, that text
// starts with. If there is none, rest is the whole text.
func CutDuration(text string) (duration Duration, rest string, err error) {
	s := scanner{text}
	if duration, err = s.wordedDuration(); errors.Is(err, errSyntax) {
		return Duration{}, text, nil
	}
	return duration, s.rest, err
}

// CutCount reads the whole number, in digits or in words, that text starts with.
func CutCount(text string) (count int, rest string, ok bool) {
	s := scanner{text}
	read, ok := s.amount()
	return int(read.whole), s.rest, ok && read.billionths == 0
}

func (s *scanner) isoDuration() (total Duration, err error) {
	next, end := Year, Hour // the designators that may still come
	for {
		if end == Hour && s.take("Tt") {
			next, end = Hour, Second+1
		}
		count, ok := s.decimal(".,")
		if !ok || s.rest == "" {
			return total, errSyntax
		}
		skipped := strings.Index(isoDesignators[next:end], strings.ToUpper(s.cut(1)))
		if skipped < 0 {
			return total, errSyntax
		}
		part, err := (next + Unit(skipped)).times(count)
		if total, next = total.plus(part), next+Unit(skipped)+1; err != nil || s.rest == "" {
			return total, err
		}
	}
}

func (s *scanner) wordedDuration() (total Duration, err error) {
	var seen []Unit
	for ahead := *s; ; {
		count, unit, written := ahead.term()
		if written == "" || slices.Contains(seen, unit) {
			break
		}
		if written == "M" && !slices.Contains(seen, Hour) && ahead.rest == "" {
			return total, fault.Invalid("M could mean minutes or months").Next("write min or months")
		}
		part, err := unit.times(count)
		if err != nil {
			return total, err
		}
		total, seen, *s = total.plus(part), append(seen, unit), ahead
		ahead.take(",")
		ahead.spaces()
		ahead.takeWords("and")
	}
	if seen == nil {
		return total, errSyntax
	}
	return total, nil
}

// term reads an amount and its unit. written is the unit's spelling, or "" if no term is next.
func (s *scanner) term() (count amount, unit Unit, written string) {
	count, ok := s.amount()
	if !ok {
		return count, 0, ""
	}
	s.take("-")
	written = s.letters()
	if unit, ok = UnitNamed(written); !ok {
		return count, 0, ""
	}
	if ahead := *s; ahead.spaces() && ahead.half(&count) {
		*s = ahead
	}
	return count, unit, written
}

// amount reads "90", "1.5", "twenty-five", "an", "half an" or "two and a half",
// and the spaces after it.
func (s *scanner) amount() (count amount, ok bool) {
	if count, ok = s.decimal("."); !ok {
		count, ok = s.wordedAmount()
	}
	if s.spaces(); ok {
		s.half(&count)
	}
	return count, ok
}

func (s *scanner) half(count *amount) bool {
	if count.billionths != 0 || !s.takeWords("and", "a", "half") {
		return false
	}
	count.billionths = 5e8
	return true
}

// maxDigits is in digits: past any range, and within an int64.
const maxDigits = 18

func (s *scanner) decimal(points string) (count amount, ok bool) {
	whole, fraction := s.digits(), ""
	for points == "." && whole != "" && len(whole) <= maxDigits { // in words, a comma groups thousands
		ahead := *s
		if !ahead.take(",") || len(ahead.digits()) != 3 {
			break
		}
		whole, *s = whole+s.rest[1:4], ahead
	}
	if ahead := *s; ahead.take(points) {
		if fraction = ahead.digits(); fraction != "" {
			*s = ahead
		}
	}
	significant := strings.TrimLeft(whole, "0")
	count = amount{int64(number(significant[:min(len(significant), maxDigits)])), int64(billionths(fraction))}
	return count, whole != "" || fraction != ""
}

var (
	smallNumbers = [...]string{
		"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
		"eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
	}
	tens = [...]string{"twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"}
)

func (s *scanner) wordedAmount() (count amount, ok bool) {
	article := s.takeWords("a") || s.takeWords("an")
	switch {
	case s.takeWords("half"):
		_ = s.take("-") || s.takeWords("a") || s.takeWords("an")
		return amount{billionths: 5e8}, true
	case s.takeWords("quarter", "of", "an"):
		return amount{billionths: 25e7}, true
	case s.takeWords("couple"):
		s.takeWords("of")
		return amount{whole: 2}, true
	case article:
		return amount{whole: 1}, true
	}
	word := strings.ToLower(s.letters())
	if small := slices.Index(smallNumbers[:], word); small >= 0 {
		return amount{whole: int64(small)}, true
	}
	ten := slices.Index(tens[:], word)
	count.whole = int64(20 + 10*ten)
	if ahead := *s; ahead.take("- ") {
		if ones := slices.Index(smallNumbers[:10], strings.ToLower(ahead.letters())); ones > 0 {
			count.whole, *s = count.whole+int64(ones), ahead
		}
	}
	return count, ten >= 0
}
