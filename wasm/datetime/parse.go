package datetime

import (
	"errors"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

// maxTextBytes is several times the length of any real date-time or duration.
const maxTextBytes = 200

// errSyntax means that a text is not in the form that a reader knows, as
// opposed to being in that form with an impossible value.
var errSyntax = errors.New("unknown form")

// Parse reads a date or a date-time: ISO 8601, RFC 3339, RFC 9557, RFC 2822, a
// Unix time in s, ms, µs or ns, or "now".
func Parse(text string, now time.Time) (Stamp, error) {
	text = strings.TrimSpace(text)
	if strings.EqualFold(text, "now") {
		return ExactStamp(now), nil
	}
	if len(text) <= maxTextBytes {
		for _, read := range [...]func(string) (Stamp, error){parseUnix, parseISO, parseMail} {
			if stamp, err := read(text); !errors.Is(err, errSyntax) {
				return stamp, err
			}
		}
	}
	return Stamp{}, fault.Invalid("%s is not an ISO 8601 or RFC 2822 date or date-time, a Unix time or now", fault.Quote(text)).
		Next("write it like 2026-03-15 or 2026-03-15T14:30; time_parse reads plain language")
}

// ParseDate reads an ISO 8601 date that has no time of day.
func ParseDate(text string) (Date, error) {
	s := scanner{strings.TrimSpace(text)}
	date, err := s.isoDate()
	if errors.Is(err, errSyntax) || err == nil && s.rest != "" {
		return 0, fault.Invalid("%s is not a date", fault.Quote(text)).Next("write it like 2026-03-15")
	}
	return date, err
}

// offset reads +01:00 and its like, if one is next.
func (s *scanner) offset(stamp *Stamp) error {
	start := s.rest
	if s.rest = strings.TrimPrefix(s.rest, "−"); s.rest == start && !s.take("+-") {
		return nil
	}
	s.rest = strings.TrimLeft(s.rest, "0123456789:")
	written := start[:len(start)-len(s.rest)]
	offset, ok := zone.ParseOffset(written)
	if !ok {
		return fault.Invalid("%s is not an offset from UTC", fault.Quote(written)).Next("write it like +05:30")
	}
	stamp.Form, stamp.Offset, stamp.Zulu = WithOffset, offset, false
	if offset == 0 && written[0] != '+' { // -00:00 says that the local offset is unknown
		stamp.Form = Exact
	}
	return nil
}

// setClock gives a stamp its time of day, carrying 24:00 into the next date.
func (s *Stamp) setClock(clock Clock) error {
	const day = 24 * time.Hour
	s.Form, s.Date, s.Clock = Local, s.Date+Date(clock.Reading/day), clock.Reading%day
	return s.Date.Check()
}
