package datetime

import (
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

// A Form says which parts a [Stamp] has: a time of day, an offset, or neither.
type Form int

// The forms.
const (
	DateOnly   Form = iota // 2026-03-15
	Local                  // 2026-03-15T14:30
	WithOffset             // 2026-03-15T14:30+01:00
	Exact                  // 2026-03-15T13:30Z, a Unix time or now: an instant, but no place's clock
)

// A Stamp is a timestamp or a date as it was written, before a zone gives it meaning.
type Stamp struct {
	Form  Form
	Date  Date
	Clock time.Duration
	// Offset is in seconds east of UTC.
	Offset int
	// Zone is set if the text named one, as in …[Europe/Paris].
	Zone *time.Location
	// Zulu is set for an [Exact] timestamp that was written with Z or GMT.
	Zulu bool
}

// ExactStamp returns the timestamp of an instant.
func ExactStamp(t time.Time) Stamp {
	date, clock := Split(t.UTC())
	return Stamp{Form: Exact, Date: date, Clock: clock}
}

// NeedsZone reports whether s is no instant until a zone is supplied.
func (s Stamp) NeedsZone() bool { return s.Form < WithOffset && s.Zone == nil }

// Home returns the zone to show s in when the caller asks for none. That is the
// zone or offset written in s, and otherwise the user's zone. An offset that the
// user's zone has at that time also gives the user's zone, so that a result fed
// back in keeps following summer time. If user is nil, the result may be nil.
func (s Stamp) Home(user *time.Location) *time.Location {
	switch {
	case s.Zone != nil:
		return s.Zone
	case s.Zulu, s.Form == WithOffset && (user == nil || s.CheckOffset(user) != nil):
		return zone.Fixed(s.Offset)
	}
	return user
}

// In returns the instant that s means, in a location. That is also the zone of
// a timestamp that needs one. A date means the start of that day.
func (s Stamp) In(location *time.Location) (t time.Time, err error) {
	home := location
	if s.Zone != nil {
		home = s.Zone
		if err := s.CheckOffset(home); err != nil && !s.Zulu { // RFC 9557 lets Z go with any zone
			return t, err
		}
	}
	switch s.Form {
	case DateOnly:
		t = s.Date.Start(home)
	case Local:
		t, err = Resolve(s.Date, s.Clock, home).Strict()
		if err != nil {
			return t, err
		}
	default:
		t = s.instant()
	}
	t = t.In(location)
	return t, Check(t)
}

// DateIn returns the date that s falls on in a location.
func (s Stamp) DateIn(location *time.Location) (Date, error) {
	if s.Form == DateOnly || s.NeedsZone() {
		return s.Date, nil
	}
	t, err := s.In(location)
	return DateOf(t), err
}

// CheckOffset returns an [OffsetMismatch] error if s has an offset that the
// location does not use at that time.
func (s Stamp) CheckOffset(location *time.Location) error {
	if s.Form != WithOffset && !s.Zulu {
		return nil
	}
	if used := offsetOf(s.instant().In(location)); used != s.Offset {
		return fault.New(OffsetMismatch, "%s is at %s then, not %s", location, zone.FormatOffset(used), zone.FormatOffset(s.Offset)).
			Next("leave out either the offset or the zone")
	}
	return nil
}

func (s Stamp) instant() time.Time {
	return s.Date.UTC().Add(s.Clock - time.Duration(s.Offset)*time.Second)
}
