package datetime

import (
	"errors"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// maxTextBytes is several times the length of any real date-time or duration.
const maxTextBytes = 200

// errSyntax means that a text is not in the form that a reader knows, as
// opposed to being in that form with an impossible value.
var errSyntax = errors.New("unknown form")

// Parse reads a date or a date-time that is complete in itself: ISO 8601, RFC
// 3339, RFC 9557, RFC 2822, a Unix time in s, ms, µs or ns, a UUID of version 7,
// a ULID, or "now". In a time that has seconds, an abbreviation such as PST is a
// fixed offset. Otherwise it is the clock of that place, summer time included.
func Parse(text string, now time.Time) (Stamp, error) {
	text = strings.TrimSpace(text)
	if strings.EqualFold(text, "now") {
		return ExactStamp(now), nil
	}
	if len(text) <= maxTextBytes {
		timestamp := withoutMonotonic(text)
		for _, read := range [...]func(string) (Stamp, error){parseUnix, parseISO, parseMail, parseULID, parseUUID} {
			if parsed, err := read(timestamp); !errors.Is(err, errSyntax) {
				return parsed, err
			}
		}
	}
	return Stamp{}, fault.Invalid("%s is not an ISO 8601 or RFC 2822 date or date-time, a Unix time or now", fault.Quote(text)).
		Next("write it like 2026-03-15 or 2026-03-15T14:30")
}

// withoutMonotonic drops the " m=+0.003" that Go prints after a time. It counts
// from the start of a process, and says nothing about the date.
func withoutMonotonic(text string) string {
	before, reading, found := strings.Cut(text, " m=")
	if found && reading != "" && strings.Trim(reading, "+-.0123456789") == "" {
		return before
	}
	return text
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
