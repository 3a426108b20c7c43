package timetool

import (
	"strconv"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

var _ = define(tool.Spec{
	Name: "time_add",
	Description: "Add a duration to a date or date-time, or subtract one.\n" +
		"Give duration, or amount and unit. Years, months, weeks and days move the calendar, stopping at " +
		"the end of a shorter month; smaller units are elapsed time. A date moved by whole days stays a date.",
}, addDuration)

type addInput struct {
	Date      string   `json:"date" also:"number"`
	Timezone  string   `json:"timezone,omitempty"`
	Duration  string   `json:"duration,omitempty" doc:"e.g. -P1M, 1h30m, 3 weeks"`
	Operation string   `json:"operation,omitempty" enum:"add,subtract"`
	Amount    *float64 `json:"amount,omitempty"`
	Unit      string   `json:"unit,omitempty" doc:"seconds…years"`
}

type addOutput struct {
	Result          string `json:"result"`
	Weekday         string `json:"weekday"`
	MonthEndClamped bool   `json:"month_end_clamped"`
	Timezone        string `json:"timezone,omitempty" doc:"the zone that was used, for a date-time"`
}

func addDuration(call *tool.Call, in addInput) (out addOutput, err error) {
	duration, err := in.duration()
	if err != nil {
		return out, err
	}
	if in.Operation == "subtract" {
		duration = duration.Negated()
	}
	stamp, err := readDayOrTime(call, "date", in.Date, in.Timezone)
	if err != nil {
		return out, err
	}
	if stamp.Form == datetime.DateOnly {
		if stamp.Date, out.MonthEndClamped, err = stamp.Date.Add(duration); err != nil {
			return out, err
		}
		if !duration.HasClock() {
			out.Result, out.Weekday = stamp.Date.String(), stamp.Date.Weekday().String()
			return out, nil
		}
		duration = datetime.Duration{Seconds: duration.Seconds, Nanoseconds: duration.Nanoseconds}
	}
	t, err := placeStamp(call, "date", stamp, "timezone", in.Timezone)
	if err != nil {
		return out, err
	}
	t, clamped, err := datetime.Add(t, duration)
	return addOutput{datetime.Format(t), t.Weekday().String(), clamped || out.MonthEndClamped, t.Location().String()}, err
}

func (in addInput) duration() (duration datetime.Duration, err error) {
	switch counted := in.Amount != nil && *in.Amount != 0; {
	case in.Duration != "" && !counted:
		duration, err = datetime.ParseDuration(in.Duration)
		return duration, fault.At("duration", err)
	case in.Duration != "" || in.Amount == nil || in.Unit == "":
		return duration, fault.Invalid("either duration, or amount and unit, is required, but not both")
	}
	if _, known := datetime.UnitNamed(in.Unit); !known {
		return duration, fault.At("unit", fault.Invalid("must be one of seconds, minutes, hours, days, weeks, months, years").
			Next("use one of those; time_business_days adds business days"))
	}
	amount := max(-1e18, min(1e18, *in.Amount)) // as far out of range, in fewer digits
	duration, err = datetime.ParseDuration(strconv.FormatFloat(amount, 'f', 9, 64) + " " + in.Unit)
	return duration, fault.At("amount", err)
}
