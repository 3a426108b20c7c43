// Package engine opens [transcribe.Models]. For Whisper it chooses between ONNX
// Runtime and whisper.cpp, and converts the downloaded model for the one it chose.
//
// It is behind the build tag "speech". whisper.cpp, which has to be linked,
// also needs the tag "whispercpp".
package engine
