package recur

import (
	"slices"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// DefaultCount is how many occurrences a [Query] lists if it does not say.
const DefaultCount = 10

// A Query says which of a rule's occurrences are wanted.
type Query struct {
	// Location is the zone of the results, of Start, Until and Keep, and of a
	// rule that names none of its own. If it is nil, it is the zone of the rule,
	// or else that of Start, or else that of Now.
	Location *time.Location
	// Start is where an RRULE begins, or if it has a DTSTART where the list does.
	// Any other schedule occurs strictly after it, unless it is a date. If it is zero, Now stands in.
	// A rule with no DTSTART needs one of the two.
	Start datetime.Stamp
	Now   time.Time
	// Until, if not zero, is the last instant or the last day to include.
	Until datetime.Stamp
	// Count is the most occurrences to list. Zero means [DefaultCount].
	Count int
	// Keep, if set, says whether a day's occurrences stand. Those that it drops
	// still use up a COUNT, as an EXDATE's do.
	Keep func(datetime.Date) (bool, error)
	// Roll moves the occurrences that Keep would drop. Start and Until then apply to where they end up.
	Roll Roll
	// OnDayOff, if set, is told of each day whose occurrences are moved, or dropped,
	// in which case movedTo is zero. It may hear of days just past the end of the list.
	OnDayOff func(day, movedTo datetime.Date)
}

// A listing is a query being answered. Its instants are Unix times.
type listing struct {
	Query
	*walk
	zone *time.Location // that the rule runs in

	// Occurrences from floor to ceiling are wanted. floor rises as the list grows.
	begins, floor, ceiling int64
	ruleEnds               int64 // UNTIL, which does not bind an RDATE
	remaining              int   // what is left of COUNT, or negative for no limit
	latest                 int64 // the last instant that the rule produced
	// postponed holds instants that a clock change moved past later wall times, so that they are listed in order.
	postponed     []int64
	added         []int64
	excluded      []int64
	excludedDates []int64

	roller *roller // nil unless occurrences move

	found []time.Time
	more  bool
	err   error
}

// List returns up to q.Count occurrences in order, and whether they are all that
// there are. It refuses, with [fault.InputLimit], a search that would take long.
func (r *Rule) List(q Query) (occurrences []time.Time, complete bool, err error) {
	if r.frequency == 0 {
		return nil, true, nil
	}
	if q.Start.Date == 0 && q.Now.IsZero() && r.start.Date == 0 {
		return nil, false, fault.At("start", fault.Invalid("is required").Next("set Start or Now"))
	}
	q = r.withDefaults(q)
	var roll *roller
	if q.Roll != 0 && q.Keep != nil {
		roll, err = r.newRoller(&q)
		if err != nil {
			return nil, false, err
		}
	}
	l, err := r.newListing(q)
	if err != nil {
		return nil, false, err
	}
	l.roller = roll
	l.run(l.resolve)
	if l.exhausted() && l.err == nil {
		l.err = fault.New(fault.InputLimit, "the search stopped at %s, with %d of %d occurrences found",
			min(l.from.date(), datetime.MaxDate), len(l.found), q.Count).
			Next("check that the rule can match; or lower count, give until, or start nearer")
	}
	if l.wantsMore() {
		l.release(never)
	}
	if l.wantsMore() {
		l.offerAdded(never)
	}
	// Where occurrences move, a search that broke off may have missed one that belongs earlier.
	if l.err != nil && (len(l.found) < q.Count || roll != nil && l.exhausted()) {
		return nil, false, l.err
	}
	if len(l.found) > q.Count {
		return l.found[:q.Count], false, nil
	}
	// An error in looking past the last wanted occurrence only means that the list is not known to be complete.
	return l.found, l.wantsMore(), nil
}

func (l *listing) wantsMore() bool { return !l.more && l.err == nil }

// resolve turns a wall time into an instant, treating gaps and overlaps as the rule's
// dialect does. Like the steps that follow, it returns false once the list is finished.
func (l *listing) resolve(local wall) bool {
	l.work += costOfInstant
	at := datetime.Resolve(local.date(), time.Duration(local.second())*time.Second, l.zone)
	earlier, later := at.Earlier.Unix(), at.Later.Unix()
	// Cron treats a longer jump as a correction of the clock, and does not run the jobs that it skipped.
	const maxClockChange = 3 * 3600
	switch {
	case at.Occurrence == datetime.Gap && l.onGap == shiftByGap:
		l.postponed = append(l.postponed, later)
		return l.release(earlier)
	case at.Occurrence == datetime.Gap && (l.onGap == skipGap || later-earlier >= maxClockChange):
		return true
	case at.Occurrence == datetime.Gap:
		gapEnds, _ := at.Later.ZoneBounds()
		earlier = gapEnds.Unix()
	case at.Occurrence == datetime.Overlap && l.onOverlap == secondPass:
		l.postponed = append(l.postponed, later)
		return l.release(earlier)
	case at.Occurrence == datetime.Overlap && l.onOverlap == bothPasses:
		l.postponed = append(l.postponed, later)
	case l.dialect == RRULE && earlier < l.begins: // the rule began in the second pass of an overlap
		earlier = later
	}
	return l.release(earlier) && l.produce(earlier)
}

// release produces the postponed instants that come before limit.
func (l *listing) release(limit int64) bool {
	for ; len(l.postponed) > 0 && l.postponed[0] < limit; l.postponed = l.postponed[1:] {
		if !l.produce(l.postponed[0]) {
			return false
		}
	}
	return true
}

// produce applies COUNT and UNTIL. Two wall times that meet in one instant count once.
func (l *listing) produce(instant int64) bool {
	if instant <= l.latest {
		return true
	}
	if l.remaining == 0 || instant > l.ruleEnds {
		return false
	}
	l.latest, l.remaining = instant, l.remaining-1
	return l.offerAdded(instant) && l.offer(instant) && l.remaining != 0
}

// offerAdded offers the RDATEs that come before limit.
func (l *listing) offerAdded(limit int64) bool {
	for ; len(l.added) > 0 && l.added[0] < limit; l.added = l.added[1:] {
		if !l.offer(l.added[0]) {
			return false
		}
	}
	return true
}

// offer lists an occurrence, unless it is excluded or outside the query.
func (l *listing) offer(instant int64) bool {
	if _, excluded := slices.BinarySearch(l.excluded, instant); excluded || instant < l.floor {
		return true
	}
	if instant > l.ceiling {
		return false
	}
	t := time.Unix(instant, 0).In(l.Location)
	if len(l.excludedDates) > 0 {
		if _, excluded := slices.BinarySearch(l.excludedDates, int64(datetime.DateOf(t.In(l.zone)))); excluded {
			return l.skipDay(t.In(l.zone))
		}
	}
	if l.roller != nil {
		l.floor = instant + 1
		return l.offerRolled(t)
	}
	if l.Keep != nil {
		keep, err := l.Keep(datetime.DateOf(t))
		l.err = err
		if err != nil {
			return false
		}
		if !keep {
			if l.OnDayOff != nil {
				l.OnDayOff(datetime.DateOf(t), 0)
			}
			return l.skipDay(t)
		}
	}
	l.more = len(l.found) == l.Count
	if !l.more {
		l.found, l.floor = append(l.found, t), instant+1
	}
	return !l.more
}

func (l *listing) skipDay(t time.Time) bool {
	l.work += costOfDayOff
	l.raiseFloor((datetime.DateOf(t) + 1).Start(t.Location()))
	return true
}

// raiseFloor drops what comes before t. Unless a COUNT must be kept, the walk skips straight there.
func (l *listing) raiseFloor(t time.Time) {
	l.floor = max(l.floor, t.Unix())
	if l.count > 0 {
		return
	}
	// Near a clock change, an earlier wall time can mean a later instant.
	const reach = 24 * time.Hour
	_, before := t.Add(-reach).In(l.zone).Zone()
	_, after := t.Add(reach).In(l.zone).Zone()
	l.from = max(l.from, wallTimeOf(t.UTC().Add(time.Duration(min(before, after))*time.Second)))
}

func wallTimeOf(t time.Time) wall {
	date, clock := datetime.Split(t)
	return wallOf(date, int(clock/time.Second))
}
