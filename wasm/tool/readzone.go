package tool

import (
	"slices"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/fold"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

// ownZoneNames are the ways to ask for the user's zone by name, folded.
var ownZoneNames = []string{"local", "localtime", "here", "me", "mytime", "user", "system", "default"}

// ReadZone reads the zone in an input key, or returns nil if name is empty. An
// abbreviation with several meanings, such as CST, is settled by where the user is.
func (c *Call) ReadZone(key, name string) (*time.Location, error) {
	if name == "" {
		return nil, nil
	}
	user, userErr := c.UserZone()
	if userErr == nil {
		if location, ok := zone.Nearest(name, c.now().In(user)); ok {
			c.Assume(key + ": " + name + " is " + location.String())
			return location, nil
		}
	}
	location, err := zone.Load(name)
	if err != nil && slices.Contains(ownZoneNames, fold.Name(name)) {
		return user, userErr
	}
	if err == nil && len(name) <= len("AEST") && location.String() != name {
		c.assumeSummerTime(key, name, location)
	}
	return location, fault.At(key, err)
}

// assumeSummerTime says that an abbreviation such as EST, which is also the name
// of one fixed offset, was read as a place that changes its clocks.
func (c *Call) assumeSummerTime(key, name string, location *time.Location) {
	if _, isOffset := datetime.AbbreviationOffset(name, location, datetime.DateOf(c.Now)); !isOffset {
		return
	}
	if _, changes := zone.NextTransition(c.Now.In(location)); changes {
		c.Assume(key + ": " + name + " is the clock of " + location.String() + ", with its summer time")
	}
}

// UserZone returns the zone in the timezone option, or else the system's.
func (c *Call) UserZone() (*time.Location, error) {
	return zone.User(c.settings().Timezone, c.SystemZone)
}
