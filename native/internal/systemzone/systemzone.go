// Package systemzone finds the name of the system's time zone. The standard
// library loads that zone once and hides its name, which we need to look it up
// in our own, newer, zone data. plugin/runtime/systemZone.ts follows the same rule.
package systemzone

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const (
	localtime = "/etc/localtime"
	zoneinfo  = "/usr/share/zoneinfo"
)

// Name returns the zone that the system is set to now, or "" if it is unknown.
// It is a zone's name, a path under a zoneinfo folder or a POSIX rule.
func Name() string {
	setting, isSet := os.LookupEnv("TZ")
	if !isSet {
		setting = configured()
	}
	path := strings.TrimPrefix(setting, ":")
	if isSet && path == "" {
		return "UTC" // as POSIX has it
	}
	if !strings.HasPrefix(path, "/") {
		return path
	}
	target, err := filepath.EvalSymlinks(path)
	switch {
	case err != nil && path == localtime:
		return "UTC" // as the C library has it
	case err != nil:
		return path
	case strings.Contains(target, "/zoneinfo"):
		return target
	}
	return nameOfCopy(read(target))
}

// nameOfCopy names a copied zone file. Without a name that fits, the rule on
// the file's last line gives the right time today.
func nameOfCopy(content string) string {
	name := strings.TrimSpace(read("/etc/timezone"))
	_, err := os.Stat(zoneinfo)
	if name != "" && (errors.Is(err, fs.ErrNotExist) || read(filepath.Join(zoneinfo, name)) == content) {
		return name
	}
	if !strings.HasPrefix(content, "TZif") {
		return ""
	}
	lines := strings.Split(strings.TrimSpace(content), "\n")
	return lines[len(lines)-1]
}

func read(path string) string {
	content, _ := os.ReadFile(path) // a file that cannot be read names no zone
	return string(content)
}
