package timetool

import (
	"cmp"
	"fmt"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/phrase"
	"github.com/opencode-utilities/opencode-utilities/wasm/recur"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
	"github.com/opencode-utilities/opencode-utilities/wasm/workday"
)

var _ = define(tool.Spec{
	Name: "time_recurrence",
	Description: "List when a cron expression or RRULE occurs, skipping a calendar's days off if given.\n" +
		"An RRULE begins at start and may bring DTSTART, EXDATE and RDATE lines; cron occurs after start. " +
		"start defaults to now, and until is included. A rule that ends is listed whole, up to 100 or count; complete says that there are no more.",
}, recurrence)

// countWithEnd is how many occurrences are listed of a rule that ends, unless count says otherwise.
const countWithEnd = 100

type recurrenceInput struct {
	Rule     string `json:"rule" max:"20000"`
	Start    string `json:"start,omitempty" also:"number"`
	Timezone string `json:"timezone,omitempty"`
	Count    int    `json:"count,omitempty" min:"0" max:"1000" doc:"default 10; 100 if the rule ends"`
	Until    string `json:"until,omitempty" also:"number"`
	workday.Spec
}

type recurrenceOutput struct {
	Occurrences []string `json:"occurrences"`
	Weekdays    []string `json:"weekdays"`
	Complete    bool     `json:"complete"`
	Timezone    string   `json:"timezone"`
	calendarBasis
}

func recurrence(call *tool.Call, in recurrenceInput) (out recurrenceOutput, err error) {
	rule, err := recur.Parse(in.Rule)
	if err != nil {
		return out, fault.At("rule", err)
	}
	query := recur.Query{Now: call.Now, Count: in.Count}
	ends := rule.Ends() || in.Until != ""
	if ends {
		query.Count = cmp.Or(in.Count, countWithEnd)
	}
	if in.Timezone == "" {
		query.Location = rule.Zone()
	}
	var calendar *workday.Calendar
	if in.Given() {
		calendar, err = readCalendar(call, in.Spec)
		if err != nil {
			return out, err
		}
		in.Timezone, query.Keep = cmp.Or(in.Timezone, calendar.Timezone), calendar.IsWorkday
	}
	if err := in.readBounds(call, calendar, &query); err != nil {
		return out, err
	}

	times, complete, err := rule.List(query)
	if err != nil {
		return out, err
	}
	out = recurrenceOutput{
		Occurrences: make([]string, len(times)), Weekdays: make([]string, len(times)),
		Complete: complete, Timezone: query.Location.String(),
	}
	for i, t := range times {
		out.Occurrences[i], out.Weekdays[i] = datetime.Format(t), t.Weekday().String()
	}
	if calendar != nil && len(times) > 0 {
		out.calendarBasis = basisOf(calendar, datetime.DateOf(times[0]), datetime.DateOf(times[len(times)-1]))
	}
	if ends && !complete && len(times) > 0 {
		out.Notes = append(out.Notes, fmt.Sprintf("These are only the first %d; raise count for more.", len(times)))
	}
	return out, nil
}

// readBounds sets a query's start, end and zone.
func (in recurrenceInput) readBounds(call *tool.Call, calendar *workday.Calendar, query *recur.Query) error {
	location, err := call.ReadZone("timezone", in.Timezone)
	if err != nil {
		return err
	}
	location = cmp.Or(query.Location, location)
	start, err := call.Read("start", in.Start, tool.Reading{Zone: location, Calendar: calendar})
	if err != nil {
		return err
	}
	begins, err := start.In(location)
	if err != nil {
		return fault.At("start", err)
	}
	query.Location = begins.Location()
	if in.Start != "" {
		query.Start = timestampOf(start.Start)
	}
	if start.IsSpan() {
		call.Assume("start: " + start.Start.String())
	}
	if in.Until == "" {
		return nil
	}
	how := tool.Reading{Zone: query.Location, Calendar: calendar, Upcoming: true}
	// "March 31" is the one after the start, if the next one from today comes too early.
	if early, err := trial(call).Read("", in.Until, how); err == nil && len(early.Assumed) > 0 && early.Last().Date < start.Start.Date {
		how.Now = begins
	}
	until, err := call.Read("until", in.Until, how)
	if until.IsSpan() {
		call.Assume("until: " + until.End.String())
	}
	query.Until = timestampOf(until.Last())
	return err
}

func timestampOf(point phrase.Point) datetime.Stamp {
	if point.HasTime {
		return datetime.ExactStamp(point.Time)
	}
	return datetime.Stamp{Date: point.Date}
}
