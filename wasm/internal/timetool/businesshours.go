package timetool

import (
	"cmp"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
	"github.com/opencode-utilities/opencode-utilities/wasm/workday"
)

var _ = define(tool.Spec{
	Name: "time_business_hours",
	Description: "Add working hours to a date-time (deadlines, SLAs), or count those between two.\n" +
		"hours defaults to 09:00-17:00; write breaks as 09:00-12:00,13:00-18:00 and nights as 22:00-06:00. " +
		"A night belongs to the day on which it starts. duration is signed, in hours or smaller units. " +
		"In mode between, a date with no time is included whole.",
}, countBusinessHours)

type businessHoursInput struct {
	Mode     string `json:"mode" enum:"add,between"`
	From     string `json:"from" also:"number"`
	To       string `json:"to,omitempty" also:"number"`
	Duration string `json:"duration,omitempty"`
	Timezone string `json:"timezone,omitempty"`
	Hours    string `json:"hours,omitempty" doc:"default 09:00-17:00"`
	workday.Spec
}

type businessHoursOutput struct {
	Result   string   `json:"result,omitempty"`
	Weekday  string   `json:"weekday,omitempty"`
	Seconds  *float64 `json:"seconds,omitempty" doc:"negative when to is earlier"`
	Human    string   `json:"human,omitempty"`
	Timezone string   `json:"timezone"`
	calendarBasis
}

func countBusinessHours(call *tool.Call, in businessHoursInput) (out businessHoursOutput, err error) {
	calendar, err := in.ResolveOrDefault(call.Options.Calendars)
	if err != nil {
		return out, err
	}
	start, err := readStart(call, in.From, cmp.Or(in.Timezone, calendar.Timezone))
	if err != nil {
		return out, err
	}
	from := start.Time
	schedule, err := calendar.Schedule(in.Hours, from.Location())
	if err != nil {
		return out, err
	}

	var to time.Time
	if in.Mode == "add" {
		to, err = addWork(schedule, from, in.Duration)
		out.Result, out.Weekday = datetime.Format(to), to.Weekday().String()
	} else {
		var worked time.Duration
		to, worked, err = workUntil(call, schedule, start, in.To)
		out.Seconds, out.Human = new(worked.Seconds()), inHours(worked)
	}
	if err != nil {
		return out, err
	}
	out.Timezone, out.calendarBasis = from.Location().String(), basisOf(calendar, datetime.DateOf(from), datetime.DateOf(to))
	return out, nil
}

func addWork(schedule *workday.Schedule, from time.Time, duration string) (time.Time, error) {
	if duration == "" {
		return from, neededBy("add", "duration")
	}
	work, err := readElapsed("duration", duration, "give hours, such as 16h for two 8-hour days, or use time_business_days")
	if err != nil {
		return from, err
	}
	return schedule.Add(from, work)
}

func workUntil(call *tool.Call, schedule *workday.Schedule, start rangeStart, text string) (to time.Time, worked time.Duration, err error) {
	if text == "" {
		return to, 0, neededBy("between", "to")
	}
	from, to, err := start.until(call, text)
	if err == nil {
		worked, err = schedule.Between(from, to)
	}
	return to, worked, err
}

// inHours words working time without days, since a working day is not 24 hours.
func inHours(worked time.Duration) string {
	size := worked.Abs()
	words := datetime.Duration{Seconds: int64(size / time.Second), Nanoseconds: int(size % time.Second)}.Human()
	if worked < 0 {
		return "minus " + words
	}
	return words
}
