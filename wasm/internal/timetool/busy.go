package timetool

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/meeting"
	"github.com/opencode-utilities/opencode-utilities/wasm/schema"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
	"github.com/opencode-utilities/opencode-utilities/wasm/workday"
)

// maxBusyInWords bounds the busy times of a call that are not ISO 8601
// date-times. Each takes far longer to read, and adds a clause to the result.
const maxBusyInWords = 50

// A busyTime is a time at which a participant cannot meet. It has every key of
// an event from time_events, so that those can be passed as they are.
type busyTime struct {
	Start   string `json:"start" also:"number"`
	End     string `json:"end,omitempty" also:"number"`
	Free    bool   `json:"free,omitempty"`
	AllDay  bool   `json:"all_day,omitempty"`
	Summary string `json:"summary,omitempty"`
	Weekday string `json:"weekday,omitempty"`
}

// asExported reads the form in which time_events writes a timed event. Hundreds come at once,
// and in a first call the general reader would hold up OpenCode's thread over them.
func (b busyTime) asExported() (window meeting.Window, ok bool) {
	start, startErr := time.ParseInLocation(time.RFC3339, b.Start, time.UTC)
	end, endErr := time.ParseInLocation(time.RFC3339, b.End, time.UTC)
	return meeting.Window{Start: start, End: end}, startErr == nil && endErr == nil && !b.AllDay && !end.Before(start)
}

// A busyReader collects the busy times of a whole team.
type busyReader struct {
	call    *tool.Call
	search  meeting.Window
	inWords int
	found   []meeting.Window
}

// readBusy returns the times at which any of the participants is busy.
func (t team) readBusy(call *tool.Call, participants []participant, search meeting.Window) ([]meeting.Window, error) {
	reader := busyReader{call: call, search: search}
	for i, person := range participants {
		for j, busy := range person.Busy {
			if err := reader.read(busy, t.names[i], t.schedules[i]); err != nil {
				return nil, fault.At("participants"+schema.Item(i)+".busy"+schema.Item(j), err)
			}
		}
	}
	return reader.found, nil
}

func (r *busyReader) read(busy busyTime, name string, schedule *workday.Schedule) (err error) {
	if busy.Free {
		return nil
	}
	if window, ok := busy.asExported(); ok {
		r.found = append(r.found, window)
		return nil
	}
	var window meeting.Window
	var repeatDays int
	start, startErr := datetime.Parse(busy.Start, r.call.Now)
	end, endErr := datetime.Parse(busy.End, r.call.Now)
	if startErr == nil && endErr == nil && start.Form != datetime.DateOnly && end.Form != datetime.DateOnly {
		window, err = r.readTimestamps(start, end, busy.AllDay, name, schedule.Location)
	} else {
		window, repeatDays, err = r.readWords(busy, name, schedule)
	}
	if err != nil {
		return err
	}
	if window.End.Before(window.Start) {
		return fault.At("end", fault.Invalid("must not be before start, which is %s", datetime.Format(window.Start)))
	}
	r.found = append(r.found, window)
	// The one before may reach into the search, as a night does.
	for days := -repeatDays; repeatDays > 0 && window.Start.AddDate(0, 0, days).Before(r.search.End); days += repeatDays {
		r.found = append(r.found, meeting.Window{Start: window.Start.AddDate(0, 0, days), End: window.End.AddDate(0, 0, days)})
	}
	return nil
}

func (r *busyReader) readTimestamps(start, end datetime.Stamp, allDay bool, name string, location *time.Location) (meeting.Window, error) {
	// time_events puts a whole day on the clock of whoever asked, but the day off is the participant's own.
	if allDay && start.Clock == 0 && end.Clock == 0 {
		return meeting.Window{Start: start.Date.Start(location), End: end.Date.Start(location)}, nil
	}
	if start.NeedsZone() || end.NeedsZone() {
		r.call.Assume(name + ": busy times with no offset are in " + location.String())
	}
	from, startErr := start.In(location)
	to, endErr := end.In(location)
	return meeting.Window{Start: from, End: to}, cmp.Or(fault.At("start", startErr), fault.At("end", endErr))
}

// readWords reads a busy time such as "Tuesday 2-4pm", or from one date to another, and says what it came to.
// repeatDays is 1 if it names no day, 7 if it names only a weekday, and else 0.
func (r *busyReader) readWords(busy busyTime, name string, schedule *workday.Schedule) (window meeting.Window, repeatDays int, err error) {
	r.inWords++
	if r.inWords > maxBusyInWords {
		return window, 0, fault.New(fault.InputLimit, "at most %d busy times may be words or plain dates", maxBusyInWords).
			Next("write start and end like 2027-03-15T14:00+01:00")
	}
	how := tool.Reading{Zone: schedule.Location, Calendar: schedule.Calendar, Upcoming: true, WholeDaypart: true}
	// "Tuesday" means the one in the search, but "tomorrow" still counts from now.
	repeatDays = r.repeatDays(busy.Start, how)
	if repeatDays > 0 {
		how.Now = datetime.DateOf(r.search.Start.In(how.Zone)).Start(how.Zone)
	}
	when, err := r.call.Trial().ReadRange(busy.Start, busy.End, how)
	if err != nil {
		return window, 0, withKey(map[string]string{"from": "start", "to": "end"}[fault.From(err).Key], err)
	}
	if !when.IsSpan() && when.Start.HasTime {
		return window, 0, fault.At("end", fault.Invalid("is required, unless start is a day or a span").Next("add it and call again"))
	}
	window.Start, window.End, err = when.Bounds(schedule.Location)
	clause := name + ": busy from " + datetime.Format(window.Start) + " until " + datetime.Format(window.End)
	switch {
	case repeatDays == 1:
		clause += ", and so every day"
	case repeatDays == 7:
		clause += ", and so every week"
	case !window.End.After(r.search.Start) || !window.Start.Before(r.search.End):
		clause += ", which is outside the search"
	}
	r.call.Assume(clause)
	return window, repeatDays, err
}

// clockWords are the words, other than weekdays, of a busy time that names no date.
var clockWords = []string{
	"am", "pm", "a", "p", "m", "h", "noon", "midnight", "morning", "afternoon", "evening", "night", "lunchtime", "early", "late",
	"at", "on", "in", "the", "from", "to", "till", "until", "through", "between", "and",
}

// repeatDays returns 1 for a text that names only times, 7 if it names weekdays too, and 0 for any other.
func (r *busyReader) repeatDays(text string, how tool.Reading) int {
	days := 1
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(c rune) bool { return !unicode.IsLetter(c) }) {
		if _, isWeekday := datetime.WeekdayNamed(word); isWeekday {
			days = 7
		} else if !slices.Contains(clockWords, word) {
			return 0
		}
	}
	// A date in digits is told from a time by staying where it is as the weeks pass.
	first, firstErr := r.call.Trial().Read("", text, how)
	how.Now = r.call.Now.In(how.Zone).AddDate(0, 0, 7)
	second, secondErr := r.call.Trial().Read("", text, how)
	if firstErr != nil || secondErr != nil || second.Start.Date != first.Start.Date+7 {
		return 0
	}
	return days
}
