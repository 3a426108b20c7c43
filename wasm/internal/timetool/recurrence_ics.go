package timetool

import (
	"fmt"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/internal/vevent"
	"github.com/opencode-utilities/opencode-utilities/wasm/recur"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

// maxSeparateEvents bounds the text of a rule that has to be written as one event for each occurrence.
const maxSeparateEvents = 100

// addICS writes the occurrences as one series if calendar programs have such a rule, and else one by one.
func (out *recurrenceOutput) addICS(call *tool.Call, in recurrenceInput, series recur.Series, times []time.Time) error {
	length, err := in.eventLength(call, series.AllDay)
	if err != nil {
		return err
	}
	starts := times[:1]
	if series.RRULE == "" {
		starts = times
	}
	if len(starts) > maxSeparateEvents {
		return fault.At("ics", fault.New(fault.InputLimit, "this rule needs an event for each occurrence, and at most %d are written", maxSeparateEvents).Next("lower count"))
	}
	events := make([]vevent.Event, len(starts))
	for i, start := range starts {
		start = start.In(series.Zone)
		end, _, err := datetime.Add(start, length)
		if err != nil {
			return fault.At("duration", err)
		}
		events[i] = vevent.Event{
			Summary: in.ICS, Start: start, End: end, AllDay: series.AllDay && !length.HasClock(),
			Rule: series.RRULE, Excluded: series.Excluded,
		}
	}
	if !series.Endless || in.Count > 0 {
		events[0].Last = times[len(times)-1]
		if !out.Complete {
			out.Notes = append(out.Notes, fmt.Sprintf("ics holds only these %d occurrences; give until or count for more.", len(times)))
		}
	}
	out.ICS = vevent.Encode(call.Now, events...)
	return nil
}

// eventLength is the duration, or else the length of a start such as "Monday 9:00-9:15".
func (in recurrenceInput) eventLength(call *tool.Call, allDay bool) (datetime.Duration, error) {
	if in.Duration != "" {
		length, err := call.ReadDuration("duration", in.Duration)
		if err == nil && (length.Negative() || length == datetime.Duration{}) {
			err = fault.At("duration", fault.Invalid("must be more than zero"))
		}
		return length, err
	}
	if allDay {
		return datetime.Duration{Days: 1}, nil
	}
	if start, err := call.Trial().Read("", in.Start, tool.Reading{}); err == nil && start.Start.HasTime && start.End.HasTime {
		return datetime.Elapsed(start.Start.Time, start.End.Time), nil
	}
	call.Assume("duration: 1 hour")
	return datetime.Duration{Seconds: 3600}, nil
}
