//go:build wasip1

// Command reactor is utilities.wasm. A host calls reserve, writes a request
// there, and calls respond. docs/architecture.md gives the whole interface.
package main

import (
	"slices"
	"unsafe"

	"github.com/opencode-utilities/opencode-utilities/wasm/dispatch"
	"github.com/opencode-utilities/opencode-utilities/wasm/timer"
)

var (
	tools    = dispatch.New(timer.Remote(exchangeSQL))
	request  []byte
	tooLarge bool
)

func main() {}

// reserve returns the address at which to write a request of that size,
// or 0 if it is too large. Either way the host goes on to call respond.
//
//go:wasmexport reserve
func reserve(size uint32) unsafe.Pointer {
	tooLarge = size > dispatch.MaxRequest
	if tooLarge {
		return nil
	}
	request = slices.Grow(request[:0], int(size))[:size]
	return address(request)
}

// respond returns the response's address in the high half and its length in the low.
//
//go:wasmexport respond
func respond() uint64 {
	var response []byte
	if tooLarge {
		response = tools.Refuse()
	} else {
		response = tools.Handle(request)
	}
	return uint64(uintptr(address(response)))<<32 | uint64(len(response))
}

// sqlRun runs a statement on the timer store and returns the length of the
// reply, which sqlRead then copies in.
//
//go:wasmimport utilities sql_run
func sqlRun(statement unsafe.Pointer, length uint32) uint32

//go:wasmimport utilities sql_read
func sqlRead(reply unsafe.Pointer)

func exchangeSQL(statement []byte) []byte {
	reply := make([]byte, sqlRun(address(statement), uint32(len(statement))))
	sqlRead(address(reply))
	return reply
}

func address(data []byte) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(data)) }
