package timetool

import (
	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

var _ = define(tool.Spec{
	Name: "time_between",
	Description: "The time from one date or date-time to another, in each unit and in words.\n" +
		"Either end defaults to now, or to today if the other is a date. A span alone in from is measured whole. " +
		"signed_days and signed_weeks count whole calendar days, so noon to noon across a clock change is 1. " +
		"The smaller units are elapsed time. All are negative when to is earlier.",
}, measureBetween)

type betweenInput struct {
	From     string `json:"from,omitempty" arg:"true" also:"number"`
	To       string `json:"to,omitempty" arg:"true" also:"number"`
	Timezone string `json:"timezone,omitempty"`
}

type betweenOutput struct {
	SignedSeconds int64  `json:"signed_seconds"`
	SignedMinutes int64  `json:"signed_minutes"`
	SignedHours   int64  `json:"signed_hours"`
	SignedDays    int    `json:"signed_days"`
	SignedWeeks   int    `json:"signed_weeks"`
	Direction     int    `json:"direction" doc:"1 if to is later, -1 if earlier, else 0"`
	ISODuration   string `json:"iso_duration"`
	Human         string `json:"human"`
	Timezone      string `json:"timezone" doc:"whose days were counted"`
	tool.Assumptions
}

func measureBetween(call *tool.Call, in betweenInput) (out betweenOutput, err error) {
	how, err := readingIn(call, in.Timezone)
	if err != nil {
		return out, err
	}
	span, err := in.span(call, how)
	if err != nil {
		return out, err
	}
	from, err := span.In(how.Zone)
	if err != nil {
		return out, fault.At("from", err)
	}
	to, err := span.EndIn(how.Zone)
	if err != nil {
		return out, fault.At("to", err)
	}
	seconds, timezone := datetime.Elapsed(from, to).Seconds, from.Location().String()
	if !span.Start.HasTime && !span.End.HasTime {
		// Two dates are whole days apart even if a clock change starts one of them at 01:00.
		from, to = span.Start.Date.UTC(), span.End.Date.UTC()
	}
	days, _ := datetime.WholeDays(from, to)
	duration := datetime.Between(from, to)
	return betweenOutput{
		SignedSeconds: seconds, SignedMinutes: seconds / 60, SignedHours: seconds / 3600,
		SignedDays: days, SignedWeeks: days / 7, Direction: to.Compare(from),
		ISODuration: duration.String(), Human: duration.Human(), Timezone: timezone,
	}, nil
}

// span reads both ends, and supplies one that is missing.
func (in betweenInput) span(call *tool.Call, how tool.Reading) (tool.When, error) {
	switch {
	case in.From == "" && in.To == "":
		return tool.When{}, fault.Invalid("from or to is required")
	case in.From == "":
		return timeUntil(call, in.To, how)
	case in.To == "":
		return timeSince(call, in.From, how)
	}
	return call.ReadRange(in.From, in.To, how)
}

func timeUntil(call *tool.Call, to string, how tool.Reading) (tool.When, error) {
	how.Upcoming = true
	when, err := readStart(call, "to", to, how)
	if err != nil {
		return when, err
	}
	now, err := call.Read("from", "now", how)
	now.Start.HasTime = when.Start.HasTime // to a date, it is whole days from today
	return now.Until(when), err
}

// timeSince measures a span whole, and any other text up to the present.
func timeSince(call *tool.Call, from string, how tool.Reading) (tool.When, error) {
	how.Past = true
	when, err := call.Read("from", from, how)
	if err != nil {
		return when, err
	}
	if when.IsSpan() {
		if !when.End.HasTime {
			call.Assume("from: all of " + when.Start.String() + " to " + when.End.String() + ", the last day included")
			when.End.Date++
		}
		return when, nil
	}
	now, err := call.Read("to", "now", how)
	now.Start.HasTime = when.Start.HasTime // from a date, it is whole days to today
	return when.Until(now), err
}
