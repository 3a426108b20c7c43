package timetool

import (
	"cmp"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/recur"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
	"github.com/opencode-utilities/opencode-utilities/wasm/workday"
)

var _ = define(tool.Spec{
	Name: "time_recurrence",
	Description: "List when a cron expression or RRULE occurs, skipping a calendar's days off if given.\n" +
		"An RRULE begins at start and may bring DTSTART, EXDATE and RDATE lines; cron occurs after start. " +
		"start defaults to now, and until is included. complete says that there are no more.",
}, recurrence)

type recurrenceInput struct {
	Rule     string `json:"rule" max:"20000"`
	Start    string `json:"start,omitempty" also:"number"`
	Timezone string `json:"timezone,omitempty"`
	Count    int    `json:"count,omitempty" min:"1" max:"1000" default:"10"`
	Until    string `json:"until,omitempty" also:"number"`
	workday.Spec
}

type recurrenceOutput struct {
	Occurrences []string `json:"occurrences"`
	Weekdays    []string `json:"weekdays"`
	Complete    bool     `json:"complete"`
	Timezone    string   `json:"timezone"`
	calendarBasis
}

func recurrence(call *tool.Call, in recurrenceInput) (out recurrenceOutput, err error) {
	rule, err := recur.Parse(in.Rule)
	if err != nil {
		return out, fault.At("rule", err)
	}
	query := recur.Query{Now: call.Now, Count: in.Count}
	if in.Timezone == "" && rule.Zone() != nil {
		in.Timezone = rule.Zone().String()
	}
	var calendar *workday.Calendar
	if in.Given() {
		if calendar, err = in.Resolve(call.Options.Calendars); err != nil {
			return out, err
		}
		in.Timezone, query.Keep = cmp.Or(in.Timezone, calendar.Timezone), calendar.IsWorkday
	}
	if err := in.readBounds(call, &query); err != nil {
		return out, err
	}

	times, complete, err := rule.List(query)
	if err != nil {
		return out, err
	}
	out = recurrenceOutput{
		Occurrences: make([]string, len(times)), Weekdays: make([]string, len(times)),
		Complete: complete, Timezone: query.Location.String(),
	}
	for i, t := range times {
		out.Occurrences[i], out.Weekdays[i] = datetime.Format(t), t.Weekday().String()
	}
	if calendar != nil && len(times) > 0 {
		out.calendarBasis = basisOf(calendar, datetime.DateOf(times[0]), datetime.DateOf(times[len(times)-1]))
	}
	return out, nil
}

// readBounds sets a query's start, end and zone.
func (in recurrenceInput) readBounds(call *tool.Call, query *recur.Query) error {
	stamp, start, err := readPlaced(call, "start", in.Start, in.Timezone)
	if err != nil {
		return err
	}
	if query.Location = start.Location(); in.Start != "" {
		query.Start = stamp
	}
	if in.Until != "" {
		query.Until, err = readDayOrTime(call, "until", in.Until, query.Location.String())
	}
	return err
}
