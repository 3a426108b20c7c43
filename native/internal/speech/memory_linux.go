package speech

import (
	"math"
	"os"
	"strconv"
	"strings"
	"syscall"
)

// totalMemory returns the machine's memory in bytes, or its container's limit if that is lower.
func totalMemory() uint64 {
	var info syscall.Sysinfo_t
	if err := syscall.Sysinfo(&info); err != nil {
		return math.MaxUint64
	}
	total := uint64(info.Totalram) * uint64(info.Unit)     //nolint:unconvert // it has 32 bits on some processors
	setting, _ := os.ReadFile("/sys/fs/cgroup/memory.max") // outside a container there is none
	if limit, err := strconv.ParseUint(strings.TrimSpace(string(setting)), 10, 64); err == nil {
		return min(total, limit)
	}
	return total
}
