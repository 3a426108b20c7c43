package recur

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// A Roll says where an occurrence goes when [Query.Keep] refuses its day.
type Roll int

// With the zero Roll it is dropped. The others move it to the nearest day that
// is kept, at the same clock time. Two that meet there are one occurrence.
const (
	RollPrevious Roll = -1
	RollNext     Roll = 1
)

const maxRollDays = 366

// A roller collects occurrences that may have moved, and so may come out of order.
type roller struct {
	// The occurrences that end up from first to last are wanted.
	first, last int64
	// from is the day that was last looked at, and to is where its occurrences go.
	from, to datetime.Date
	reported datetime.Date
}

// newRoller widens q over the days off at its ends, whose occurrences may move into it.
func (r *Rule) newRoller(q *Query) (*roller, error) {
	start, err := q.start()
	if err != nil {
		return nil, fault.At("start", err)
	}
	last, err := q.until()
	if err != nil {
		return nil, fault.At("until", err)
	}
	roll := &roller{first: start.Unix(), last: last}
	switch {
	case r.dialect != RRULE && (q.Start.Date == 0 || q.Start.Form != datetime.DateOnly):
		roll.first++
	case r.start.Date != 0 && q.Start.Date == 0, r.dialect == RRULE && r.start.Date == 0 && !q.startsNow():
		roll.first = math.MinInt64 // the whole series is wanted, even if its first occurrence moves back
	}
	hasPast := r.dialect != RRULE && !r.elapsed || r.start.Date != 0 && q.Start.Date != 0
	if q.Roll == RollNext && hasPast && start.Unix() <= last {
		if kept, err := q.nearestKept(datetime.DateOf(start.In(q.Location))-1, RollPrevious); err == nil {
			q.Start = datetime.Stamp{Date: kept + 1}
		}
	}
	if q.Roll == RollPrevious && q.Until.Date != 0 && start.Unix() <= last {
		if kept, err := q.nearestKept(datetime.DateOf(time.Unix(last, 0).In(q.Location))+1, RollNext); err == nil {
			q.Until = datetime.Stamp{Date: kept - 1}
		}
	}
	return roll, nil
}

// nearestKept returns date if it is kept, or else the first day that is in a direction.
func (q Query) nearestKept(date datetime.Date, direction Roll) (datetime.Date, error) {
	for days := range maxRollDays {
		day := date + datetime.Date(days*int(direction))
		if keep, err := q.Keep(day); keep || err != nil {
			return day, err
		}
	}
	return 0, fault.Invalid("there is no working day within a year of %v", date)
}

// offerRolled lists an occurrence on the day that it moves to.
func (l *listing) offerRolled(t time.Time) bool {
	roll := l.roller
	date, clock := datetime.Split(t)
	if date != roll.from {
		roll.from = date
		roll.to, l.err = l.nearestKept(date, l.Roll)
		if l.err != nil {
			return false
		}
		l.work += costOfDayOff * int(max(roll.to-date, date-roll.to))
	}
	// Days keep their order as they move, so nothing from here on can come before those that were found.
	if len(l.found) > l.Count && roll.to > datetime.DateOf(l.found[l.Count-1]) {
		l.more = true
		return false
	}
	moved := t
	if roll.to != date {
		moved = datetime.Resolve(roll.to, clock, l.Location).Compatible()
	}
	wanted := func(t time.Time) bool { return t.Unix() >= roll.first && t.Unix() <= roll.last }
	if roll.to != date && date != roll.reported && l.OnDayOff != nil && (wanted(t) || wanted(moved)) {
		roll.reported = date
		l.OnDayOff(date, roll.to)
	}
	at, listed := slices.BinarySearchFunc(l.found, moved, func(a, b time.Time) int { return cmp.Compare(a.Unix(), b.Unix()) })
	if wanted(moved) && !listed && at <= l.Count {
		l.found = slices.Insert(l.found, at, moved)
		l.found = l.found[:min(len(l.found), l.Count+1)]
	}
	// The rest of this day is too late for the list, unless a gap has pushed this time past it.
	if _, movedClock := datetime.Split(moved); at > l.Count && movedClock == clock {
		return l.skipDay(t)
	}
	return true
}
