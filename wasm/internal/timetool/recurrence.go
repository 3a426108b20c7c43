package timetool

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/phrase"
	"github.com/opencode-utilities/opencode-utilities/wasm/recur"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
	"github.com/opencode-utilities/opencode-utilities/wasm/workday"
)

var _ = define(tool.Spec{
	Name: "time_recurrence",
	Description: "Explain a schedule (any cron dialect, systemd, RRULE; paste its whole line) and list when it occurs.\n" +
		"An RRULE begins at start and may bring DTSTART, EXDATE and RDATE lines; cron occurs after start. " +
		"start defaults to now, and until is included. A calendar's days off are skipped, or moved by roll.",
}, recurrence)

// countWithEnd is how many occurrences are listed of a rule that ends, unless count says otherwise.
const countWithEnd = 100

type recurrenceInput struct {
	Rule     string `json:"rule" max:"20000"`
	Start    string `json:"start,omitempty" also:"number"`
	Timezone string `json:"timezone,omitempty"`
	Count    int    `json:"count,omitempty" min:"0" max:"1000" doc:"default 10; 100 if the rule ends"`
	Until    string `json:"until,omitempty" also:"number"`
	Dialect  string `json:"dialect,omitempty" max:"50" doc:"the scheduler, if known: github, kubernetes, spring, quartz…"`
	Roll     string `json:"roll,omitempty" enum:"previous,next"`
	ICS      string `json:"ics,omitempty" max:"500" doc:"an event title, to get .ics text"`
	Duration string `json:"duration,omitempty" doc:"of the ics event"`
	workday.Spec
}

type recurrenceOutput struct {
	Description string   `json:"description"`
	Dialect     string   `json:"dialect"`
	Occurrences []string `json:"occurrences"`
	Weekdays    []string `json:"weekdays"`
	Complete    bool     `json:"complete"`
	Timezone    string   `json:"timezone"`
	Skipped     []dayOff `json:"skipped,omitempty" doc:"days off whose occurrences are dropped"`
	Moved       []dayOff `json:"moved,omitempty"`
	ICS         string   `json:"ics,omitempty"`
	calendarBasis
}

func recurrence(call *tool.Call, in recurrenceInput) (out recurrenceOutput, err error) {
	dialect, err := recur.ParseDialect(in.Dialect)
	if err != nil {
		return out, fault.At("dialect", err)
	}
	rule, err := recur.ParseAs(in.Rule, dialect)
	if err != nil {
		return out, fault.At("rule", err)
	}
	query := recur.Query{Now: call.Now, Count: in.Count, Roll: rolls[in.Roll]}
	ends := rule.Ends() || in.Until != ""
	if ends {
		query.Count = cmp.Or(in.Count, countWithEnd)
	}
	if in.Timezone == "" {
		query.Location = rule.Zone()
	}
	var calendar *workday.Calendar
	var daysOff []dayOff
	if in.Given() || in.Roll != "" {
		calendar, err = readCalendar(call, in.Spec, askedDays{from: in.Start})
		if err != nil {
			return out, err
		}
		in.Timezone, query.Keep = cmp.Or(in.Timezone, calendar.Timezone), calendar.IsWorkday
		query.OnDayOff = func(day, movedTo datetime.Date) { daysOff = append(daysOff, dayOff{Date: day, To: movedTo}) }
	}
	if err := in.readBounds(call, calendar, &query); err != nil {
		return out, err
	}
	shown := query.Location
	if calendar != nil && rule.Zone() != nil {
		query.Location = cmp.Or(clockOfDaysOff(call, calendar, rule.Zone()), shown)
	}

	times, complete, err := rule.List(query)
	if err != nil {
		return out, err
	}
	out = recurrenceOutput{
		Description: rule.Describe(query), Dialect: string(rule.Dialect()),
		Occurrences: make([]string, len(times)), Weekdays: make([]string, len(times)),
		Complete: complete, Timezone: shown.String(),
	}
	for i, t := range times {
		out.Occurrences[i], out.Weekdays[i] = datetime.Format(t.In(shown)), t.In(shown).Weekday().String()
	}
	if calendar != nil && len(times) > 0 {
		out.calendarBasis = basisOf(calendar, datetime.DateOf(times[0]), datetime.DateOf(times[len(times)-1]))
	}
	if calendar != nil {
		out.addDaysOff(calendar, in.Roll, daysOff, times)
	}
	out.Notes = slices.Concat(out.Notes, rule.Notes(), rule.Disagreements(query, times, complete))
	if rule.Dialect() == recur.Kubernetes && rule.Zone() == nil && rule.Interval() == 0 && in.Timezone == "" {
		out.Notes = append(out.Notes, "A CronJob with no timeZone runs on its cluster's clock, which is usually UTC; give timezone to match it.")
	}
	if ends && !complete && len(times) > 0 {
		out.Notes = append(out.Notes, fmt.Sprintf("These are only the first %d; raise count for more.", len(times)))
	}
	if in.ICS != "" && len(times) > 0 {
		err = out.addICS(call, in, rule.Series(query, times), times)
	}
	return out, err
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
	if early, err := call.Trial().Read("", in.Until, how); err == nil && len(early.Assumed) > 0 && early.Last().Date < start.Start.Date {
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
