package timetool

import (
	"strings"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

var _ = define(tool.Spec{
	Name: "time_parse",
	Description: "Read a date, time or span in plain English, like \"next Monday 9:30\" or \"in 5 business days\".\n" +
		"The whole text must be understood, so send the date or time alone. The result is in the zone that " +
		"the text names, or else in timezone. Business days are those of the calendar named default, or else Monday to Friday.",
}, parsePhrase)

type parseInput struct {
	Text     string `json:"text" also:"number"`
	Timezone string `json:"timezone,omitempty"`
	Now      string `json:"now,omitempty" also:"number"`
	DayFirst *bool  `json:"day_first,omitempty" doc:"03/04 is 3 April"`
}

type parseOutput struct {
	Result     string   `json:"result" doc:"a date, or RFC 3339"`
	Weekday    string   `json:"weekday"`
	End        string   `json:"end,omitempty" doc:"of a span; a date is included in it"`
	EndWeekday string   `json:"end_weekday,omitempty"`
	Timezone   string   `json:"timezone" doc:"the zone that was used"`
	Assumed    []string `json:"assumed" doc:"what the text left open"`
}

func parsePhrase(call *tool.Call, in parseInput) (out parseOutput, err error) {
	how, err := readingIn(call, in.Timezone)
	if err != nil {
		return out, err
	}
	how.DayFirst = in.DayFirst
	if in.Now != "" {
		now, err := call.ReadPoint("now", in.Now, how)
		if err != nil {
			return out, err
		}
		if how.Zone == nil && !zone.IsFixed(now.Location) {
			how.Zone = now.Location
		}
		how.Now, err = now.In(nil)
		if err != nil {
			return out, fault.At("now", err)
		}
	}
	how.Strict = true
	when, err := call.Read("text", in.Text, how)
	if err != nil {
		return out, err
	}
	out.Result, out.Weekday = when.Start.String(), when.Start.Date.Weekday().String()
	if when.IsSpan() {
		out.End, out.EndWeekday = when.End.String(), when.End.Date.Weekday().String()
	}
	out.Timezone, out.Assumed = when.Location.String(), []string{}
	for _, clause := range call.Assumed() {
		out.Assumed = append(out.Assumed, strings.TrimPrefix(clause, "text: "))
	}
	return out, nil
}
