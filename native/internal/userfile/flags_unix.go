//go:build unix

package userfile

import "syscall"

// Without O_NONBLOCK, a pipe put in the file's place would hang the open.
const openFlags = syscall.O_RDONLY | syscall.O_NOFOLLOW | syscall.O_NONBLOCK
