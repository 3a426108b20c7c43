package timetool

import (
	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

var _ = define(tool.Spec{
	Name: "time_between",
	Description: "The time from one date or date-time to another, in each unit and in words.\n" +
		"signed_days and signed_weeks count whole calendar days, so noon to noon across a clock change is 1. " +
		"The smaller units are elapsed time. All are negative when to is earlier.",
}, measureBetween)

type betweenInput struct {
	From     string `json:"from" also:"number"`
	To       string `json:"to" also:"number"`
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
}

func measureBetween(call *tool.Call, in betweenInput) (out betweenOutput, err error) {
	fromStamp, from, err := readPlaced(call, "from", in.From, in.Timezone)
	if err != nil {
		return out, err
	}
	toStamp, to, err := readPlaced(call, "to", in.To, in.Timezone)
	if err != nil {
		return out, err
	}
	seconds, timezone := datetime.Elapsed(from, to).Seconds, from.Location().String()
	if fromStamp.Form == datetime.DateOnly && toStamp.Form == datetime.DateOnly {
		// Two dates are whole days apart even if a clock change starts one of them at 01:00.
		from, to = fromStamp.Date.UTC(), toStamp.Date.UTC()
	}
	days, _ := datetime.WholeDays(from, to)
	duration := datetime.Between(from, to)
	return betweenOutput{
		SignedSeconds: seconds, SignedMinutes: seconds / 60, SignedHours: seconds / 3600,
		SignedDays: days, SignedWeeks: days / 7, Direction: to.Compare(from),
		ISODuration: duration.String(), Human: duration.Human(), Timezone: timezone,
	}, nil
}
