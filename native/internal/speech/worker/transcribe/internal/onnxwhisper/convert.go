// Package onnxwhisper runs Whisper on ONNX Runtime. [Format.Convert], which is
// pure Go, writes the model as two graphs; the engine is behind the tag "speech".
package onnxwhisper

import (
	"io"
	"runtime"

	"golang.org/x/sys/cpu"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/transcribe/internal/checkpoint"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/transcribe/internal/token"
)

// A Format is a way to store the weights.
type Format string

// The formats hold the same numbers, and so give the same results.
const (
	Signed   Format = "s8"
	Unsigned Format = "u8"
)

// NativeFormat returns the format for this processor. Signed weights are the
// faster, but an x86 without VNNI sums their products in 16 bits, which overflow.
func NativeFormat() Format {
	if runtime.GOARCH == "amd64" && !cpu.X86.HasAVX512VNNI && !cpu.X86.HasAVXVNNI {
		return Unsigned
	}
	return Signed
}

// FileName returns the name that a converted file must have, since its graphs
// find their weights by it. The version goes up whenever the contents change.
func (f Format) FileName() string { return "onnx-v1-" + string(f) + ".bin" }

// Convert writes the file that [Open] loads.
func (f Format) Convert(out io.Writer, source *checkpoint.Checkpoint, vocabulary *token.Vocabulary) error {
	bundle := &bundleWriter{name: f.FileName(), out: out}
	encoder := builder{source: source, store: bundle, format: f}
	decoder := encoder
	encoder.encoder()
	decoder.decoder()
	if err := source.Err(); err != nil {
		return err
	}
	return bundle.finish(contents{source.Layers, source.Heads(), encoder.Bytes(), decoder.Bytes(), vocabulary.Pack()})
}
