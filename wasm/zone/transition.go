package zone

import "time"

// maxIdlePeriods bounds the search for a transition. Package time also ends a
// period when a zone is only renamed, and at each New Year under a recurring
// rule, but no zone has this many of those in a row.
const maxIdlePeriods = 32

// NextTransition returns the first instant after t at which the offset of t's
// location changes, if there is one.
func NextTransition(t time.Time) (time.Time, bool) {
	_, offset := t.Zone()
	for range maxIdlePeriods {
		_, end := t.ZoneBounds()
		if end.IsZero() {
			break
		}
		if !end.After(t) { // package time ends a leap year a day early
			end = end.Add(24 * time.Hour)
		}
		if _, next := end.Zone(); next != offset {
			return end, true
		}
		t = end
	}
	return time.Time{}, false
}

// PreviousTransition returns the last instant up to and including t at which
// the offset of t's location changed, if there is one.
func PreviousTransition(t time.Time) (time.Time, bool) {
	_, offset := t.Zone()
	for range maxIdlePeriods {
		start, _ := t.ZoneBounds()
		if start.IsZero() {
			break
		}
		t = start.Add(-time.Second)
		if _, before := t.Zone(); before != offset {
			return start, true
		}
	}
	return time.Time{}, false
}
