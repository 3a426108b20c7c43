package onnx

import "runtime"

// LibraryName returns the name by which the system's loader finds the library
// that scripts/speech.sh fetches.
func LibraryName() string {
	if runtime.GOOS == "darwin" {
		return "libonnxruntime.1.dylib"
	}
	return "libonnxruntime.so.1"
}
