package timetool

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/meeting"
	"github.com/opencode-utilities/opencode-utilities/wasm/schema"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
	"github.com/opencode-utilities/opencode-utilities/wasm/workday"
)

var _ = define(tool.Spec{
	Name: "time_meeting",
	Description: "Find meeting slots within everyone's working hours and days, or else the least painful.\n" +
		"Each participant needs a timezone, and a country for their holidays to count. The search runs from now " +
		"for 7 days, or from and to up to 31 days apart (14 for more than 4 people), read in timezone; a date in to is included. " +
		"duration is the shortest slot wanted.",
}, findMeeting)

const (
	meetingDays = 7
	maxSlots    = 25
	// maxTeamDates bounds the closed and open entries of all participants together.
	maxTeamDates = 400
)

// maxMeetingDays keeps the largest search quick even as a module's first call,
// which runs before it has been compiled.
func maxMeetingDays(people int) int {
	if people > 4 {
		return 14
	}
	return 31
}

type meetingInput struct {
	Participants []participant `json:"participants" min:"1" max:"10"`
	From         string        `json:"from,omitempty" also:"number"`
	To           string        `json:"to,omitempty" also:"number"`
	Duration     string        `json:"duration,omitempty" default:"30m"`
	Timezone     string        `json:"timezone,omitempty" doc:"of from and to"`
}

type participant struct {
	Name     string `json:"name,omitempty" max:"100"`
	Timezone string `json:"timezone,omitempty"`
	Hours    string `json:"hours,omitempty"`
	workday.Spec
}

type meetingOutput struct {
	Slots   []slot       `json:"slots"`
	Nearest *nearestSlot `json:"nearest,omitempty" doc:"when there are no slots"`
	Notes   []string     `json:"notes,omitempty"`
}

type slot struct {
	StartUTC string      `json:"start_utc"`
	EndUTC   string      `json:"end_utc"`
	Weekday  string      `json:"weekday" doc:"in UTC"`
	Local    []localSlot `json:"local" doc:"for each participant"`
}

type localSlot struct {
	Name    string `json:"name"`
	Start   string `json:"start"`
	End     string `json:"end"`
	Weekday string `json:"weekday"`
}

type nearestSlot struct {
	slot
	Outside []outsideHours `json:"outside"`
}

type outsideHours struct {
	Name    string `json:"name"`
	Minutes int    `json:"minutes" doc:"how far before or after their hours the meeting reaches"`
	Human   string `json:"human"`
}

// A team is the participants of one call, resolved.
type team struct {
	names     []string
	schedules []*workday.Schedule
}

func findMeeting(call *tool.Call, in meetingInput) (out meetingOutput, err error) {
	people, err := readTeam(call, in.Participants)
	if err != nil {
		return out, err
	}
	within, err := in.window(call)
	if err != nil {
		return out, err
	}
	length, err := readElapsed("duration", in.Duration, "give a length such as 45m or 2h")
	if err != nil {
		return out, err
	}
	if length < time.Minute || length > 24*time.Hour {
		return out, fault.At("duration", fault.Invalid("must be from a minute to 24 hours"))
	}

	windows, err := meeting.Shared(people.schedules, within, length)
	if err != nil {
		return out, err
	}
	out.Slots, out.Notes = []slot{}, people.notes(within)
	for _, window := range windows[:min(len(windows), maxSlots)] {
		out.Slots = append(out.Slots, people.slot(window))
	}
	if len(windows) > maxSlots {
		out.Notes = append(out.Notes, fmt.Sprintf("These are the first %d slots of %d; call with from %s for more.",
			maxSlots, len(windows), datetime.FormatUTC(windows[maxSlots].Start)))
	}
	if len(windows) == 0 {
		if out.Nearest, err = people.nearest(within, length); out.Nearest == nil {
			out.Notes = append(out.Notes, "At no time in the range is it a working day for everyone for that long; try a wider range.")
		}
	}
	return out, err
}

func (in meetingInput) window(call *tool.Call) (within meeting.Window, err error) {
	start, err := readStart(call, in.From, in.Timezone)
	if err != nil {
		return within, err
	}
	if in.From == "" { // nobody meets at 10:07:31
		start.Time = start.Add(15*time.Minute - 1).Truncate(15 * time.Minute)
	}
	within = meeting.Window{Start: start.Time, End: start.AddDate(0, 0, meetingDays)}
	if in.To != "" {
		_, within.End, err = start.until(call, in.To)
	}
	switch most := maxMeetingDays(len(in.Participants)); {
	case err != nil:
		return within, err
	case !within.End.After(within.Start):
		return within, fault.At("to", fault.Invalid("must be after from, which is %s", datetime.Format(within.Start)))
	case within.End.After(within.Start.AddDate(0, 0, most)):
		return within, fault.At("to", fault.Invalid("must be within %d days of from for this many participants", most).
			Next("search that many days at a time"))
	}
	return within, nil
}

func readTeam(call *tool.Call, participants []participant) (people team, err error) {
	dates := 0
	for i, person := range participants {
		if dates += len(person.Closed) + len(person.Open); dates > maxTeamDates {
			return people, fault.At("participants", fault.Invalid("must have at most %d closed and open entries in all", maxTeamDates).
				Next("give only those between from and to"))
		}
		schedule, err := person.schedule(call)
		if err != nil {
			return people, fault.At("participants"+schema.Item(i), err)
		}
		people.names = append(people.names, cmp.Or(person.Name, schedule.Location.String()))
		people.schedules = append(people.schedules, schedule)
	}
	return people, nil
}

func (p participant) schedule(call *tool.Call) (*workday.Schedule, error) {
	calendar, err := p.Resolve(call.Options.Calendars)
	if err != nil {
		return nil, err
	}
	timezone := cmp.Or(p.Timezone, calendar.Timezone)
	if timezone == "" {
		return nil, fault.At("timezone", fault.Invalid("is required").Next("add it and call again"))
	}
	location, err := readZone(call, "timezone", timezone)
	if err != nil {
		return nil, err
	}
	return calendar.Schedule(p.Hours, location)
}

func (t team) slot(window meeting.Window) slot {
	local := make([]localSlot, len(t.names))
	for i, schedule := range t.schedules {
		start, end := window.Start.In(schedule.Location), window.End.In(schedule.Location)
		local[i] = localSlot{t.names[i], datetime.Format(start), datetime.Format(end), start.Weekday().String()}
	}
	return slot{datetime.FormatUTC(window.Start), datetime.FormatUTC(window.End), window.Start.Weekday().String(), local}
}

func (t team) nearest(within meeting.Window, length time.Duration) (*nearestSlot, error) {
	best, err := meeting.Nearest(t.schedules, within, length)
	if best == nil {
		return nil, err
	}
	nearest := &nearestSlot{t.slot(best.Window), []outsideHours{}}
	for i, outside := range best.Outside {
		if outside > 0 {
			nearest.Outside = append(nearest.Outside, outsideHours{t.names[i], int((outside + time.Minute - 1) / time.Minute), inHours(outside)})
		}
	}
	return nearest, nil
}

func (t team) notes(within meeting.Window) (notes []string) {
	var unchecked []string
	for i, schedule := range t.schedules {
		if schedule.Calendar.Holidays == nil {
			unchecked = append(unchecked, t.names[i])
		}
		for _, doubt := range schedule.Calendar.Doubts(datetime.DateOf(within.Start), datetime.DateOf(within.End)) {
			notes = append(notes, t.names[i]+": "+doubt)
		}
	}
	if unchecked != nil {
		notes = append(notes, "No country was given, so no holidays were checked, for: "+strings.Join(unchecked, ", ")+".")
	}
	return notes
}
