//go:build wasip1

// Command empty-reactor is the smallest Go reactor that has the interface of utilities.wasm.
package main

import "unsafe"

var response = []byte(`{"output":{}}`)

func main() {}

//go:wasmexport reserve
func reserve(uint32) uint32 { return 0 }

//go:wasmexport respond
func respond() uint64 {
	return uint64(uintptr(unsafe.Pointer(&response[0])))<<32 | uint64(len(response))
}
