// Package recur lists the occurrences of a cron expression or an RFC 5545
// recurrence rule in a time zone.
//
// Both compile to one [Rule]: a test for days, a list of clock times, and a
// period that picks among them. A rule runs on the wall clock, and only its last
// step meets the zone, where each notation has its own convention for the times
// that a clock change skips or repeats.
//
// It uses no library because those for Go get that last step wrong, or take
// too long to find that a rule never matches. In New York's gap rrule-go 1.8
// moves 02:30 back to 01:30 and lists an hour twice, and it takes 200 ms over 30
// February; robfig/cron 3.0 and gronx 1.20 drop that day's 02:30 job.
package recur

import (
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
)

// A Rule is a parsed cron expression or recurrence rule. It is safe for
// concurrent use. The zero Rule never occurs.
type Rule struct {
	notation  notation
	frequency frequency
	interval  int
	count     int // 0 for no limit
	weekStart time.Weekday

	days                    dayTest
	hours, minutes, seconds set
	positions               set // BYSETPOS

	// The rest come from the lines around a rule, or its UNTIL, and may be zero.
	namedZone       *time.Location
	start, until    datetime.Stamp
	rdates, exdates []datetime.Stamp
}

// A notation decides what a clock change does to a rule.
type notation int

const (
	rfc5545 notation = iota
	// cronAtFixedTimes runs once for each time it names, whatever the clocks do.
	cronAtFixedTimes
	// cronWildcard has a star for its minute or hour, and runs whenever the clock matches.
	cronWildcard
)

type frequency int

const (
	secondly frequency = iota + 1
	minutely
	hourly
	daily
	weekly
	monthly
	yearly
)

// Parse reads a five-field cron expression, a macro such as @daily, or an RRULE.
// An RRULE may come with DTSTART, EXDATE and RDATE lines, or in a whole VEVENT.
func Parse(text string) (*Rule, error) {
	text = strings.Trim(text, " \t\r\n\ufeff'\"`")
	if upper := strings.ToUpper(text); strings.Contains(upper, "FREQ") || strings.Contains(upper, "RRULE") {
		return parseCalendar(text)
	}
	return parseCron(text)
}

// Ends reports whether the rule has a COUNT or an UNTIL of its own.
func (r *Rule) Ends() bool { return r.count > 0 || r.until.Date != 0 }

// Zone returns the zone that the rule's own text names, or nil.
func (r *Rule) Zone() *time.Location { return r.namedZone }
