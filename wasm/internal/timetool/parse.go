package timetool

import (
	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/phrase"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
	"github.com/opencode-utilities/opencode-utilities/wasm/workday"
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
	now, unplaced := readTime(call, "now", in.Now, in.Timezone)
	if unplaced != nil {
		if in.Now != "" || in.Timezone != "" {
			return out, unplaced
		}
		now = call.Now // the user's zone is unknown, but the text may name one
	}
	out.Assumed = []string{}
	meant, err := phrase.Parse(in.Text, phrase.Context{
		Now: now, DayFirst: in.DayFirst,
		AddBusinessDays: func(from datetime.Date, count int) (datetime.Date, error) {
			calendar, err := workday.Spec{}.ResolveOrDefault(call.Options.Calendars)
			if err != nil {
				return 0, err
			}
			date, err := calendar.Add(from, count)
			if err == nil {
				out.Assumed = append(calendar.Doubts(from, date), businessDaysOf(calendar))
			}
			return date, err
		},
	})
	if err != nil {
		return out, fault.At("text", err)
	}
	if unplaced != nil && !meant.Zoned {
		return out, unplaced
	}
	out.Result, out.Weekday = meant.Start.String(), meant.Start.Date.Weekday().String()
	if meant.End.Date != 0 {
		out.End, out.EndWeekday = meant.End.String(), meant.End.Date.Weekday().String()
	}
	out.Timezone, out.Assumed = meant.Location.String(), append(out.Assumed, meant.Assumed...)
	return out, nil
}

func businessDaysOf(calendar *workday.Calendar) string {
	if calendar.Name == "" {
		return "business days are Monday to Friday, with no holidays"
	}
	return "business days are those of the calendar named " + calendar.Name
}
