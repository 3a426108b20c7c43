// Package recur lists the occurrences of a schedule in a time zone, and describes
// it in English. It reads RFC 5545 recurrence rules, systemd's calendar events,
// and cron expressions in each [Dialect].
//
// All compile to one [Rule]: a test for days, a list of clock times, and a
// period that picks among them. A rule runs on the wall clock, and only its last
// step meets the zone, where each dialect has its own convention for the times
// that a clock change skips or repeats.
//
// It uses no library because those for Go get that last step wrong, or take
// too long to find that a rule never matches. In New York's gap rrule-go 1.8
// moves 02:30 back to 01:30 and lists an hour twice, and it takes 200 ms over 30
// February; robfig/cron 3.0 and gronx 1.20 drop that day's 02:30 job.
package recur

import (
	"slices"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
)

// A Rule is a parsed schedule. It is safe for
// concurrent use. The zero Rule never occurs.
type Rule struct {
	dialect   Dialect
	frequency frequency
	interval  int
	count     int // 0 for no limit
	weekStart time.Weekday

	days                    dayTest
	hours, minutes, seconds set
	positions               set // BYSETPOS
	years                   set // counted from yearOrigin

	onGap     gapPolicy
	onOverlap overlapPolicy
	// elapsed marks an interval such as @every 5m, which takes no notice of the clock.
	elapsed bool
	// fields holds a cron expression as it was written, for other dialects to read.
	fields []string
	notes  []string

	// The rest come from the lines around a rule, or its UNTIL, and may be zero.
	namedZone       *time.Location
	start, until    datetime.Stamp
	rdates, exdates []datetime.Stamp
}

// yearOrigin brings the years that a schedule can name into the range of a set.
const yearOrigin = 2000

func (r *Rule) addYear(year int) { r.years.add(year - yearOrigin) }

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

// Parse reads one schedule, and takes its dialect from its syntax. A cron expression
// may come in its line of a crontab, a YAML file or code, and a calendar event
// in its unit file. An RRULE may come with DTSTART, EXDATE and RDATE lines, or in a whole VEVENT.
func Parse(text string) (*Rule, error) { return ParseAs(text, "") }

// ParseAs is like [Parse], but reads cron fields as one scheduler does, and
// refuses those that it would. Other notations are known by their syntax alone.
func ParseAs(text string, dialect Dialect) (*Rule, error) {
	trimmed := strings.Trim(text, " \t\r\n\ufeff"+quotes)
	upper := strings.ToUpper(trimmed)
	// A crontab's command may well mention cpufreq.
	if strings.Contains(upper, "RRULE:") || (strings.Contains(upper, "FREQ") || strings.Contains(upper, "RRULE")) && readPasted(text).expressions == nil {
		return parseCalendar(trimmed)
	}
	return parseSchedule(text, dialect)
}

// Dialect returns the dialect in which the rule was read.
func (r *Rule) Dialect() Dialect { return r.dialect }

// Notes returns sentences about what the rule's author may not expect. Usually there is none.
func (r *Rule) Notes() []string { return slices.Clone(r.notes) }

// Interval returns the seconds between the occurrences of @every or rate(), and 0 for any other rule.
func (r *Rule) Interval() int {
	if r.elapsed {
		return r.interval
	}
	return 0
}

// Ends reports whether the rule has a COUNT or an UNTIL of its own.
func (r *Rule) Ends() bool { return r.count > 0 || r.until.Date != 0 }

// Zone returns the zone that the rule's own text names, UTC for a scheduler that runs in it, or nil.
func (r *Rule) Zone() *time.Location { return r.namedZone }
