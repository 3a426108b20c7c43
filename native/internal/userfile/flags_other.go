//go:build !unix

package userfile

import "os"

const openFlags = os.O_RDONLY
