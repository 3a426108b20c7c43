package timetool

import (
	"strconv"

	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

var _ = define(tool.Spec{
	Name: "time_now",
	Description: "The current date, time and weekday, in the user's zone or in others.\n" +
		"A zone is an IANA name, an offset such as UTC+5:30, a Windows name, an abbreviation or a city.",
	Pinned: true,
}, currentTime)

type nowInput struct {
	Timezones []string `json:"timezones,omitempty" max:"64" doc:"default: the user's"`
	Format    string   `json:"format,omitempty" enum:"rfc3339,iso8601,epoch"`
}

type nowOutput struct {
	Times []displayedMoment `json:"times"`
}

type displayedMoment struct {
	moment
	DisplayDatetime string `json:"display_datetime"`
}

func currentTime(call *tool.Call, in nowInput) (out nowOutput, err error) {
	moments, err := momentsIn(call.Now, "timezones", in.Timezones)
	if err != nil {
		return out, err
	}
	if len(moments) == 0 {
		home, err := readZone(call, "", "")
		if err != nil {
			return out, err
		}
		moments = append(moments, momentOf(call.Now.In(home)))
	}
	for _, shown := range moments {
		display := shown.LocalDatetime
		if in.Format == "epoch" {
			display = strconv.FormatInt(shown.UnixEpoch, 10)
		}
		out.Times = append(out.Times, displayedMoment{shown, display})
	}
	return out, nil
}
