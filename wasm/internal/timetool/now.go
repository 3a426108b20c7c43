package timetool

import (
	"strconv"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/schema"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

var _ = define(tool.Spec{
	Name: "time_now",
	Description: "The current date, time and weekday, in the user's zone or in others.\n" +
		"A zone is an IANA name, an offset such as UTC+5:30, a Windows name, an abbreviation or a city.",
}, currentTime)

type nowInput struct {
	Timezones []string `json:"timezones,omitempty" arg:"true" max:"64" doc:"default: the user's"`
	Places    []string `json:"places,omitempty" max:"20" doc:"to see who is at work"`
	Format    string   `json:"format,omitempty" enum:"rfc3339,iso8601,epoch"`
}

type nowOutput struct {
	Times []displayedMoment `json:"times"`
	tool.Assumptions
}

type displayedMoment struct {
	moment
	DisplayDatetime string `json:"display_datetime"`
	*workStatus
}

func currentTime(call *tool.Call, in nowInput) (out nowOutput, err error) {
	if len(in.Timezones)+len(in.Places) == 0 {
		in.Timezones = []string{""}
	}
	for i, name := range in.Timezones {
		location, err := zoneOrUsers(call, "timezones"+schema.Item(i), name)
		if err != nil {
			return out, err
		}
		out.Times = append(out.Times, in.display(call.Now.In(location), nil))
	}
	for i, place := range in.Places {
		statuses, err := workStatuses(call, place)
		if err != nil {
			return out, fault.At("places"+schema.Item(i), err)
		}
		for _, status := range statuses {
			out.Times = append(out.Times, in.display(call.Now.In(status.location), &status))
		}
	}
	return out, nil
}

func (in nowInput) display(now time.Time, status *workStatus) displayedMoment {
	shown := displayedMoment{moment: momentOf(now), workStatus: status}
	shown.DisplayDatetime = shown.LocalDatetime
	if in.Format == "epoch" {
		shown.DisplayDatetime = strconv.FormatInt(shown.UnixEpoch, 10)
	}
	return shown
}
