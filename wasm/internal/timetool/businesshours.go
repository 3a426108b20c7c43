package timetool

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
	"github.com/opencode-utilities/opencode-utilities/wasm/workday"
)

var _ = define(tool.Spec{
	Name: "time_business_hours",
	Description: "Add a duration of working hours to from (deadlines, SLAs), or count them from..to. from defaults to now.\n" +
		"hours are on the place's own clock unless timezone is given; write breaks as 09:00-12:00,13:00-18:00 and nights as 22:00-06:00. " +
		"A night belongs to the day on which it starts. duration is signed, in hours or smaller units. " +
		"In a count, a date with no time is included whole.",
}, countBusinessHours)

type businessHoursInput struct {
	Mode     string `json:"mode,omitempty" enum:"add,between" arg:"true"`
	From     string `json:"from,omitempty" also:"number" arg:"true"`
	To       string `json:"to,omitempty" also:"number"`
	Duration string `json:"duration,omitempty"`
	Timezone string `json:"timezone,omitempty"`
	Hours    string `json:"hours,omitempty" doc:"default 09:00-17:00"`
	workday.Spec
	Places []string `json:"places,omitempty" max:"10" doc:"days on which all work"`
}

type businessHoursOutput struct {
	Result   string   `json:"result,omitempty"`
	Weekday  string   `json:"weekday,omitempty"`
	Seconds  *float64 `json:"seconds,omitempty" doc:"negative when to is earlier"`
	Human    string   `json:"human,omitempty"`
	Timezone string   `json:"timezone"`
	calendarBasis
}

// A workPeriod is the working time between two instants.
type workPeriod struct {
	from, to time.Time
	worked   time.Duration
}

func countBusinessHours(call *tool.Call, in businessHoursInput) (out businessHoursOutput, err error) {
	if in.Mode == "" && in.Duration != "" && in.To != "" {
		return out, fault.At("duration", fault.Invalid("cannot be given with to").Next("give to for a count, or duration for a deadline"))
	}
	adding := in.Mode == "add" || in.Mode == "" && in.Duration != ""
	calendar, err := readPlaces(call, in.Spec, in.Places, askedDays{in.From, in.To, strings.HasPrefix(in.Duration, "-")})
	if err != nil {
		return out, err
	}
	clock, err := clockFor(call, calendar, in.Timezone, in.From, in.To)
	if err != nil {
		return out, err
	}
	if adding && len(clock.zones) > 1 {
		return out, clock.ambiguous()
	}
	measure := in.count
	if adding {
		measure = in.add
	}
	var period workPeriod
	_, err = onClock(call, clock, func(reader *tool.Call, how tool.Reading) (time.Duration, error) {
		found, err := measure(reader, how)
		period = cmp.Or(period, found)
		return found.worked, err
	})
	if err != nil {
		return out, err
	}
	clock.state(call)
	if members := calendar.Members(); len(members) > 1 {
		call.Assume("the hours of " + labelOf(members[0]) + ", on the days that all the places work; time_meeting finds the hours that they share")
	}
	if adding {
		out.Result, out.Weekday = datetime.Format(period.to), period.to.Weekday().String()
	} else {
		out.Seconds, out.Human = new(period.worked.Seconds()), inHours(period.worked)
	}
	out.Timezone = period.from.Location().String()
	out.calendarBasis = basisOf(calendar, datetime.DateOf(period.from), datetime.DateOf(period.to.Add(-time.Nanosecond)))
	return out, nil
}

func (in businessHoursInput) schedule(call *tool.Call, how tool.Reading) (*workday.Schedule, error) {
	location, err := zoneOf(call, how)
	if err != nil {
		return nil, err
	}
	return how.Calendar.Schedule(in.Hours, location)
}

func (in businessHoursInput) add(call *tool.Call, how tool.Reading) (period workPeriod, err error) {
	if in.Duration == "" {
		return period, neededBy("add", "duration")
	}
	period.worked, err = readElapsed(call, in.Duration, "give hours, such as 16h for two 8-hour days, or use time_business_days")
	if err != nil {
		return period, err
	}
	schedule, err := in.schedule(call, how)
	if err != nil {
		return period, err
	}
	how.Zone = schedule.Location
	period.from, err = call.ReadTime("from", in.From, how)
	if err != nil {
		return period, err
	}
	period.to, err = schedule.Add(period.from, period.worked)
	return period, err
}

func (in businessHoursInput) count(call *tool.Call, how tool.Reading) (period workPeriod, err error) {
	schedule, err := in.schedule(call, how)
	if err != nil {
		return period, err
	}
	how.Upcoming = in.From == "" // then to is a deadline
	when, err := call.ReadRange(in.From, in.To, how)
	if err != nil {
		return period, err
	}
	if !when.IsSpan() {
		return period, fault.At("to", fault.Invalid("is required, unless duration is given").Next("give to for a count, or duration for a deadline"))
	}
	period.from, period.to, err = when.Bounds(schedule.Location)
	if err != nil {
		return period, err
	}
	period.worked, err = schedule.Between(period.from, period.to)
	return period, err
}

// readElapsed reads the key duration. It refuses days, since a working day is not 24 hours.
func readElapsed(call *tool.Call, text, advice string) (time.Duration, error) {
	words := slices.DeleteFunc(strings.Fields(text), func(word string) bool { // as in "4 business hours"
		return strings.EqualFold(word, "business") || strings.EqualFold(word, "working")
	})
	duration, err := call.ReadDuration("duration", strings.Join(words, " "))
	if err == nil && duration.HasCalendar() {
		err = fault.At("duration", fault.Invalid("must be in hours or smaller units").Next("%s", advice))
	}
	return duration.Clock(), err
}

// inHours words working time without days, since a working day is not 24 hours.
func inHours(worked time.Duration) string {
	return signedHuman(elapsed(0, int64(worked)))
}
