package datetime

import (
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

// An Occurrence says how often a zone's clocks show a clock time.
type Occurrence int

// The occurrences.
const (
	Once    Occurrence = iota
	Gap                // never: the clocks jumped over it
	Overlap            // twice: the clocks went back over it
)

// A Resolution is what a date and a clock time mean in a zone.
type Resolution struct {
	Occurrence Occurrence
	// Earlier and Later are equal for a time that occurs once. In a gap they are
	// the clock time moved back and forward by the length of the gap.
	Earlier, Later time.Time
}

// Resolve finds when the clocks of a location show a time, given as the reading
// since 00:00 on date. A reading of 24 hours or more falls on a later day.
func Resolve(date Date, clock time.Duration, location *time.Location) Resolution {
	wall := date.UTC().Add(clock)
	at := func(offset int) time.Time { return wall.Add(-time.Duration(offset) * time.Second).In(location) }

	// Look up the offsets 16 hours either side. No offset is that large, and no
	// zone changes twice in 32 hours, so these are the only two that can apply.
	const reach = 16 * 3600
	before, after := offsetOf(at(reach)), offsetOf(at(-reach))
	first := at(before)
	if before == after {
		return Resolution{Once, first, first}
	}
	second := at(after)
	switch firstHolds, secondHolds := offsetOf(first) == before, offsetOf(second) == after; {
	case firstHolds && secondHolds:
		return Resolution{Overlap, first, second}
	case firstHolds:
		return Resolution{Once, first, first}
	case secondHolds:
		return Resolution{Once, second, second}
	default:
		return Resolution{Gap, second, first}
	}
}

func offsetOf(t time.Time) int {
	_, offset := t.Zone()
	return offset
}

// Compatible settles a gap by moving forward and an overlap by taking the
// earlier instant, as RFC 5545 and Temporal do.
func (r Resolution) Compatible() time.Time {
	if r.Occurrence == Gap {
		return r.Later
	}
	return r.Earlier
}

// Strict returns the one instant, or a [Nonexistent] or [Ambiguous] error.
func (r Resolution) Strict() (time.Time, error) {
	if r.Occurrence == Once {
		return r.Earlier, nil
	}
	before, after := zone.FormatOffset(offsetOf(r.Earlier)), zone.FormatOffset(offsetOf(r.Later))
	wall := appendWall(nil, r.Compatible().In(zone.Fixed(offsetOf(r.Earlier))))
	if r.Occurrence == Gap {
		return time.Time{}, fault.New(Nonexistent, "%s does not exist in %s, whose clocks skip it as they go from %s to %s",
			wall, r.Earlier.Location(), before, after).
			Next("use a time outside the gap, such as %s", Format(r.Later))
	}
	return time.Time{}, fault.New(Ambiguous, "%s occurs twice in %s, first at %s and then at %s",
		wall, r.Earlier.Location(), before, after).
		Next("add the offset that is meant: %s or %s", Format(r.Earlier), Format(r.Later))
}

// Start is the first instant of d in a location: midnight, or the end of the
// gap where the clocks skip midnight.
func (d Date) Start(location *time.Location) time.Time {
	midnight := Resolve(d, 0, location)
	if midnight.Occurrence == Gap {
		start, _ := zone.NextTransition(midnight.Earlier)
		return start
	}
	return midnight.Earlier
}
