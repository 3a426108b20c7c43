//go:build !windows

package systemzone

import (
	"errors"
	"io/fs"
	"os"
	"strings"
)

func configured() string {
	target, err := os.Readlink("/etc/localtime")
	if errors.Is(err, fs.ErrNotExist) {
		return "UTC" // as the C library has it
	}
	if _, name, found := strings.Cut(target, "zoneinfo/"); found {
		return name
	}
	name, _ := os.ReadFile("/etc/timezone")
	return strings.TrimSpace(string(name))
}
