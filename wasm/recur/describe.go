package recur

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
)

var periodNames = map[frequency]string{
	secondly: "second", minutely: "minute", hourly: "hour", daily: "day", weekly: "week", monthly: "month", yearly: "year",
}

// Describe returns the rule in plain English, such as "At 09:30 every Monday to
// Friday". q matters only to an RRULE, which takes from its start what it leaves out.
func (r *Rule) Describe(q Query) string {
	if r.elapsed {
		return "E" + describeInterval(r.interval)[1:]
	}
	anchored := r
	if r.dialect == RRULE {
		anchored = r.anchoredFor(q)
	}
	if anchored == nil || anchored.frequency == 0 {
		return "Never"
	}
	// The present time of day, which stands in for a missing start, is no part of what the rule says.
	untimed := r.dialect == RRULE && r.frequency >= daily && r.start.Date == 0 && q.Start.Date == 0 &&
		!r.hours.given && !r.minutes.given && !r.seconds.given
	text := anchored.describePattern(untimed) + r.describeBounds()
	if r.namedZone != nil {
		text += " (" + r.namedZone.String() + ")"
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// describeInterval writes seconds in the longest unit that divides them.
func describeInterval(seconds int) string {
	switch {
	case seconds%secondsInDay == 0 && seconds > secondsInDay:
		return every(seconds/secondsInDay, "day") + " of 24 hours"
	case seconds%3600 == 0:
		return every(seconds/3600, "hour")
	case seconds%60 == 0:
		return every(seconds/60, "minute")
	}
	return every(seconds, "second")
}

// anchoredFor returns the rule with the parts that come from q's start, or nil if q has no valid start.
func (r *Rule) anchoredFor(q Query) *Rule {
	if r.frequency == 0 {
		return nil
	}
	l, err := r.newListing(r.withDefaults(q))
	if err != nil {
		return nil
	}
	return l.Rule
}

func (r *Rule) describePattern(untimed bool) string {
	times, isList := r.describeTimes()
	if times == "" {
		return "never"
	}
	days, picked := r.describeDays()
	switch {
	case r.frequency >= daily && r.interval > 1 && days == "":
		days = every(r.interval, periodNames[r.frequency])
	case r.frequency >= daily && r.interval > 1:
		days += ", " + every(r.interval, periodNames[r.frequency])
	case isList && (days == "" || strings.HasPrefix(days, "in ")):
		days = strings.TrimSpace("every day " + days)
	}
	text := times
	if untimed {
		text = days
	} else if isList {
		text += " " + days
	} else if weekdays, found := strings.CutPrefix(days, "every "); found && startsWithLetter(weekdays) {
		text += ", on " + weekdays
	} else if days != "" {
		text += ", " + days
	}
	if r.frequency == weekly && r.interval > 1 && r.weekStart != time.Monday {
		text += " (weeks begin on " + r.weekStart.String() + ")"
	}
	if r.positions.given && !picked {
		text += ", but only " + ordinals(&r.positions, "") + " of these in each " + periodNames[r.frequency]
	}
	return text
}

// describeTimes says when in a day the rule occurs, and whether it does so as a plain list of times.
func (r *Rule) describeTimes() (text string, isList bool) {
	hours, minutes, seconds := r.hours.allowed(hourField), r.minutes.allowed(minuteField), r.seconds.allowed(secondField)
	if len(seconds) == 0 {
		return "", false
	}
	if r.frequency < daily && r.interval > 1 {
		return r.describeShortInterval(hours, minutes, seconds), false
	}
	const maxListed = 4
	first, last := minutes[0]*60+seconds[0], minutes[len(minutes)-1]*60+seconds[len(seconds)-1]
	oncePerHour, hourStep := first == last, stepOf(hours)
	switch {
	case len(hours)*len(minutes)*len(seconds) <= maxListed, oncePerHour && hourStep == 0:
		var times []string
		for _, hour := range hours {
			for _, minute := range minutes {
				for _, second := range seconds {
					times = append(times, clock(hour*3600+minute*60+second))
				}
			}
		}
		return "at " + joined(times, "and"), true
	case oncePerHour && len(hours) == 24 && first == 0:
		return "every hour, on the hour", false
	case oncePerHour && len(hours) < 24:
		return every(hourStep, "hour") + " from " + clock(hours[0]*3600+first) + " to " + clock(hours[len(hours)-1]*3600+first), false
	case len(seconds) == 1 && fillsCycle(minutes) && (minutes[0] == 0 || len(minutes) > maxListed):
		text = every(stepOf(minutes), "minute")
		if len(hours) == 24 && minutes[0] > 0 {
			text += " from minute " + strconv.Itoa(minutes[0])
		}
		if len(hours) == 24 && seconds[0] > 0 {
			text += " at second " + strconv.Itoa(seconds[0])
		}
		return text + describeHours(hours, first, last), false
	case len(minutes) == 60 && fillsCycle(seconds) && seconds[0] == 0:
		return every(stepOf(seconds), "second") + describeHours(hours, first, last), false
	}
	parts := []string{numbered("second", seconds), numbered("minute", minutes), numbered("hour", hours)}
	if first%60 == 0 && len(seconds) == 1 {
		parts = parts[1:]
	}
	if len(minutes) == 60 && len(hours) == 24 {
		parts = parts[:2]
	}
	return "at " + strings.Join(parts, " of "), false
}

// describeShortInterval is for an RRULE that repeats after some hours, minutes or seconds.
func (r *Rule) describeShortInterval(hours, minutes, seconds []int) string {
	parts := []string{every(r.interval, periodNames[r.frequency])}
	for i, values := range [][]int{hours, minutes, seconds} {
		unit := hourly - frequency(i)
		switch {
		case unit == secondly && unit < r.frequency && slices.Equal(values, []int{0}):
		case unit < r.frequency:
			parts = append(parts, "at", numbered(periodNames[unit], values))
		case unit == hourly && len(values) < 24, unit < hourly && len(values) < 60:
			parts = append(parts, "within", numbered(periodNames[unit], values))
		}
	}
	return strings.Join(parts, " ")
}

// describeHours says in which hours something repeats. first and last are its seconds into an hour.
func describeHours(hours []int, first, last int) string {
	const maxSpans = 3
	spans := runsOf(hours)
	switch {
	case len(hours) == 24:
		return ""
	case len(spans) > maxSpans:
		return " from " + clock(first)[2:] + " to " + clock(last)[2:] + " of " + numbered("hour", hours)
	}
	var texts []string
	for _, span := range spans {
		texts = append(texts, "from "+clock(span[0]*3600+first)+" to "+clock(span[len(span)-1]*3600+last))
	}
	return " " + joined(texts, "and")
}

// describeDays says on which days the rule occurs, or is "" for all of them. picked says that it has covered BYSETPOS.
func (r *Rule) describeDays() (text string, picked bool) {
	t := &r.days
	months := ""
	if members := t.months.allowed(monthField); len(members) < 12 {
		months = listed(members, func(n int) string { return time.Month(n).String() }, "and")
	}
	ofMonth := " of " + months
	if months == "" {
		ofMonth = " of the month"
	}
	var dates []string
	if t.monthDays.given && len(t.monthDays.between(1, 31)) < 31 {
		dates = append(dates, ordinals(&t.monthDays, " day"))
	}
	if t.nearestWeekdays.given {
		dates = append(dates, strings.Replace("the weekday nearest "+ordinals(&t.nearestWeekdays, " day"), "the weekday nearest the last day", "the last weekday", 1))
	}
	weekdays, nths := t.describeWeekdays("and")
	ofPeriod := ofMonth
	if !t.nthInMonth {
		ofPeriod = " of the year"
	}
	switch {
	case t.eitherDay && (dates == nil || weekdays == "" && nths == ""):
		text = ""
	case r.picksAmongWeekdays() && weekdays == "Monday to Friday":
		text, picked = "on "+ordinals(&r.positions, "")+" weekday"+ofPeriod, true
	case dates != nil && t.eitherDay:
		text = "on " + joined(dates, "and") + ofMonth + ", and also " + describeWeekly(weekdays, nths, ofPeriod)
		if weekdays != "" && months != "" {
			text += " in " + months
		}
	case dates != nil:
		text = "on " + joined(dates, "and") + ofMonth
		weekdays, nths = t.describeWeekdays("or")
		if weekdays != "" {
			text += " if it is a " + joined(nonEmpty(weekdays, nths), "or")
		} else if nths != "" {
			text += " if it is " + nths + ofPeriod
		}
	case r.interval > 1 && r.frequency >= daily && nths == "" && weekdays != "":
		text = "on " + weekdays
	default:
		text = describeWeekly(weekdays, nths, ofPeriod)
	}
	if months != "" && !strings.Contains(text, months) {
		text += " in " + months
	}
	return strings.TrimSpace(text + r.describeYear()), picked
}

// describeYear covers the parts that count in a year, and the years themselves.
func (r *Rule) describeYear() (text string) {
	if r.days.yearDays.given {
		text += " on " + ordinals(&r.days.yearDays, "") + " day of the year"
	}
	if r.days.weeks.given {
		text += " in " + ordinals(&r.days.weeks, "") + " week of the year"
	}
	if r.years.given {
		text += " in " + listed(r.years.between(-maxOrdinal, maxOrdinal), func(n int) string { return strconv.Itoa(n + yearOrigin) }, "and")
	}
	return text
}

// picksAmongWeekdays reports whether BYSETPOS simply counts days of the week in a month.
func (r *Rule) picksAmongWeekdays() bool {
	t := &r.days
	inOneMonth := r.frequency == monthly || r.frequency == yearly && len(t.months.between(1, 12)) == 1
	return r.positions.given && inOneMonth && t.byWeekday && !t.byNthWeekday && r.isOnceADay() &&
		!t.monthDays.given && !t.yearDays.given && !t.weeks.given
}

func (r *Rule) isOnceADay() bool {
	return len(r.hours.allowed(hourField))*len(r.minutes.allowed(minuteField))*len(r.seconds.allowed(secondField)) == 1
}

// describeWeekdays returns the days that count every week, unless all do, and those that count by their number.
func (t *dayTest) describeWeekdays(conjunction string) (weekdays, nths string) {
	name := func(n int) string { return time.Weekday(n % 7).String() }
	var plain []int
	var counted []string
	for n := 1; n <= 7; n++ {
		if which := &t.weekdays[n%7]; which.has(0) {
			plain = append(plain, n)
		} else if which.given {
			counted = append(counted, ordinals(which, "")+" "+name(n))
		}
	}
	if len(plain) == 7 {
		return "", ""
	}
	return listed(plain, name, conjunction), joined(counted, conjunction)
}

func describeWeekly(weekdays, nths, ofPeriod string) string {
	if weekdays != "" {
		weekdays = "every " + weekdays
	}
	if nths != "" {
		nths = "on " + nths + ofPeriod
	}
	return joined(nonEmpty(weekdays, nths), "and")
}

func (r *Rule) describeBounds() (text string) {
	if r.start.Date != 0 {
		text += ", from " + r.start.Date.String()
	}
	switch {
	case r.count == 1:
		text += ", once"
	case r.count > 1:
		text += fmt.Sprintf(", %d times", r.count)
	case r.until.Date != 0:
		text += ", until " + describeTimestamp(r.until)
	}
	for i, timestamps := range [][]datetime.Stamp{r.exdates, r.rdates} {
		const maxNamed = 3
		var dates []string
		for _, timestamp := range timestamps[:min(len(timestamps), maxNamed)] {
			dates = append(dates, describeTimestamp(timestamp))
		}
		if len(timestamps) > maxNamed {
			dates = append(dates, fmt.Sprint(len(timestamps)-maxNamed, " more"))
		}
		if dates != nil {
			text += []string{", except on ", ", and also on "}[i] + joined(dates, "and")
		}
	}
	return text
}

func describeTimestamp(timestamp datetime.Stamp) string {
	if timestamp.Form == datetime.DateOnly {
		return timestamp.Date.String()
	}
	text := timestamp.Date.String() + " " + clock(int(timestamp.Clock/time.Second))
	if timestamp.Zulu {
		text += " UTC"
	}
	return text
}
