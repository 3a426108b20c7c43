package datetime

import (
	"cmp"
	"time"
)

// Add moves d by the calendar part of a duration: years and months first,
// stopping at the end of a shorter month, then weeks and days.
func (d Date) Add(duration Duration) (moved Date, clamped bool, err error) {
	months, days := duration.Years*12+duration.Months, duration.Weeks*7+duration.Days
	if max(months, -months) > 12*10000 || max(days, -days) > int(MaxDate) {
		return 0, false, errOutOfRange()
	}
	moved, clamped = d.AddMonths(months)
	moved += Date(days)
	return moved, clamped, moved.Check()
}

// Add moves t by a duration in t's location. The calendar part keeps the time
// of day, settling a gap or overlap as [Resolution.Compatible] does; the rest
// then elapses. clamped is as for [Date.AddMonths].
func Add(t time.Time, duration Duration) (moved time.Time, clamped bool, err error) {
	if duration.HasCalendar() {
		date, clock := Split(t)
		date, clamped, err = date.Add(duration)
		if err != nil {
			return moved, false, err
		}
		t = Resolve(date, clock, t.Location()).Compatible()
	}
	if max(duration.Seconds, -duration.Seconds) > int64(MaxDate)*secondsPerDay {
		return moved, false, errOutOfRange()
	}
	moved = time.Unix(t.Unix()+duration.Seconds, int64(t.Nanosecond()+duration.Nanoseconds)).In(t.Location())
	return moved, clamped, Check(moved)
}

// Between returns the duration that [Add] takes from one instant to the other
// in from's location, in years, months, days and elapsed time.
func Between(from, to time.Time) Duration {
	days, duration := WholeDays(from, to)
	start := DateOf(from)
	end := start + Date(days)
	startYear, startMonth, startDay := start.Parts()
	endYear, endMonth, endDay := end.Parts()

	// A month is whole once its day is reached, so 31 January to 28 February is not one.
	months := (endYear-startYear)*12 + int(endMonth-startMonth)
	if months > 0 && endDay < startDay {
		months--
	} else if months < 0 && endDay > startDay {
		months++
	}
	reached, _ := start.AddMonths(months)
	duration.Years, duration.Months, duration.Days = months/12, months%12, int(end-reached)
	return duration
}

// WholeDays counts the calendar days from one instant to another in from's
// location, and returns the time that is left over.
func WholeDays(from, to time.Time) (days int, rest Duration) {
	direction := to.Compare(from)
	start, clock := Split(from)
	end, endClock := Split(to.In(from.Location()))
	if cmp.Compare(endClock, clock) == -direction { // the last day counts only once from's time of day is reached
		end -= Date(direction)
	}
	for ; int(end-start)*direction > 0; end -= Date(direction) {
		if reached := Resolve(end, clock, from.Location()).Compatible(); to.Compare(reached) != -direction {
			return int(end - start), Elapsed(reached, to)
		}
	}
	return 0, Elapsed(from, to)
}
