package timetool

import (
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/schema"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

var _ = define(tool.Spec{
	Name: "time_convert",
	Description: "Convert a time to one or several time zones.\n" +
		"datetime defaults to now, and both zones to the user's. A time that names no zone is in from_timezone. " +
		"An offset must agree with from_timezone, if that is given. A span, such as 2-3pm PT, adds end_datetime.",
}, convertTime)

type convertInput struct {
	Datetime     string   `json:"datetime,omitempty" arg:"true" also:"number"`
	FromTimezone string   `json:"from_timezone,omitempty"`
	ToTimezone   string   `json:"to_timezone,omitempty"`
	ToTimezones  []string `json:"to_timezones,omitempty" max:"64"`
}

type convertOutput struct {
	Source  convertedMoment   `json:"source"`
	Target  *convertedMoment  `json:"target,omitempty"`
	Targets []convertedMoment `json:"targets,omitempty"`
	tool.Assumptions
}

type convertedMoment struct {
	moment
	EndDatetime string `json:"end_datetime,omitempty" doc:"of a span"`
}

func convertTime(call *tool.Call, in convertInput) (out convertOutput, err error) {
	from, err := call.ReadZone("from_timezone", in.FromTimezone)
	if err != nil {
		return out, err
	}
	when, err := call.Read("datetime", in.Datetime, tool.Reading{Zone: from})
	if err != nil {
		return out, err
	}
	if !when.Start.HasTime && !when.IsSpan() {
		call.Assume("datetime: the start of that day")
	}
	out.Source, err = convert(when, from)
	if err != nil {
		return out, fault.At("datetime", err)
	}
	if err := checkSourceZone(call, in.Datetime, when, from); err != nil {
		return out, fault.At("datetime", err)
	}
	if in.ToTimezone != "" || len(in.ToTimezones) == 0 {
		target, err := convertTo(call, when, "to_timezone", in.ToTimezone)
		if err != nil {
			return out, err
		}
		out.Target = &target
	}
	for i, name := range in.ToTimezones {
		target, err := convertTo(call, when, "to_timezones"+schema.Item(i), name)
		if err != nil {
			return out, err
		}
		out.Targets = append(out.Targets, target)
	}
	return out, nil
}

// checkSourceZone compares from_timezone with the zone that the text gives. A
// numeric offset or Z that differs is refused, since a model often writes one
// without meaning it. A zone that the text names wins, and the result says so.
func checkSourceZone(call *tool.Call, text string, when tool.When, from *time.Location) error {
	if from == nil || when.Location == from {
		return nil
	}
	if timestamp, err := datetime.Parse(text, call.Now); err == nil {
		if err := timestamp.CheckOffset(from); err != nil {
			return err
		}
	}
	t, err := when.In(nil)
	_, own := t.Zone()
	if _, said := t.In(from).Zone(); said != own {
		call.Assume("datetime: in " + when.Location.String() + " as it says, not in from_timezone")
	}
	return err
}

func convertTo(call *tool.Call, when tool.When, key, name string) (convertedMoment, error) {
	location, err := zoneOrUsers(call, key, name)
	if err != nil {
		return convertedMoment{}, err
	}
	converted, err := convert(when, location)
	return converted, fault.At(key, err)
}

func convert(when tool.When, location *time.Location) (convertedMoment, error) {
	if !when.IsSpan() {
		t, err := when.In(location)
		return convertedMoment{moment: momentOf(t)}, err
	}
	start, end, err := when.Bounds(location)
	return convertedMoment{momentOf(start), datetime.Format(end)}, err
}
