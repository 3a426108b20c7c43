package timetool

import (
	"strconv"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

var _ = define(tool.Spec{
	Name: "time_add",
	Description: "Add a duration to a date or date-time, or subtract one.\n" +
		"date defaults to now. Give duration, or amount and unit. Years, months, weeks and days move the calendar, stopping at " +
		"the end of a shorter month; smaller units are elapsed time. A date moved by whole days stays a date.",
}, addDuration)

type addInput struct {
	Date      string   `json:"date,omitempty" arg:"true" also:"number"`
	Timezone  string   `json:"timezone,omitempty"`
	Duration  string   `json:"duration,omitempty" doc:"e.g. -P1M, 1h30m, 3 weeks"`
	Durations []string `json:"durations,omitempty" max:"1000" doc:"several, for a total and mean"`
	Operation string   `json:"operation,omitempty" enum:"add,subtract"`
	Amount    *float64 `json:"amount,omitempty"`
	Unit      string   `json:"unit,omitempty" doc:"seconds…years"`
}

type addOutput struct {
	Result          string `json:"result"`
	Weekday         string `json:"weekday"`
	MonthEndClamped bool   `json:"month_end_clamped"`
	Timezone        string `json:"timezone,omitempty" doc:"the zone that was used, for a date-time"`
	*durationSum
	tool.Assumptions
}

func addDuration(call *tool.Call, in addInput) (out addOutput, err error) {
	var duration datetime.Duration
	if len(in.Durations) > 0 {
		duration, out.durationSum, err = in.sum(call)
	} else {
		duration, err = in.duration(call)
	}
	if err != nil {
		return out, err
	}
	if in.Operation == "subtract" {
		if duration.Negative() {
			call.Assume("subtracting a negative duration moves forward")
		}
		duration = duration.Negated()
	}
	how, err := readingIn(call, in.Timezone)
	if err != nil {
		return out, err
	}
	when, err := call.ReadPoint("date", in.Date, how)
	if err != nil {
		return out, err
	}
	if !when.Start.HasTime {
		when.Start.Date, out.MonthEndClamped, err = when.Start.Date.Add(duration)
		if err != nil {
			return out, err
		}
		if !duration.HasClock() {
			out.Result, out.Weekday = when.Start.String(), when.Start.Date.Weekday().String()
			return out, nil
		}
		duration = datetime.Duration{Seconds: duration.Seconds, Nanoseconds: duration.Nanoseconds}
	}
	t, err := call.TimeOf("date", when, how.Zone)
	if err != nil {
		return out, err
	}
	t, clamped, err := datetime.Add(t, duration)
	out.Result, out.Weekday, out.Timezone = datetime.Format(t), t.Weekday().String(), t.Location().String()
	out.MonthEndClamped = out.MonthEndClamped || clamped
	return out, err
}

// sum adds up durations. Another key for a duration may be beside it, if it agrees with the total.
func (in addInput) sum(call *tool.Call) (datetime.Duration, *durationSum, error) {
	total, sum, err := sumDurations(call, in.Durations)
	if err != nil || in.Duration == "" && (in.Amount == nil || *in.Amount == 0) {
		return total, sum, err
	}
	if other, err := in.duration(call); err != nil || other != total {
		return total, nil, fault.At("durations", fault.Invalid("cannot be given with another duration").Next("put them all in durations"))
	}
	return total, sum, nil
}

// duration reads whichever of duration and amount is given. Both may be, if they agree.
func (in addInput) duration(call *tool.Call) (datetime.Duration, error) {
	if in.Duration == "" {
		return in.counted()
	}
	duration, err := call.ReadDuration("duration", in.Duration)
	if err != nil && strings.Contains(strings.ToLower(in.Duration), "business") {
		return duration, fault.From(err).Next("call time_business_days or time_business_hours")
	}
	if err != nil || in.Amount == nil || *in.Amount == 0 { // some clients fill an unused number with 0
		return duration, err
	}
	if counted, err := in.counted(); err != nil || counted != duration {
		return duration, fault.Invalid("duration differs from amount and unit").Next("give one or the other")
	}
	return duration, nil
}

func (in addInput) counted() (duration datetime.Duration, err error) {
	if in.Amount == nil || in.Unit == "" {
		return duration, fault.Invalid("either duration, or amount and unit, is required")
	}
	if _, known := datetime.UnitNamed(in.Unit); !known {
		return duration, fault.At("unit", fault.Invalid("must be one of seconds, minutes, hours, days, weeks, months, years").
			Next("use one of those; time_business_days adds business days"))
	}
	amount := max(-1e18, min(1e18, *in.Amount)) // still out of range, but short enough to be read
	duration, err = datetime.ParseDuration(strconv.FormatFloat(amount, 'f', 9, 64) + " " + in.Unit)
	return duration, fault.At("amount", err)
}
