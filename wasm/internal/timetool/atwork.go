package timetool

import (
	"cmp"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/meeting"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
	"github.com/opencode-utilities/opencode-utilities/wasm/workday"
)

// A workStatus says whether a place is at work now.
type workStatus struct {
	Place    string `json:"place"`
	AtWork   bool   `json:"at_work"`
	Reason   string `json:"reason,omitempty" doc:"why not: outside hours, weekend, closed, or a holiday's name"`
	Until    string `json:"until,omitempty" doc:"when at_work next changes, if within a month"`
	location *time.Location
}

// workStatuses reads a place as time_meeting reads a participant. It returns a
// status for each of the place's clocks, unless one of them is the user's or the main one.
func workStatuses(call *tool.Call, place string) (statuses []workStatus, err error) {
	clock, err := new(participant{Timezone: place}).clock(call)
	if err != nil {
		return nil, withKey("", err)
	}
	if len(clock.zones) == 0 {
		user, err := call.UserZone()
		if err != nil {
			return nil, err
		}
		clock.zones = []*time.Location{user}
	}
	calendar := clock.calendar
	if calendar.Hours == "" {
		call.Assume("working hours are " + workday.DefaultHours + ", unless a named calendar has its own")
	}
	if calendar.Holidays == nil && calendar.Name == "" {
		call.Assume(place + ": Monday to Friday with no holidays, since it names only a zone")
	}
	for _, location := range clock.zones {
		schedule, err := calendar.Schedule("", location)
		if err != nil {
			return nil, err
		}
		status, err := statusAt(schedule, call.Now)
		if err != nil {
			return nil, err
		}
		status.Place = cmp.Or(calendar.Name, calendar.Holidays.Name(), place)
		statuses = append(statuses, status)
	}
	return statuses, nil
}

func statusAt(schedule *workday.Schedule, now time.Time) (workStatus, error) {
	horizon := now.AddDate(0, 1, 0)
	windows, err := meeting.Shared([]*workday.Schedule{schedule}, meeting.Window{Start: now.Truncate(time.Second), End: horizon}, 0)
	if err != nil {
		return workStatus{}, err
	}
	status := workStatus{location: schedule.Location, AtWork: len(windows) > 0 && !windows[0].Start.After(now)}
	switch {
	case status.AtWork && windows[0].End.Unix() < horizon.Unix():
		status.Until = datetime.Format(windows[0].End.In(schedule.Location))
	case !status.AtWork && len(windows) > 0:
		status.Until = datetime.Format(windows[0].Start.In(schedule.Location))
	}
	if !status.AtWork {
		status.Reason = "outside hours"
		today := datetime.DateOf(now.In(schedule.Location))
		if worked, _ := schedule.Calendar.IsWorkday(today); !worked {
			status.Reason = whyOff(schedule.Calendar, today)
		}
	}
	return status, nil
}
