// Package parakeet runs NVIDIA's Parakeet TDT on ONNX Runtime: a FastConformer
// encoder, and a transducer that predicts each token and its duration. The graphs
// are built as the model loads, around the weights in a packed file.
package parakeet

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/weights"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/onnx/graph"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/transcribe/internal/layers"
)

// The model's dimensions.
const (
	layerCount, width, heads = 24, 1024, 8
	headWidth                = width / heads
	// The prediction network has lstmLayers layers, and shares its width with the joint network.
	lstmLayers, jointWidth = 2, 640
	// The joint network scores the tokens, then the blank, then durations of 0 to 4 frames.
	blank, durations = 8192, 5
	// frameSize is the number of samples in one of the encoder's frames: 80 ms.
	frameSize = 8 * layers.HopSize
)

// A source is an open packed file. Like a [bufio.Scanner] it keeps its first error.
type source struct {
	file    *os.File
	format  weights.Format
	entries map[string]weights.PackedEntry
	err     error
}

func (s *source) entry(name string) weights.PackedEntry {
	e, ok := s.entries[name]
	if !ok {
		s.err = cmp.Or(s.err, fmt.Errorf("%w: %s is missing", weights.ErrFormat, name))
		e.Shape = []int{0, 0}
	}
	return e
}

// read returns a tensor's values, which are zeros after an error.
func (s *source) read(e weights.Entry, size int) []float32 {
	t, err := e.Read(s.file)
	if err != nil || len(t.Data) != size {
		s.err = cmp.Or(s.err, err, weights.ErrFormat)
		return make([]float32, size)
	}
	return t.Data
}

// A builder adds Parakeet's layers to a graph, each by its name in the weights.
type builder struct {
	layers.Builder
	*source
}

func (b *builder) region(e weights.Entry) graph.Region {
	return graph.Region{File: filepath.Base(b.file.Name()), Offset: e.Offset, Length: e.Length}
}

// floats refers to a tensor in the file, in its own shape unless given another.
func (b *builder) floats(e weights.Entry, shape ...int) graph.Value {
	if shape == nil {
		shape = e.Shape
	}
	return b.External(graph.Float32, b.region(e), shape...)
}

func (b *builder) parameter(name string, shape ...int) graph.Value {
	return b.floats(b.entry(name).Entry, shape...)
}

// product multiplies x by the named matrix and by a factor, and adds bias unless that is empty.
func (b *builder) product(x graph.Value, name string, factor float32, bias graph.Value) graph.Value {
	e := b.entry(name)
	scales := b.read(e.Scales, e.Shape[0])
	for i := range scales {
		scales[i] *= factor
	}
	return b.Linear(x, layers.Matrix{Format: b.format, Data: b.region(e.Entry), Inputs: e.Shape[1], Outputs: e.Shape[0], Scales: b.Floats(scales...)}, bias)
}

// linear applies the named layer, with its bias if it has one.
func (b *builder) linear(x graph.Value, name string) graph.Value {
	var bias graph.Value
	if e, ok := b.entries[name+".bias"]; ok {
		bias = b.floats(e.Entry)
	}
	return b.product(x, name+".weight", 1, bias)
}

func (b *builder) norm(x graph.Value, name string) graph.Value {
	return b.LayerNorm(x, width, b.parameter(name+".weight"), b.parameter(name+".bias"))
}

// silu is x·sigmoid(x).
func (b *builder) silu(x graph.Value) graph.Value {
	return b.Op(graph.Microsoft+"QuickGelu", graph.Attributes{"alpha": float32(1)}, x)
}

func (b *builder) sigmoid(x graph.Value) graph.Value { return b.Op("Sigmoid", nil, x) }

// split cuts x's last dimension into equal parts.
func (b *builder) split(x graph.Value, count int) []graph.Value {
	parts := make([]graph.Value, count)
	for i := range parts {
		parts[i] = fmt.Sprint(x, ".", i)
	}
	b.Node("Split", graph.Attributes{"axis": -1, "num_outputs": count}, []graph.Value{x}, parts...)
	return parts
}
