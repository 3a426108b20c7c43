package recur

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
)

// A Series is a list of occurrences in the form that calendar programs store.
type Series struct {
	// RRULE gives the list when it starts at the first occurrence, in Zone. It has no
	// COUNT or UNTIL. It is empty if no rule that Google, Outlook and Apple all take would do.
	RRULE string
	Zone  *time.Location
	// Excluded holds the RRULE's occurrences that are not in the list.
	Excluded []time.Time
	// Endless says that the RRULE stays right after the list's end.
	Endless bool
	// AllDay says that the rule names dates, with no time of day.
	AllDay bool
}

// Series returns listed, which [Rule.List] returned for q, as a calendar's series.
func (r *Rule) Series(q Query, listed []time.Time) Series {
	q = r.withDefaults(q)
	series := Series{Zone: r.runsIn(q)}
	anchored := r.anchoredFor(q)
	if anchored == nil || len(listed) == 0 {
		return series
	}
	start := r.start
	if start.Date == 0 {
		start = q.Start
	}
	series.AllDay = r.dialect == RRULE && r.frequency >= daily && start.Date != 0 && start.Form == datetime.DateOnly &&
		!r.hours.given && !r.minutes.given && !r.seconds.given

	text := anchored.portableRRULE()
	rule, err := parseCalendar(text)
	if err != nil {
		return series
	}
	const maxExcluded = 1000
	all, complete, err := rule.List(Query{
		Location: series.Zone, Count: len(listed) + maxExcluded,
		Start: datetime.ExactStamp(listed[0]), Until: datetime.ExactStamp(listed[len(listed)-1]),
	})
	total := len(all)
	excluded := slices.DeleteFunc(all, func(t time.Time) bool {
		_, found := slices.BinarySearchFunc(listed, t, time.Time.Compare)
		return found
	})
	if err == nil && complete && total-len(excluded) == len(listed) {
		series.RRULE, series.Excluded = text, excluded
		series.Endless = !r.Ends() && !r.years.given && r.exdates == nil && r.rdates == nil && q.Until.Date == 0 && q.Keep == nil
	}
	return series
}

// portableRRULE writes an anchored rule as one of the patterns that Outlook, the
// strictest of the three programs, has: daily, weekly, or one day of a month. Otherwise it returns "".
func (r *Rule) portableRRULE() string {
	t := &r.days
	if r.frequency < daily || !r.isOnceADay() || t.weeks.given || t.yearDays.given || t.nearestWeekdays.given || t.eitherDay {
		return ""
	}
	months := t.months.allowed(monthField)
	var weekdays []string
	for day := range t.weekdays {
		for _, nth := range t.weekdays[day].between(-maxOrdinal, maxOrdinal) {
			weekdays = append(weekdays, strings.TrimPrefix(strconv.Itoa(nth), "0")+weekdayNames[day])
		}
	}
	byDay := ";BYDAY=" + strings.Join(weekdays, ",")
	isWeekly := !t.monthDays.given && !t.byNthWeekday && !r.positions.given && len(months) == 12
	switch {
	case isWeekly && r.frequency == daily && !t.byWeekday:
		return frequencyPart(daily, r.interval)
	case isWeekly && (r.frequency == weekly || r.interval == 1):
		return frequencyPart(weekly, r.interval) + byDay + ";WKST=" + weekdayNames[r.weekStart]
	}

	// Outlook has the 1st to 4th and the last, and takes a 31st for the last day of a shorter month.
	days, positions := t.monthDays.between(-31, 31), r.positions.between(-maxOrdinal, maxOrdinal)
	day := ""
	switch {
	case r.picksAmongWeekdays() && len(positions) == 1 && positions[0] >= -1 && positions[0] <= 4:
		day = byDay + ";BYSETPOS=" + strconv.Itoa(positions[0])
	case r.positions.given:
	case len(days) == 1 && !t.byWeekday && days[0] >= -1 && (days[0] <= 28 || len(months) == 1 && months[0] != 2):
		day = ";BYMONTHDAY=" + strconv.Itoa(days[0])
	case days == nil && len(weekdays) == 1 && t.nthInMonth && slices.Contains([]string{"1", "2", "3", "4", "-1"}, weekdays[0][:len(weekdays[0])-2]):
		day = byDay
	}
	switch {
	case day == "":
	case len(months) == 1 && (r.frequency == yearly || r.interval == 1):
		return frequencyPart(yearly, r.interval) + ";BYMONTH=" + strconv.Itoa(months[0]) + day
	case len(months) == 12 && r.frequency == monthly:
		return frequencyPart(monthly, r.interval) + day
	case r.interval == 1 && stepOf(months)*len(months) == 12:
		return frequencyPart(monthly, stepOf(months)) + day
	}
	return ""
}

func frequencyPart(f frequency, interval int) string {
	text := "FREQ=" + frequencyNames[f-secondly]
	if interval > 1 {
		text += ";INTERVAL=" + strconv.Itoa(interval)
	}
	return text
}
