package timetool

import (
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

// readZone reads the zone in an input key. An empty name is the user's zone.
func readZone(call *tool.Call, key, name string) (*time.Location, error) {
	if name == "" {
		return zone.User(call.Options.Timezone, call.SystemZone)
	}
	location, err := zone.Load(name)
	return location, fault.At(key, err)
}

// readStamp reads the date or date-time in an input key. An empty text is now.
func readStamp(call *tool.Call, key, text string) (datetime.Stamp, error) {
	if text == "" {
		return datetime.ExactStamp(call.Now), nil
	}
	stamp, err := datetime.Parse(text, call.Now)
	return stamp, fault.At(key, err)
}

// readDate reads an input key where a date is wanted. An empty text is today.
// An instant is first put into timezone, the value of the tool's key of that
// name; without one, into the zone that the text names, or else the user's.
func readDate(call *tool.Call, key, text, timezone string) (datetime.Date, error) {
	if strings.EqualFold(text, "today") {
		text = ""
	}
	stamp, err := readStamp(call, key, text)
	if err != nil {
		return 0, err
	}
	location := stamp.Zone
	if timezone != "" || location == nil && !stamp.NeedsZone() {
		if location, err = readZone(call, "timezone", timezone); err != nil {
			return 0, err
		}
	}
	date, err := stamp.DateIn(location)
	return date, fault.At(key, err)
}

// readTime reads an input key where an instant is wanted. An empty text is now.
// The result is in timezone, the value of the tool's key of that name; without
// one, in the zone that the text names, or else the user's.
func readTime(call *tool.Call, key, text, timezone string) (time.Time, error) {
	stamp, err := readStamp(call, key, text)
	if err != nil {
		return time.Time{}, err
	}
	location := stamp.Zone
	if timezone != "" || location == nil {
		if location, err = readZone(call, "timezone", timezone); err != nil {
			return time.Time{}, err
		}
	}
	t, err := stamp.In(location)
	return t, fault.At(key, err)
}

// placeStamp returns the instant of a stamp from an input key, in the zone named
// by timezone, the value of zoneKey, or else in the stamp's [datetime.Stamp.Home].
func placeStamp(call *tool.Call, key string, stamp datetime.Stamp, zoneKey, timezone string) (time.Time, error) {
	location, err := readZone(call, zoneKey, timezone)
	if timezone == "" {
		location = stamp.Home(location)
	}
	if location == nil {
		return time.Time{}, err
	}
	t, err := stamp.In(location)
	return t, fault.At(key, err)
}

// readDayOrTime is [readStamp] for a key that takes either, and so also "today".
// It checks timezone even if the stamp turns out not to need it.
func readDayOrTime(call *tool.Call, key, text, timezone string) (stamp datetime.Stamp, err error) {
	if strings.EqualFold(text, "today") {
		stamp.Date, err = readDate(call, key, text, timezone)
		return stamp, err
	}
	if timezone != "" {
		if _, err := readZone(call, "timezone", timezone); err != nil {
			return stamp, err
		}
	}
	return readStamp(call, key, text)
}

// readPlaced is [readDayOrTime] and then [placeStamp].
func readPlaced(call *tool.Call, key, text, timezone string) (stamp datetime.Stamp, t time.Time, err error) {
	if stamp, err = readDayOrTime(call, key, text, timezone); err == nil {
		t, err = placeStamp(call, key, stamp, "timezone", timezone)
	}
	return stamp, t, err
}
