package recur

import (
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
)

// A dayTest is the parts of a rule that a day has to pass.
type dayTest struct {
	months, weeks, yearDays, monthDays set
	// nearestWeekdays holds the days of the month that cron's W follows.
	nearestWeekdays set
	// weekdays holds, for each day of the week, which of them count; 0 is all.
	weekdays                [7]set
	byWeekday, byNthWeekday bool
	// nthInMonth counts the n'th weekday in its month, not its year.
	nthInMonth bool
	// eitherDay is cron's rule that one of monthDays and weekdays is enough.
	eitherDay bool
}

func (t *dayTest) addWeekday(day, nth int) {
	t.weekdays[day].add(nth)
	t.byWeekday, t.byNthWeekday = true, t.byNthWeekday || nth != 0
}

// A dayFinder finds the days that pass a test. Years that start on the same
// weekday and are equally long have the same calendar, or "shape". It tests the
// days of each shape once, so crossing a year with no match takes one step.
type dayFinder struct {
	test      *dayTest
	weekStart time.Weekday
	// byShape holds, for each day of a year, how far it is to one that passes.
	byShape [4 * 7][]uint16

	// The year that was last looked at.
	first datetime.Date
	ahead []uint16

	// tried counts the days that were tested singly.
	tried int
}

// Most calls want only a few days, and testing a whole year for those would be waste.
const maxSingleTries = 48

// next returns the first day from date to last that passes, or one after last.
func (f *dayFinder) next(date, last datetime.Date) datetime.Date {
	for ; date <= last && f.tried < maxSingleTries; date++ {
		f.tried++
		year, month, day := date.Parts()
		first, next := datetime.NewDate(year, time.January, 1), datetime.NewDate(year+1, time.January, 1)
		inMonth, inYear := nth{day, datetime.DaysIn(year, month)}, nth{int(date-first) + 1, int(next - first)}
		if f.test.months.allows(int(month)) && f.passes(date, inMonth, inYear) {
			return date
		}
	}
	for date <= last {
		if date < f.first || int(date-f.first) >= len(f.ahead) {
			f.loadYear(date.Year())
		}
		date += datetime.Date(f.ahead[date-f.first])
		if int(date-f.first) < len(f.ahead) {
			break
		}
	}
	return date
}

func (f *dayFinder) loadYear(year int) {
	f.first = datetime.NewDate(year, time.January, 1)
	shape := int(f.first.Weekday())
	switch { // a neighbour's length moves the week numbers at a year's ends
	case isLeap(year):
		shape += 7
	case f.test.weeks.given && isLeap(year-1):
		shape += 2 * 7
	case f.test.weeks.given && isLeap(year+1):
		shape += 3 * 7
	}
	if f.byShape[shape] == nil {
		f.byShape[shape] = f.distances(year)
	}
	f.ahead = f.byShape[shape]
}

// distances returns, for each day of a year, how far it is to the next day that
// passes. After the last such day, it is the distance to the next year.
func (f *dayFinder) distances(year int) []uint16 {
	t := f.test
	yearLength := int(datetime.NewDate(year+1, time.January, 1) - f.first)
	ahead := make([]uint16, yearLength)
	yearDay, distance := yearLength, uint16(0)
	for month := time.December; month >= time.January; month-- {
		monthLength, inMonth := datetime.DaysIn(year, month), t.months.allows(int(month))
		for day := monthLength; day >= 1; day, yearDay = day-1, yearDay-1 {
			date := f.first + datetime.Date(yearDay-1)
			distance++
			if inMonth && f.passes(date, nth{day, monthLength}, nth{yearDay, yearLength}) {
				distance = 0
			}
			ahead[yearDay-1] = distance
		}
	}
	return ahead
}

// An nth is a day's place in a month or a year.
type nth struct{ day, of int }

// passes applies every part of the test but the months.
func (f *dayFinder) passes(date datetime.Date, inMonth, inYear nth) bool {
	return f.test.yearDays.allowsNth(inYear.day, inYear.of) && f.test.passesDay(date.Weekday(), inMonth, inYear) && f.passesWeek(date)
}

func (t *dayTest) passesDay(weekday time.Weekday, inMonth, inYear nth) bool {
	place := inYear
	if t.nthInMonth {
		place = inMonth
	}
	which := &t.weekdays[weekday]
	byWeekday := !t.byWeekday || which.has(0) || t.byNthWeekday && (which.has((place.day+6)/7) || which.has(-1-(place.of-place.day)/7))
	byMonthDay := t.monthDays.allowsNth(inMonth.day, inMonth.of)
	if t.nearestWeekdays.given {
		byMonthDay = t.monthDays.hasNth(inMonth.day, inMonth.of) || t.isNearestWeekday(weekday, inMonth)
	}
	return byWeekday && byMonthDay || t.eitherDay && (byWeekday || byMonthDay)
}

// isNearestWeekday reports whether a day is the Monday to Friday nearest to a named day, within its month.
func (t *dayTest) isNearestWeekday(weekday time.Weekday, place nth) bool {
	named := func(day int) bool { return day >= 1 && day <= place.of && t.nearestWeekdays.hasNth(day, place.of) }
	switch weekday {
	case time.Saturday, time.Sunday:
		return false
	case time.Friday:
		return named(place.day) || named(place.day+1) || place.day+2 == place.of && named(place.of)
	case time.Monday:
		return named(place.day) || named(place.day-1) || place.day == 3 && named(1)
	}
	return named(place.day)
}

func (f *dayFinder) passesWeek(date datetime.Date) bool {
	if !f.test.weeks.given {
		return true
	}
	year := weekYear(date, f.weekStart)
	first, next := firstWeek(year, f.weekStart), firstWeek(year+1, f.weekStart)
	return f.test.weeks.allowsNth(int(date-first)/7+1, int(next-first)/7)
}

// weekYear is the year that holds most of date's week.
func weekYear(date datetime.Date, weekStart time.Weekday) int {
	return (startOfWeek(date, weekStart) + 3).Year()
}

// firstWeek returns the first day of a year's week 1.
func firstWeek(year int, weekStart time.Weekday) datetime.Date {
	return startOfWeek(datetime.NewDate(year, time.January, 4), weekStart)
}

func startOfWeek(date datetime.Date, weekStart time.Weekday) datetime.Date {
	return date - datetime.Date(date.Weekday()-weekStart+7)%7
}

func isLeap(year int) bool { return year%4 == 0 && (year%100 != 0 || year%400 == 0) }
