package timetool

import (
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

var _ = define(tool.Spec{
	Name: "time_convert",
	Description: "Convert a date-time or Unix time to one or several time zones.\n" +
		"Give to_timezone or to_timezones. A date-time with no offset is in from_timezone. " +
		"One with an offset must agree with from_timezone, if that is given.",
	Pinned: true,
}, convertTime)

type convertInput struct {
	Datetime     string   `json:"datetime" also:"number"`
	FromTimezone string   `json:"from_timezone,omitempty" doc:"default: the user's"`
	ToTimezone   string   `json:"to_timezone,omitempty"`
	ToTimezones  []string `json:"to_timezones,omitempty" max:"64"`
}

type convertOutput struct {
	Source  moment   `json:"source"`
	Target  *moment  `json:"target,omitempty"`
	Targets []moment `json:"targets,omitempty"`
}

func convertTime(call *tool.Call, in convertInput) (out convertOutput, err error) {
	if (in.ToTimezone == "") == (len(in.ToTimezones) == 0) {
		return out, fault.Invalid("exactly one of to_timezone and to_timezones is required")
	}
	t, err := in.source(call)
	if err != nil {
		return out, err
	}
	out.Source = momentOf(t)
	if in.ToTimezone == "" {
		out.Targets, err = momentsIn(t, "to_timezones", in.ToTimezones)
		return out, err
	}
	target, err := momentIn(t, in.ToTimezone)
	out.Target = &target
	return out, fault.At("to_timezone", err)
}

func (in convertInput) source(call *tool.Call) (time.Time, error) {
	stamp, err := readStamp(call, "datetime", in.Datetime)
	if err != nil {
		return time.Time{}, err
	}
	t, err := placeStamp(call, "datetime", stamp, "from_timezone", in.FromTimezone)
	if err != nil || in.FromTimezone == "" {
		return t, err
	}
	return t, fault.At("datetime", stamp.CheckOffset(t.Location()))
}
