package timetool

import (
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

// A rangeStart is the value of a from key, in the zone that the range is read in.
type rangeStart struct {
	time.Time
	wholeDay bool
}

// readStart is [readTime] for the from key of a range.
func readStart(call *tool.Call, text, timezone string) (rangeStart, error) {
	stamp, err := readDayOrTime(call, "from", text, timezone)
	if err != nil {
		return rangeStart{}, err
	}
	if stamp.Form == datetime.DateOnly && stamp.Zone == nil {
		text = stamp.Date.String()
	}
	start, err := readTime(call, "from", text, timezone)
	return rangeStart{start, stamp.Form == datetime.DateOnly}, err
}

// until reads the to key and returns both ends of the range. A date with no time
// of day is included whole, whichever way the range runs.
func (s rangeStart) until(call *tool.Call, text string) (from, to time.Time, err error) {
	location, startDate := s.Location(), datetime.DateOf(s.Time)
	stamp, err := readDayOrTime(call, "to", text, location.String())
	if err != nil {
		return from, to, err
	}
	if stamp.Form == datetime.DateOnly && stamp.Date >= startDate {
		return s.Time, (stamp.Date + 1).Start(location), nil
	}
	if to, err = stamp.In(location); err == nil && s.wholeDay && to.Before(s.Time) {
		return (startDate + 1).Start(location), to, nil
	}
	return s.Time, to, fault.At("to", err)
}

// readElapsed reads a duration that has no days, whose length would be in doubt.
func readElapsed(key, text, advice string) (time.Duration, error) {
	duration, err := datetime.ParseDuration(text)
	if err == nil && duration.HasCalendar() {
		err = fault.Invalid("must be in hours or smaller units").Next("%s", advice)
	}
	return duration.Clock(), fault.At(key, err)
}
