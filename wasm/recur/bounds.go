package recur

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

const never = math.MaxInt64

// newListing turns the timestamps of a rule and a query into instants.
func (r *Rule) newListing(q Query) (*listing, error) {
	l := &listing{Query: q, zone: r.runsIn(q), remaining: cmp.Or(r.count, -1)}
	l.floor = max(datetime.MinDate.Start(q.Location).Unix(), datetime.MinDate.UTC().Unix())
	start, err := q.start()
	if err != nil {
		return nil, fault.At("start", err)
	}
	l.ceiling, err = q.until()
	if err != nil {
		return nil, fault.At("until", err)
	}
	origin, begins := l.beginning(r, start)
	if q.Start.Date == 0 && r.start.Date != 0 {
		start = begins
	}
	if q.Until.Date != 0 && l.ceiling < start.Unix() {
		return nil, fault.At("until", fault.Invalid("is before the start, %s", datetime.Format(start.In(q.Location))))
	}
	l.begins, l.latest, l.ruleEnds = begins.Unix(), begins.Unix()-1, min(l.ceiling, l.ending(r))

	last := min(datetime.DateOf(time.Unix(l.ruleEnds, 0).UTC())+1, datetime.MaxDate)
	onlyNow := r.start.Date == 0 && q.startsNow()
	l.walk = newWalk(r.anchoredAt(origin, onlyNow), origin, last)
	l.raiseFloor(start)
	l.readDates(origin)
	return l, nil
}

// beginning returns the wall time that a rule counts from, and the first instant at which it may occur.
func (l *listing) beginning(r *Rule, start time.Time) (origin wall, begins time.Time) {
	wholeDay := l.Start.Date != 0 && l.Start.Form == datetime.DateOnly
	switch {
	case r.start.Date != 0 && r.start.Form <= datetime.Local:
		return wallOf(r.start.Date, int(r.start.Clock/time.Second)), l.instantOf(r.start)
	case r.start.Date != 0:
		start = l.instantOf(r.start)
	case r.elapsed:
		return wallTimeOf(start.UTC()), start.Add(time.Second)
	case r.dialect != RRULE:
		if !wholeDay {
			start = start.Add(time.Second)
		}
		return wallOf(datetime.MinDate, 0), start // cron has no phase to keep
	case wholeDay:
		return wallOf(l.Start.Date, 0), start // midnight, even if that day has none
	}
	return wallTimeOf(start.In(l.zone)), start
}

// ending returns the instant of a rule's UNTIL.
func (l *listing) ending(r *Rule) int64 {
	switch {
	case r.until.Date == 0:
		return never
	case r.until.Form == datetime.DateOnly:
		return endOf(r.until.Date, l.zone)
	}
	return l.instantOf(r.until).Unix()
}

// runsIn returns the zone whose clock the rule follows.
func (r *Rule) runsIn(q Query) *time.Location {
	if r.elapsed {
		return time.UTC
	}
	return cmp.Or(r.namedZone, q.Location)
}

func (r *Rule) withDefaults(q Query) Query {
	q.Location = cmp.Or(q.Location, r.namedZone, q.Start.Zone, q.Now.Location())
	if q.Count <= 0 {
		q.Count = DefaultCount
	}
	return q
}

func (q Query) startsNow() bool { return q.Start.Date == 0 || q.Start == datetime.ExactStamp(q.Now) }

func (q Query) start() (time.Time, error) {
	if q.Start.Date == 0 {
		return q.Now, nil
	}
	return q.Start.In(q.Location)
}

// until returns the last instant that is wanted and can be written.
func (q Query) until() (int64, error) {
	end := min(endOf(datetime.MaxDate, q.Location), endOf(datetime.MaxDate, time.UTC))
	switch {
	case q.Until.Date == 0:
		return end, nil
	case q.Until.Form == datetime.DateOnly:
		return min(end, endOf(q.Until.Date, q.Location)), nil
	}
	t, err := q.Until.In(q.Location)
	return t.Unix(), err
}

func endOf(date datetime.Date, location *time.Location) int64 {
	return (date + 1).Start(location).Unix() - 1
}

// instantOf reads a timestamp of the rule's own. RFC 5545 settles a gap or an overlap.
func (l *listing) instantOf(timestamp datetime.Stamp) time.Time {
	if timestamp.Form <= datetime.Local {
		return datetime.Resolve(timestamp.Date, timestamp.Clock, cmp.Or(timestamp.Zone, l.zone)).Compatible()
	}
	return timestamp.Date.UTC().Add(timestamp.Clock - time.Duration(timestamp.Offset)*time.Second)
}

// readDates reads EXDATE and RDATE. A bare date excludes the whole day, or adds
// it at the start's time of day.
func (l *listing) readDates(origin wall) {
	for _, timestamp := range l.exdates {
		if timestamp.Form == datetime.DateOnly {
			l.excludedDates = append(l.excludedDates, int64(timestamp.Date))
		} else {
			l.excluded = append(l.excluded, l.instantOf(timestamp).Unix())
		}
	}
	for _, timestamp := range l.rdates {
		if timestamp.Form == datetime.DateOnly {
			timestamp.Clock = time.Duration(origin.second()) * time.Second
		}
		l.added = append(l.added, l.instantOf(timestamp).Unix())
	}
	slices.Sort(l.excludedDates)
	slices.Sort(l.excluded)
	slices.Sort(l.added)
}
