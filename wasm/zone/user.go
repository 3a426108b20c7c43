package zone

import (
	"strings"
	"sync/atomic"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

const setOption = "set the `timezone` option to an IANA name such as Europe/Paris, or give a zone in the call"

// User returns the user's zone: the one that the timezone option names, or else
// the system's. system is an IANA name or the value of TZ. It never falls back to UTC.
func User(option, system string) (*time.Location, error) {
	if option != "" {
		location, err := Load(option)
		if err != nil {
			return nil, fault.Invalid("the timezone option is wrong: %s", fault.From(err).Problem).Next(setOption)
		}
		return location, nil
	}
	last := lastSystem.Load()
	if last == nil || last.setting != system {
		location, _ := loadSystem(system) // the message below serves better than its error
		last = &systemZone{system, location}
		lastSystem.Store(last)
	}
	if last.location == nil {
		return nil, fault.Invalid("the system's time zone, %s, is not understood", fault.Quote(system)).Next(setOption)
	}
	return last.location, nil
}

// A systemZone remembers what a setting means. Its location is nil if that is unknown.
type systemZone struct {
	setting  string
	location *time.Location
}

var lastSystem atomic.Pointer[systemZone]

// loadSystem reads a setting as the C library does, which is not how people
// mean the same words: TZ=EST has no summer time, and TZ=UTC+5 is west of Greenwich.
func loadSystem(setting string) (*time.Location, error) {
	name := strings.TrimPrefix(strings.TrimSpace(setting), ":")
	_, file, isPath := strings.Cut(name, "/zoneinfo")
	if isPath {
		_, name, _ = strings.Cut(file, "/")
	}
	name = strings.TrimPrefix(strings.TrimPrefix(name, "posix/"), "right/")
	switch name {
	case "EST":
		return Load("America/Panama")
	case "MST":
		return Load("America/Phoenix")
	}
	if location, ok := parseRule(name); ok && !isIANA(name) {
		return location, nil
	}
	return Load(name)
}

// parseRule reads a POSIX rule such as CET-1CEST,M3.5.0,M10.5.0/3. Package time
// reads one only as the footer of a TZif file, so this builds an empty file
// around it. A malformed rule shows up as the file's placeholder zone, "?".
func parseRule(rule string) (*time.Location, bool) {
	if clocks, _, _ := strings.Cut(rule, ","); len(rule) > maxNameLength || strings.ContainsAny(clocks, "/ ?") {
		return nil, false
	}
	header := "TZif2" + strings.Repeat("\x00", 34) + "\x01\x00\x00\x00\x02" // one zone, two bytes of names
	block := header + "\x00\x00\x00\x00\x00\x00?\x00"
	location, err := time.LoadLocationFromTZData(rule, []byte(block+block+"\n"+rule+"\n"))
	if err != nil {
		return nil, false
	}
	probe := time.Unix(0, 0).In(location)
	name, offset := probe.Zone()
	next, changes := NextTransition(probe)
	if _, other := next.Zone(); name == "?" || max(offset, -offset, other, -other) > maxRuleOffset {
		return nil, false
	}
	if !changes {
		return Fixed(offset), true
	}
	return location, true
}

// maxRuleOffset is the furthest from UTC that a real zone's rule can be.
const maxRuleOffset = 15 * 3600
