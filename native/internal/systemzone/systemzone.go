// Package systemzone finds the name of the system's time zone. The standard
// library loads that zone but hides its name, which we need to look it up in
// our own, newer, zone data.
package systemzone

import (
	"cmp"
	"os"
)

// Name returns the zone as TZ or the system names it, or "" if it is unknown.
func Name() string {
	if zone, set := os.LookupEnv("TZ"); set {
		return cmp.Or(zone, "UTC") // POSIX reads an empty TZ as UTC
	}
	return configured()
}
