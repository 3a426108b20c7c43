// Package onnx runs models on ONNX Runtime. It needs cgo, so all of it is
// behind the build tag "speech". The library itself is loaded at run time.
package onnx
