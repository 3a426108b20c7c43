package recur

import (
	"slices"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
)

// A search has a fixed budget of work, so that no rule takes long. The costs
// are roughly in proportion to time.
const (
	workBudget    = 600_000
	costOfDay     = 1
	costOfSkip    = 10
	costOfPeriod  = 40
	costOfInstant = 70
	costOfDayOff  = 150
)

// A walk goes through the wall times of a rule whose start is known, in order.
type walk struct {
	*Rule
	finder dayFinder
	origin int64 // the period of the rule's start
	within []int // see [Rule.offsets]
	chosen []int // BYSETPOS, where it picks among several days
	dates  []datetime.Date

	// Wall times before from are passed over. The visitor may move it on.
	from wall
	last datetime.Date
	work int
}

func newWalk(rule *Rule, start wall, last datetime.Date) *walk {
	w := &walk{
		Rule: rule, finder: dayFinder{test: &rule.days, weekStart: rule.weekStart},
		origin: rule.periodOf(start), within: rule.offsets(), from: start, last: last,
	}
	if rule.years.given {
		w.last = min(last, datetime.NewDate(yearField.high, time.December, 31))
	}
	if rule.frequency > daily && rule.positions.given {
		w.chosen = rule.positions.between(-maxOrdinal, maxOrdinal)
	}
	return w
}

func (w *walk) exhausted() bool { return w.work > workBudget }

// run visits wall times until visit returns false, the days end or the budget
// is used up. It skips in turn to the next day that passes, the next period that
// the interval selects and the next time that is allowed, until all agree.
func (w *walk) run(visit func(wall) bool) {
	for interval := int64(w.interval); len(w.within) > 0 && !w.exhausted(); w.work += costOfSkip {
		date := w.finder.next(w.from.date(), w.last)
		if date > w.last {
			return
		}
		if w.years.given && (date.Year() < yearField.low || !w.years.has(min(date.Year()-yearOrigin, maxOrdinal))) {
			w.from = wallOf(datetime.NewDate(date.Year()+1, time.January, 1), 0)
			continue
		}
		w.from = max(w.from, wallOf(date, 0))
		period := w.periodOf(w.from)
		period += ((w.origin-period)%interval + interval) % interval
		begins := w.startOf(period)
		if next := w.nextAllowed(begins); next > w.from {
			w.from = next
			continue
		}
		ends := w.startOf(period + 1)
		if !w.visitPeriod(begins, ends, visit) {
			return
		}
		w.from = max(w.from, ends)
	}
}

func (w *walk) visitPeriod(begins, ends wall, visit func(wall) bool) bool {
	if w.frequency <= daily {
		return w.visitUnit(begins, w.within, visit)
	}
	w.dates = w.dates[:0]
	last := ends.date() - 1
	for date := w.finder.next(begins.date(), last); date <= last; date = w.finder.next(date+1, last) {
		w.dates = append(w.dates, date)
	}
	w.work += costOfPeriod + costOfDay*(len(w.dates)+len(w.chosen))
	if w.chosen == nil {
		for _, date := range w.dates {
			if !w.visitUnit(wallOf(date, 0), w.within, visit) {
				return false
			}
		}
		return true
	}
	perDay := len(w.within)
	for _, index := range pick(w.chosen, len(w.dates)*perDay) {
		if !w.visitUnit(wallOf(w.dates[index/perDay], 0), w.within[index%perDay:][:1], visit) {
			return false
		}
	}
	return true
}

// visitUnit visits the wall times at offsets from the start of a second, minute, hour or day.
func (w *walk) visitUnit(begins wall, offsets []int, visit func(wall) bool) bool {
	for len(offsets) > 0 {
		if at := begins + wall(offsets[0]); at < w.from {
			passed, _ := slices.BinarySearch(offsets, int(min(w.from-begins, secondsInDay)))
			offsets = offsets[passed:]
		} else if at.date() <= w.last && !w.exhausted() && visit(at) {
			offsets = offsets[1:]
		} else {
			return false
		}
	}
	return true
}
