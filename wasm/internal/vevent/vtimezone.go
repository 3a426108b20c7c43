package vevent

import (
	"fmt"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

const (
	// In this many years a date falls on every day of the week, so a pattern that holds for them is the zone's rule.
	patternYears = 12
	maxZoneYears = 50
)

// A change is a clock change. wall is the clock's reading as it happens, held as if in UTC.
type change struct {
	wall     time.Time
	from, to int
}

// timezone writes the VTIMEZONE of a series from first to last, which is zero if it does not end.
// Outlook follows only yearly rules, so those are written wherever the zone has them.
func (w *writer) timezone(id string, first, last time.Time) {
	begins := first.AddDate(-1, 0, 0)
	years := min(max(patternYears, last.Year()-begins.Year()+1), maxZoneYears)
	changes := changesBetween(begins, begins.AddDate(years, 0, 0))
	w.line("BEGIN:VTIMEZONE")
	w.line("TZID:" + id)
	if one, other := yearlyRule(changes, 0, years), yearlyRule(changes, 1, years); one != "" && other != "" {
		w.observance(changes[0], one)
		w.observance(changes[1], other)
	} else {
		_, offset := begins.Zone()
		w.observance(change{datetime.DateOf(begins).UTC(), offset, offset}, "")
		for _, c := range changes {
			if last.IsZero() || c.wall.Year() <= last.Year()+1 {
				w.observance(c, "")
			}
		}
	}
	w.line("END:VTIMEZONE")
}

func changesBetween(from, to time.Time) (changes []change) {
	for {
		next, ok := zone.NextTransition(from)
		if !ok || next.After(to) {
			return changes
		}
		_, before := from.Zone()
		_, after := next.Zone()
		if before != after {
			changes = append(changes, change{next.UTC().Add(time.Duration(before) * time.Second), before, after})
		}
		from = next
	}
}

// yearlyRule returns the RRULE that gives every second change from an index on, or "" if there is none.
func yearlyRule(changes []change, index, years int) string {
	if len(changes) < 2*years-1 {
		return ""
	}
	first := changes[index]
	nth, sameNth, allLast := (first.wall.Day()+6)/7, true, true
	for i := index; i < len(changes); i += 2 {
		c := changes[i]
		const pattern = "Jan Mon 15:04:05"
		if c.from != first.from || c.to != first.to || c.wall.Format(pattern) != first.wall.Format(pattern) {
			return ""
		}
		sameNth = sameNth && (c.wall.Day()+6)/7 == nth
		allLast = allLast && c.wall.AddDate(0, 0, 7).Month() != c.wall.Month()
	}
	if allLast {
		nth = -1
	} else if !sameNth {
		return ""
	}
	return fmt.Sprintf("FREQ=YEARLY;BYMONTH=%d;BYDAY=%d%s", first.wall.Month(), nth, strings.ToUpper(first.wall.Weekday().String()[:2]))
}

func (w *writer) observance(c change, rule string) {
	kind := "STANDARD"
	if c.to > c.from {
		kind = "DAYLIGHT"
	}
	w.line("BEGIN:" + kind)
	w.line("DTSTART:" + c.wall.Format(localLayout))
	w.line("TZOFFSETFROM:" + formatOffset(c.from))
	w.line("TZOFFSETTO:" + formatOffset(c.to))
	if rule != "" {
		w.line("RRULE:" + rule)
	}
	w.line("END:" + kind)
}

func formatOffset(offset int) string { return strings.ReplaceAll(zone.FormatOffset(offset), ":", "") }
