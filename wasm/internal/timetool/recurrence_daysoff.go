package timetool

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/recur"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
	"github.com/opencode-utilities/opencode-utilities/wasm/workday"
)

var rolls = map[string]recur.Roll{"previous": recur.RollPrevious, "next": recur.RollNext}

const (
	maxDaysOffListed = 25
	weekendReason    = "weekend"
)

// A dayOff is a day on which a rule would have occurred.
type dayOff struct {
	Date   datetime.Date `json:"date"`
	To     datetime.Date `json:"to,omitzero"`
	Reason string        `json:"reason"`
}

// clockOfDaysOff returns the zone whose dates decide the days off of a rule that names a zone.
// UTC is only a server's clock, so it gives way to the calendar's. It returns nil if that has no one zone.
func clockOfDaysOff(call *tool.Call, calendar *workday.Calendar, named *time.Location) *time.Location {
	if named.String() != "UTC" {
		return named
	}
	if clock, err := clockFor(call.Trial(), calendar, ""); err == nil && len(clock.zones) == 1 {
		return clock.zones[0]
	}
	return nil
}

// addDaysOff reports the days whose occurrences were dropped or moved, up to the end of the list.
func (out *recurrenceOutput) addDaysOff(calendar *workday.Calendar, roll string, days []dayOff, times []time.Time) {
	if !out.Complete {
		last := datetime.DateOf(times[len(times)-1])
		days = slices.DeleteFunc(days, func(day dayOff) bool { return cmp.Or(day.To, day.Date) > last })
	}
	for i := range days {
		days[i].Reason = whyOff(calendar, days[i].Date)
	}
	if total := len(days); total > maxDaysOffListed {
		days = slices.DeleteFunc(days, func(day dayOff) bool { return day.Reason == weekendReason })
		days = days[:min(len(days), maxDaysOffListed)]
		out.Notes = append(out.Notes, fmt.Sprintf("The rule falls on %d days off. Weekends are not listed, nor more than %d others.", total, maxDaysOffListed))
	}
	if roll == "" {
		out.Description += "; days off are skipped"
		out.Skipped = days
		if len(days) > 0 {
			out.Notes = append(out.Notes, "To move the skipped occurrences to a working day, give roll: previous or next.")
		}
		return
	}
	out.Description += "; on a day off, the " + roll + " working day"
	out.Moved = days
	if calendar.Holidays == nil && calendar.Name == "" {
		out.Notes = append(out.Notes, "No holidays apply; give a country to move those too.")
	}
}

func whyOff(calendar *workday.Calendar, date datetime.Date) string {
	if !calendar.Skips(date) {
		return weekendReason
	}
	for holiday := range calendar.Holidays.Holidays(date, date) {
		if calendar.Holidays.Keeps(holiday) {
			return holiday.Name
		}
	}
	return "closed"
}
