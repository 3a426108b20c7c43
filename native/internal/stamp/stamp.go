// Package stamp tells whether a file is still the one seen earlier, without
// reading it.
package stamp

import (
	"fmt"
	"io/fs"
)

// Of returns a text that changes when the file is written to or replaced.
func Of(info fs.FileInfo) string {
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano(), identity(info))
}
