package workday

import (
	"cmp"
	"slices"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// MaxScheduleDays is how far a [Schedule] looks: ten years.
const MaxScheduleDays = 3653

// A Shift is a stretch of working time, up to but not including End. Its ends are in no particular location.
type Shift struct{ Start, End time.Time }

// A Schedule is the working time of a calendar's days in a zone. Time worked is
// elapsed time, so a night across a clock change is an hour longer or shorter.
// It is not safe for concurrent use. The zero Schedule is [DefaultHours] in UTC,
// from Monday to Friday.
type Schedule struct {
	Calendar *Calendar
	Location *time.Location

	hours Hours
	// offset caches the zone's UTC offset, which holds for wall times from steadyFrom to steadyTo.
	steadyFrom, steadyTo time.Time
	offset               time.Duration
}

func (s *Schedule) setDefaults() {
	if s.Calendar == nil {
		s.Calendar = &Calendar{}
	}
	if s.Location == nil {
		s.Location = time.UTC
	}
	if s.hours == nil {
		s.hours = Hours{{9 * time.Hour, 17 * time.Hour}}
	}
}

// Schedule returns c's working time in a location. Empty hours are the
// calendar's own, or else [DefaultHours].
func (c *Calendar) Schedule(hours string, location *time.Location) (*Schedule, error) {
	spans, err := ParseHours(cmp.Or(hours, c.Hours, DefaultHours))
	if err != nil {
		return nil, fault.At("hours", err)
	}
	return &Schedule{Calendar: c, Location: location, hours: spans}, nil
}

// Shifts returns, in order, all the shifts of each working day that overlaps the
// time from one instant up to a later one. They are not cut off at either end.
func (s *Schedule) Shifts(from, to time.Time) (shifts []Shift, err error) {
	s.setDefaults()
	first, last, err := s.dates(from, to)
	if err != nil {
		return nil, err
	}
	shifts = make([]Shift, 0, max(int(last-first)+1, 0)*len(s.hours))
	for date := first; date <= last && err == nil; date++ {
		shifts, err = s.appendShifts(shifts, date)
	}
	return shifts, err
}

// Days returns, from midnight to midnight, the working days among those from one
// instant up to a later one.
func (s *Schedule) Days(from, to time.Time) (days []Shift, err error) {
	s.setDefaults()
	for date, last := s.date(from), s.date(to.Add(-time.Nanosecond)); date <= last; date++ {
		worked, err := s.Calendar.IsWorkday(date)
		if err != nil {
			return nil, err
		}
		if worked {
			days = append(days, Shift{s.instant(date.UTC()), s.instant((date + 1).UTC())})
		}
	}
	return days, nil
}

// Between returns the working time from one instant to another, which is
// negative when to is the earlier.
func (s *Schedule) Between(from, to time.Time) (worked time.Duration, err error) {
	s.setDefaults()
	if to.Before(from) {
		worked, err = s.Between(to, from)
		return -worked, err
	}
	first, last, err := s.dates(from, to)
	var shifts []Shift
	for date := first; date <= last && err == nil; date++ {
		shifts, err = s.appendShifts(shifts[:0], date)
		for _, shift := range shifts {
			worked += max(earliest(shift.End, to).Sub(latest(shift.Start, from)), 0)
		}
		if date > first+edgeDays && date < last-edgeDays {
			var skipped time.Duration
			date, skipped = s.skipAhead(date, last-edgeDays)
			worked += skipped
		}
	}
	return worked, err
}

// Add returns when work that starts at from is done; or, for negative work,
// when it has to start. Outside working time it waits for the next opening.
// Work that ends at closing time is done then, not at the next opening.
func (s *Schedule) Add(from time.Time, work time.Duration) (time.Time, error) {
	s.setDefaults()
	date, step := s.firstDate(from), datetime.Date(1)
	if work < 0 {
		date, step, work = s.date(from), -1, -max(work, -maxWork)
	}
	var shifts []Shift
	for first := date; (date-first)*step < MaxScheduleDays; date += step {
		var err error
		shifts, err = s.appendShifts(shifts[:0], date)
		if err != nil {
			return time.Time{}, err
		}
		if step < 0 {
			slices.Reverse(shifts)
		}
		for _, shift := range shifts {
			start := latest(shift.Start, from)
			available := shift.End.Sub(start)
			if step < 0 {
				start = earliest(shift.End, from)
				available = start.Sub(shift.Start)
			}
			if work <= available {
				done := start.Add(work * time.Duration(step)).In(s.Location)
				return done, datetime.Check(done)
			}
			work -= max(available, 0)
		}
		if passed := (date - first) * step; passed > edgeDays {
			// However many of these days are worked, some work is left after them.
			days := datetime.Date(min((work-1)/s.hours.total(), time.Duration(MaxScheduleDays-passed)))
			var skipped time.Duration
			date, skipped = s.skipAhead(date, date+days*step)
			work -= skipped
		}
	}
	return time.Time{}, tooFar()
}

// edgeDays is how many days at the end of a range may be worked in part.
const edgeDays = 2

// skipAhead moves from date towards goal, and stops short of any clock change.
// Until then all working days are equally long, so they can be counted and not
// visited. It returns the day that it reaches, and the working time that it passed.
func (s *Schedule) skipAhead(date, goal datetime.Date) (reached datetime.Date, worked time.Duration) {
	s.instant(date.UTC()) // caches the offset around date
	first, last := s.Calendar.bounds()
	first = max(first, datetime.DateOf(s.steadyFrom.UTC())+1)
	last = min(last, datetime.DateOf(s.steadyTo.UTC())-edgeDays)
	reached = min(max(goal, first), last)
	if date < first || date > last || reached == date {
		return date, 0
	}
	from, to := date+1, reached
	if reached < date {
		from, to = reached, date-1
	}
	return reached, time.Duration(s.Calendar.count(from, to)) * s.hours.total()
}

// dates returns the first and last working day whose shifts can fall between two instants.
func (s *Schedule) dates(from, to time.Time) (first, last datetime.Date, err error) {
	first, last = s.firstDate(from), s.date(to.Add(-time.Nanosecond))
	if last-first > MaxScheduleDays {
		err = tooFar()
	}
	return first, last, err
}

// maxWork is more than any schedule holds, and safe to negate.
const maxWork = 2 * MaxScheduleDays * day

func tooFar() error {
	return fault.New(datetime.OutOfRange, "working hours are counted over ten years at most").
		Next("ask for less, or count days with time_business_days")
}

func (s *Schedule) date(t time.Time) datetime.Date { return datetime.DateOf(t.In(s.Location)) }

// firstDate is the earliest working day whose shifts can reach t.
func (s *Schedule) firstDate(t time.Time) datetime.Date {
	if s.hours[len(s.hours)-1].End > day {
		return s.date(t) - 1
	}
	return s.date(t)
}

func (s *Schedule) appendShifts(shifts []Shift, date datetime.Date) ([]Shift, error) {
	worked, err := s.Calendar.IsWorkday(date)
	if !worked {
		return shifts, err
	}
	midnight := date.UTC()
	for _, span := range s.hours {
		shift := Shift{s.instant(midnight.Add(span.Start)), s.instant(midnight.Add(span.End))}
		if shift.End.After(shift.Start) {
			shifts = append(shifts, shift)
		}
	}
	return shifts, nil
}

// instant returns when the clocks first show a wall time, given as if in UTC, or jump past it.
func (s *Schedule) instant(wall time.Time) time.Time {
	if wall.After(s.steadyFrom) && wall.Before(s.steadyTo) {
		return wall.Add(-s.offset)
	}
	date, clock := datetime.Split(wall)
	resolved := datetime.Resolve(date, clock, s.Location)
	start, end := resolved.Later.ZoneBounds()
	if end.IsZero() {
		end = datetime.MaxDate.UTC()
	}
	const clearOfChanges = 2 * day
	s.steadyFrom, s.steadyTo = start.Add(clearOfChanges), end.Add(-clearOfChanges)
	if resolved.Occurrence == datetime.Gap {
		s.offset = wall.Sub(resolved.Earlier)
		return start
	}
	s.offset = wall.Sub(resolved.Later)
	return resolved.Earlier
}

func earliest(a, b time.Time) time.Time {
	if b.Before(a) {
		return b
	}
	return a
}

func latest(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
