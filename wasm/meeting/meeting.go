// Package meeting finds the times at which people in different zones are all at
// work or, failing that, the time that is least far outside their hours.
package meeting

import (
	"slices"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/workday"
)

// A Window is a stretch of time, up to but not including End.
type Window struct{ Start, End time.Time }

// A Compromise is a meeting that is outside someone's hours.
type Compromise struct {
	Window
	// Outside has, for each person, how long before or after their nearest
	// shift the meeting reaches.
	Outside []time.Duration
}

// Shared returns, in order, every longest window inside a range in which all of
// people work, if it holds a meeting of the given length. No window overlaps a
// busy one. Those may come in any order, and one of no length blocks nothing.
func Shared(people []*workday.Schedule, within Window, length time.Duration, busy ...Window) ([]Window, error) {
	common := free(within, busy)
	for _, person := range people {
		shifts, err := person.Shifts(within.Start, within.End)
		if err != nil {
			return nil, err
		}
		common = common.intersect(join(shifts))
		if len(common) == 0 {
			break
		}
	}
	var windows []Window
	for _, s := range common {
		if s.end-s.start >= seconds(length) {
			windows = append(windows, s.window())
		}
	}
	return windows, nil
}

// Nearest returns the meeting on a working day of everyone's that is outside
// their hours for the least time in all. Among equals it takes the one in which the
// worst-off person is least far outside, and then the earliest. It never overlaps a
// busy window. It returns nil if the range has no such time.
func Nearest(people []*workday.Schedule, within Window, length time.Duration, busy ...Window) (*Compromise, error) {
	possible := free(within, busy)
	working := make([]spans, len(people))
	for i, person := range people {
		shifts, err := person.Shifts(within.Start, within.End)
		if err != nil {
			return nil, err
		}
		days, err := person.Days(within.Start, within.End)
		if err != nil {
			return nil, err
		}
		working[i] = join(shifts)
		possible = possible.intersect(join(append(days, shifts...)))
	}

	var best *Compromise
	var minTotal, minWorst int64
	outside := make([]time.Duration, len(people))
	for _, start := range starts(possible, working, seconds(length)) {
		meeting := span{start, start + seconds(length)}
		var total, worst int64
		for i := 0; i < len(working) && (best == nil || total <= minTotal); i++ {
			overhang := working[i].overhang(meeting)
			total, worst, outside[i] = total+overhang, max(worst, overhang), time.Duration(overhang)*time.Second
		}
		if best == nil || total < minTotal || total == minTotal && worst < minWorst {
			best, minTotal, minWorst = &Compromise{meeting.window(), slices.Clone(outside)}, total, worst
		}
	}
	return best, nil
}

// starts returns the times worth trying, in order: each quarter of an hour, and
// those at which a meeting would open or close someone's shift.
func starts(possible spans, working []spans, length int64) []int64 {
	const step = 15 * 60
	var all []int64
	for _, s := range possible {
		all = append(all, s.start)
		for at := s.start - s.start%step + step; at < s.end-length; at += step {
			all = append(all, at)
		}
		all = append(all, s.end-length)
	}
	for _, shifts := range working {
		for _, s := range shifts {
			if s.start%step != 0 || (s.end-length)%step != 0 {
				all = append(all, s.start, s.end-length)
			}
		}
	}
	slices.Sort(all)
	return slices.DeleteFunc(slices.Compact(all), func(start int64) bool {
		return possible.overhang(span{start, start + length}) > 0
	})
}
