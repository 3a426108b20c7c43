package tool

import (
	"cmp"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/phrase"
)

// A When is the date, instant or span that [Call.Read] found in a text.
type When struct {
	phrase.Result
	// endLocation is the zone of an End that was read from a text of its own.
	endLocation *time.Location
	// zoneErr is set if the text is a plain date and the user's zone is unknown.
	// The date is still good, but it has no instant.
	zoneErr error
}

// IsSpan reports whether w has an end as well as a start.
func (w When) IsSpan() bool { return w.End.Date != 0 }

// Last returns the end of a span, or else the only point.
func (w When) Last() phrase.Point {
	if w.IsSpan() {
		return w.End
	}
	return w.Start
}

// Until returns the span from the start of w to the end of another.
func (w When) Until(end When) When {
	w.End, w.endLocation = end.Last(), end.Location
	w.zoneErr = cmp.Or(w.zoneErr, end.zoneErr)
	return w
}

// In returns the instant at which w starts, shown in location, or in w's own
// zone if location is nil. A date starts at midnight in the zone it was read in.
func (w When) In(location *time.Location) (time.Time, error) {
	return w.instant(w.Start, w.Location, location)
}

// EndIn is [When.In] for [When.Last]. A date gives the start of that day.
func (w When) EndIn(location *time.Location) (time.Time, error) {
	return w.instant(w.Last(), cmp.Or(w.endLocation, w.Location), location)
}

// Bounds returns the instants at which w starts and ends, shown as by
// [When.In]. A date is included whole, whichever way a span runs.
func (w When) Bounds(location *time.Location) (from, to time.Time, err error) {
	w.End = w.Last()
	backward := w.End.Date < w.Start.Date
	switch {
	case backward && !w.Start.HasTime:
		w.Start.Date++
	case !backward && !w.End.HasTime:
		w.End.Date++
	}
	from, startErr := w.In(location)
	to, endErr := w.EndIn(location)
	return from, to, cmp.Or(startErr, endErr)
}

func (w When) instant(point phrase.Point, readIn, showIn *time.Location) (time.Time, error) {
	if w.zoneErr != nil {
		return time.Time{}, w.zoneErr
	}
	t := point.Time
	if !point.HasTime {
		t = point.Date.Start(cmp.Or(readIn, time.UTC))
	}
	t = t.In(cmp.Or(showIn, w.Location, time.UTC))
	return t, datetime.Check(t)
}
