package ics

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
)

// A slot identifies an occurrence by where its rule puts it: at an instant, or on a day.
type slot struct {
	instant int64
	date    datetime.Date
}

// slotsOf returns the two ways in which a file can refer to the occurrence at start.
func slotsOf(start time.Time) [2]slot {
	return [2]slot{{instant: start.Unix()}, {date: datetime.DateOf(start)}}
}

// An override is an event with a RECURRENCE-ID.
type override struct {
	*event
	// original is the start that it replaces.
	original time.Time
}

// hasDropped reports whether the occurrence that o changes is gone from its series.
func (s *series) hasDropped(ctx context.Context, master *event, o override) bool {
	// Cutting a series short can leave an older override behind, with a copy of the old rule.
	stale := len(o.rrules) > 0 && o.sequence < master.sequence && !anyOccursAt(ctx, s.rules, o.original)
	return stale || master.cancelled || s.isExcluded(o.original)
}

// slot reads an EXDATE or RECURRENCE-ID, and returns the start that it names.
func (s *series) slot(master *event, property dates, value string) (slot, time.Time, error) {
	location := master.begins.Location()
	m, err := s.reader.moment(property, value, location)
	if err != nil {
		return slot{}, time.Time{}, err
	}
	if !m.dateOnly && !master.wholeDays && !master.namesDay(m) {
		return slot{instant: m.Unix()}, m.In(location), nil
	}
	date := datetime.DateOf(m.written)
	if master.wholeDays {
		date = s.reader.dateMeant(m, master.component)
	}
	return slot{date: date}, master.startOn(date), nil
}

// namesDay reports whether m, an EXDATE or RECURRENCE-ID, has the wrong time of day for e but
// still means e's occurrence on that date. Exporters write the day's midnight, or e's local
// time with a stray Z.
func (e *event) namesDay(m moment) bool {
	_, usual := datetime.Split(e.written)
	_, actual := datetime.Split(m.In(e.begins.Location()))
	_, written := datetime.Split(m.written)
	return actual != usual && (written == usual || written == 0 && actual == 0) && !e.repeatsWithinDay()
}

func (e *event) repeatsWithinDay() bool {
	return len(e.rdates) > 0 || slices.ContainsFunc(e.rrules, func(rule string) bool {
		rule = strings.ToUpper(rule)
		return strings.Contains(rule, "HOUR") || strings.Contains(rule, "MINUTELY") || strings.Contains(rule, "SECONDLY")
	})
}

// startOn returns the event's time of day on another date.
func (e *event) startOn(date datetime.Date) time.Time {
	_, clock := datetime.Split(e.written)
	return datetime.Resolve(date, clock, e.begins.Location()).Compatible()
}

func (s *series) readOverride(master, change *event) {
	key, original, err := s.slot(master, change.replaces, change.replaces.value)
	if err != nil {
		s.reportEvent(change.component, "is left out", err)
		return
	}
	// An override need only hold what it changes.
	change.summary = cmp.Or(change.summary, master.summary)
	if change.end.value == "" && change.duration == "" && change.wholeDays == master.wholeDays {
		change.length = master.length
	}
	if known, ok := s.overrides[key]; !ok || change.sequence >= known.sequence {
		s.overrides[key] = override{change, original}
	}
}

func (s *series) isExcluded(start time.Time) bool {
	slots := slotsOf(start)
	return s.excluded[slots[0]] || s.excluded[slots[1]]
}

func (s *series) isOverridden(start time.Time) bool {
	slots := slotsOf(start)
	return s.overrides[slots[0]].event != nil || s.overrides[slots[1]].event != nil
}

// inZoneOf returns o's start in the zone that the later occurrences repeat in. An override
// that is written in UTC names no zone of its own, so it takes master's.
func (o override) inZoneOf(master *event) time.Time {
	if o.begins.Location() == time.UTC && !o.wholeDays {
		return o.begins.In(master.begins.Location())
	}
	return o.begins
}
