//go:build unix

package timerstore

import (
	"fmt"
	"os"
	"syscall"
)

// identity returns a folder's device and inode, or "" if they cannot be read.
func identity(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	stat := info.Sys().(*syscall.Stat_t)
	return fmt.Sprintf("%d:%d", stat.Dev, stat.Ino)
}
