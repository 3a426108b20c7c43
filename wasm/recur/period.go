package recur

import (
	"slices"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
)

const secondsInDay = 86400

// A wall is a wall-clock time in no zone, as seconds from the start of date 0.
type wall int64

func wallOf(date datetime.Date, second int) wall { return wall(date)*secondsInDay + wall(second) }

func (w wall) date() datetime.Date { return datetime.Date(w / secondsInDay) }

func (w wall) second() int { return int(w % secondsInDay) }

// anchoredAt returns a copy of r in which the parts that it omits, such as BYDAY, come from its start.
// If the start is only "now", BYHOUR=9 means 09:00:00 and not the current minute past nine.
func (r Rule) anchoredAt(start wall, onlyNow bool) *Rule {
	_, month, day := start.date().Parts()
	days := &r.days
	if !days.yearDays.given && !days.monthDays.given && !days.byWeekday {
		switch {
		case r.frequency == weekly, days.weeks.given:
			days.addWeekday(int(start.date().Weekday()), 0)
		case r.frequency == yearly:
			days.months.orElse(int(month))
			days.monthDays.add(day)
		case r.frequency == monthly:
			days.monthDays.add(day)
		}
	}
	hour, minute, second := start.second()/3600, start.second()/60%60, start.second()%60
	if onlyNow && r.hours.given {
		minute = 0
	}
	if onlyNow && (r.hours.given || r.minutes.given) {
		second = 0
	}
	if r.frequency > hourly {
		r.hours.orElse(hour)
	}
	if r.frequency > minutely {
		r.minutes.orElse(minute)
	}
	if r.frequency > secondly {
		r.seconds.orElse(second)
	}
	return &r
}

// unit is the length in seconds of a period, or of a day if that is shorter.
func (r *Rule) unit() int {
	switch r.frequency {
	case secondly:
		return 1
	case minutely:
		return 60
	case hourly:
		return 3600
	}
	return secondsInDay
}

// periodOf numbers the second, minute, … or year that a wall time is in.
func (r *Rule) periodOf(w wall) int64 {
	date := w.date()
	switch {
	case r.frequency <= daily:
		return int64(w) / int64(r.unit())
	case r.frequency == weekly:
		return (int64(date) + 7 - int64(r.weekStart)) / 7
	case r.frequency == monthly:
		year, month, _ := date.Parts()
		return int64(12*year + int(month) - 1)
	case r.days.weeks.given: // a numbered week belongs whole to one year
		return int64(weekYear(date, r.weekStart))
	}
	return int64(date.Year())
}

// startOf is the inverse of periodOf. Past the calendar's end it is only sure to be past it.
func (r *Rule) startOf(period int64) wall {
	const pastLastYear = 10001
	switch {
	case r.frequency <= daily:
		return wall(min(period*int64(r.unit()), int64(wallOf(datetime.MaxDate+7, 0))))
	case r.frequency == weekly:
		return wallOf(datetime.Date(min(7*period-7+int64(r.weekStart), int64(datetime.MaxDate+7))), 0)
	case r.frequency == monthly:
		return wallOf(datetime.NewDate(int(min(period/12, pastLastYear)), time.Month(period%12+1), 1), 0)
	case r.days.weeks.given:
		return wallOf(firstWeek(int(min(period, pastLastYear)), r.weekStart), 0)
	}
	return wallOf(datetime.NewDate(int(min(period, pastLastYear)), time.January, 1), 0)
}

// offsets lists the seconds into a unit at which the rule occurs.
func (r *Rule) offsets() []int {
	hours, minutes, seconds := []int{0}, []int{0}, []int{0}
	if r.frequency > hourly {
		hours = r.hours.between(0, 23)
	}
	if r.frequency > minutely {
		minutes = r.minutes.between(0, 59)
	}
	if r.frequency > secondly {
		seconds = r.seconds.between(0, 59)
	}
	offsets := make([]int, 0, len(hours)*len(minutes)*len(seconds))
	for _, hour := range hours {
		for _, minute := range minutes {
			for _, second := range seconds {
				offsets = append(offsets, 3600*hour+60*minute+second)
			}
		}
	}
	if !r.positions.given || r.frequency > daily {
		return offsets
	}
	picked := pick(r.positions.between(-maxOrdinal, maxOrdinal), len(offsets))
	for i, index := range picked {
		picked[i] = offsets[index]
	}
	return picked
}

// nextAllowed applies the clock parts that only limit a rule: those at least as
// long as its period. It returns w, or else a later wall time that is worth trying.
func (r *Rule) nextAllowed(w wall) wall {
	for _, part := range [...]struct {
		allowed     *set
		size, count int
	}{{&r.hours, 3600, 24}, {&r.minutes, 60, 60}, {&r.seconds, 1, 60}} {
		if part.size < r.unit() {
			break
		}
		current := w.second() / part.size % part.count
		next := current
		for next < part.count && !part.allowed.allows(next) {
			next++
		}
		if next > current {
			return w + wall((next-current)*part.size-w.second()%part.size)
		}
	}
	return w
}

// pick turns BYSETPOS into indexes among total things, in order.
func pick(positions []int, total int) (indexes []int) {
	for _, position := range positions {
		index := position - 1
		if position < 0 {
			index = total + position
		}
		if index >= 0 && index < total {
			indexes = append(indexes, index)
		}
	}
	slices.Sort(indexes)
	return slices.Compact(indexes)
}
