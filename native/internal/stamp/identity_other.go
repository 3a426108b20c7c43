//go:build !linux && !darwin

package stamp

import "io/fs"

func identity(fs.FileInfo) []any { return nil }
