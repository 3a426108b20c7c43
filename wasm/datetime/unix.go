package datetime

import (
	"strconv"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// unixUnits are the units that may follow a Unix time of today, by its number of digits.
var unixUnits = map[int]string{10: "s", 13: "ms", 16: "us", 19: "ns"}

// parseUnix reads a Unix time, whose unit follows from its size. After an @ it
// is a Unix time even if it looks like a year or a date.
func parseUnix(text string) (Stamp, error) {
	s := scanner{text}
	marked, negative := s.take("@"), s.take("-")
	whole, fraction := s.digits(), ""
	if s.take(".") {
		fraction = s.digits()
	}
	if whole != "" && s.take("eE") { // as JSON writers print large numbers
		exponent, err := strconv.ParseUint(strings.TrimPrefix(s.rest, "+"), 10, 6)
		if err != nil {
			return Stamp{}, errSyntax
		}
		fraction += strings.Repeat("0", int(exponent))
		whole, fraction, s.rest = whole+fraction[:exponent], fraction[exponent:], ""
	}
	// git prints the author's offset after a Unix time.
	var shown Stamp
	if len(whole) >= 9 && s.spaces() {
		if err := s.offset(&shown); err != nil {
			return Stamp{}, errSyntax
		}
	}
	if unit, ok := unixUnits[len(whole)]; ok {
		s.takeAny(unit, "utc")
	}
	if whole == "" || s.rest != "" {
		return Stamp{}, errSyntax
	}
	// 20260315143045.5 and Maven's 20260315.143045 are date-times, despite the point.
	dotted := text == whole+"."+fraction && (len(whole) == 14 || len(whole) == 8 && len(fraction) == 6)
	if !marked && (text == whole || dotted) {
		if err := refuseDateLike(whole); err != nil {
			return Stamp{}, err
		}
	}

	// A number of over 11 digits is too large for seconds, so it is read as milliseconds. The same
	// test then moves on to microseconds and nanoseconds.
	whole = strings.TrimLeft(whole, "0")
	for places := 0; len(whole) > 11 && places < 9; places += 3 {
		point := len(whole) - 3
		whole, fraction = whole[:point], whole[point:]+fraction
	}
	if len(whole) > 11 {
		return Stamp{}, errOutOfRange()
	}
	seconds, nanoseconds := int64(number(whole)), int64(billionths(fraction))
	if negative {
		seconds, nanoseconds = -seconds, -nanoseconds
	}
	timestamp := ExactStamp(time.Unix(seconds+int64(shown.Offset), nanoseconds))
	if shown.Form == WithOffset {
		timestamp.Form, timestamp.Offset = WithOffset, shown.Offset
	}
	return timestamp, timestamp.Date.Check()
}

// refuseDateLike keeps 2026, 20260315 and 20260315143000 from being Unix times.
func refuseDateLike(digits string) error {
	switch {
	case len(digits) == 4:
		return fault.Invalid("%s is a year, not a date", digits).
			Next("write a date like %s-01-01, or @%[1]s for a Unix time", digits)
	case len(digits) == 8:
		if _, err := parseISO(digits); err == nil || hasRecentYear(digits) {
			return errSyntax
		}
	case isCompactDateTime(digits), len(digits) == 14 && hasRecentYear(digits):
		return errSyntax
	}
	return nil
}
