package timetool

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
	"github.com/opencode-utilities/opencode-utilities/wasm/workday"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

// A placeClock is the zone in which a call about a work calendar is read.
type placeClock struct {
	calendar *workday.Calendar
	// zones has one zone, or several if the place has several clocks and nothing
	// chose among them. It is empty if there is no place and the user's zone applies.
	zones []*time.Location
	// implied is set if the place chose the zone, and no timezone key did.
	implied bool
	// written is the first of the call's texts that has a zone or an offset of its own, or zero.
	written time.Time
}

// clockFor picks the zone for texts, which are a call's dates: timezone, or else
// the named calendar's, or else the place's own. Among a place's several clocks
// it takes the one with the texts' offset, or else the user's, or else the main one.
func clockFor(call *tool.Call, calendar *workday.Calendar, timezone string, texts ...string) (placeClock, error) {
	clock := placeClock{calendar: calendar}
	timezone = cmp.Or(timezone, calendar.Timezone)
	if timezone != "" {
		location, err := call.ReadZone("timezone", timezone)
		clock.zones = []*time.Location{location}
		return clock, err
	}
	names, hasMain := calendar.Holidays.Zones()
	for _, name := range names {
		location, err := zone.Load(name)
		if err != nil {
			return clock, err
		}
		clock.zones = append(clock.zones, location)
	}
	clock.implied = len(names) > 0
	if len(names) == 1 {
		return clock, nil
	}
	clock.written = firstZoned(call, texts)
	if len(names) > 0 {
		clock.zones = chooseClock(call, clock.zones, hasMain, clock.written)
	} else if !clock.written.IsZero() && !zone.IsFixed(clock.written.Location()) {
		clock.zones = []*time.Location{clock.written.Location()}
	}
	return clock, nil
}

// firstZoned returns the first of texts that names an instant by itself, in the zone that it is written in.
func firstZoned(call *tool.Call, texts []string) time.Time {
	for _, text := range texts {
		when, err := call.Trial().Read("", text, tool.Reading{Zone: time.UTC})
		if err == nil && when.Zoned && when.Start.HasTime && !when.Start.Time.Equal(call.Now) {
			return when.Start.Time
		}
	}
	return time.Time{}
}

func chooseClock(call *tool.Call, zones []*time.Location, hasMain bool, written time.Time) []*time.Location {
	// An offset of zero usually means UTC, and not that Spain's clock is the Canary Islands'.
	if offsetAt(written, written.Location()) != 0 {
		matching := slices.DeleteFunc(slices.Clone(zones), func(z *time.Location) bool {
			if zone.IsFixed(written.Location()) {
				return offsetAt(written, z) != offsetAt(written, written.Location())
			}
			return !sameClock(z, written.Location(), written)
		})
		if len(matching) > 0 {
			zones, hasMain = matching, true
		}
	}
	if user, err := call.UserZone(); err == nil {
		// London keeps the Canary Islands' time, so against a main clock only the same zone counts.
		at := slices.IndexFunc(zones, func(z *time.Location) bool {
			return z.String() == user.String() || !hasMain && sameClock(z, user, call.Now)
		})
		if at >= 0 {
			return zones[at : at+1]
		}
	}
	if hasMain {
		return zones[:1]
	}
	return zones
}

// sameClock reports whether two zones agree at t and half a year later.
func sameClock(a, b *time.Location, t time.Time) bool {
	later := t.AddDate(0, 6, 0)
	return offsetAt(t, a) == offsetAt(t, b) && offsetAt(later, a) == offsetAt(later, b)
}

func offsetAt(t time.Time, location *time.Location) int {
	_, offset := t.In(location).Zone()
	return offset
}

// onClock runs read in the clock's zone. If several are left, it asks which is
// meant, unless the answer is the same in all of them.
func onClock[T comparable](call *tool.Call, clock placeClock, read func(*tool.Call, tool.Reading) (T, error)) (T, error) {
	how := tool.Reading{Calendar: clock.calendar}
	if len(clock.zones) == 0 {
		return read(call, how)
	}
	how.Zone = clock.zones[0]
	answer, err := read(call, how)
	if err != nil {
		return answer, err
	}
	for _, location := range clock.zones[1:] {
		how.Zone = location
		if other, err := read(call.Trial(), how); err != nil || other != answer {
			return answer, clock.ambiguous()
		}
	}
	return answer, nil
}

func (c placeClock) ambiguous() error {
	const maxNames = 8
	var names []string
	for _, location := range c.zones[:min(len(c.zones), maxNames)] {
		names = append(names, location.String())
	}
	return fault.At("timezone", fault.Invalid("is required, since %s has several clocks", c.calendar.Holidays.Name()).
		Next("give a region or city, or a zone such as %s", strings.Join(names, ", ")))
}

// state records that the place chose the zone, unless it is the user's anyway.
func (c placeClock) state(call *tool.Call) {
	user, err := call.UserZone()
	if c.implied && len(c.zones) == 1 && (err != nil || user.String() != c.zones[0].String()) {
		call.Assume("timezone: " + c.zones[0].String() + ", for " + c.calendar.Holidays.Name())
	}
}

// days are the dates from one to another, both included. to is zero if only one date was given.
type days struct{ from, to datetime.Date }

// readDays reads the date or span in the key fromKey, and the date in the key
// to if there is one. An instant counts on the date that it has at the place.
func readDays(call *tool.Call, calendar *workday.Calendar, timezone, fromKey, from, to string) (days, error) {
	if plain, ok := plainDays(from, to); ok && timezone == "" {
		return plain, nil
	}
	clock, err := clockFor(call, calendar, timezone, from, to)
	if err != nil {
		return days{}, err
	}
	if len(clock.zones) > 1 && clock.written.IsZero() {
		clock.zones = nil // across several clocks, "today" is the user's
	}
	read := func(call *tool.Call, how tool.Reading) (days, error) { return readDaysIn(call, how, fromKey, from, to) }
	found, err := onClock(call, clock, read)
	if err == nil && clock.implied {
		if users, err := read(call.Trial(), tool.Reading{Calendar: calendar}); err != nil || users != found {
			clock.state(call)
		}
	}
	return found, err
}

// plainDays reads full dates, which are the same on every clock, so that no zone has to be loaded.
func plainDays(from, to string) (found days, ok bool) {
	var fromErr, toErr error
	found.from, fromErr = datetime.ParseDate(from)
	if to != "" {
		found.to, toErr = datetime.ParseDate(to)
	}
	return found, fromErr == nil && toErr == nil
}

func readDaysIn(call *tool.Call, how tool.Reading, fromKey, from, to string) (found days, err error) {
	var when tool.When
	switch {
	case to != "":
		when, err = call.ReadRange(cmp.Or(from, "today"), to, how)
	case isSpan(call, from, how):
		when, err = call.Read(fromKey, from, how)
	default:
		found.from, err = call.ReadDate(fromKey, from, how)
		return found, err
	}
	if err != nil {
		return found, err
	}
	found = days{when.Start.Date, when.End.Date}
	if !when.Start.HasTime && !when.End.HasTime {
		return found, nil
	}
	location, err := zoneOf(call, how)
	if err != nil {
		return found, err
	}
	if when.Start.HasTime {
		found.from = datetime.DateOf(when.Start.Time.In(location))
	}
	if when.End.HasTime {
		found.to = datetime.DateOf(when.End.Time.In(location))
	}
	return found, nil
}

func isSpan(call *tool.Call, text string, how tool.Reading) bool {
	when, err := call.Trial().Read("", text, how)
	return err == nil && when.IsSpan()
}

// zoneOf returns the zone of a reading, which is the user's if it has none.
func zoneOf(call *tool.Call, how tool.Reading) (*time.Location, error) {
	if how.Zone != nil {
		return how.Zone, nil
	}
	return call.UserZone()
}
