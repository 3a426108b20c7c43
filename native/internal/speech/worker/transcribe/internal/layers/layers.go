// Package layers adds the layers that Whisper and Parakeet have in common to an ONNX graph.
package layers

import (
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/weights"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/onnx/graph"
)

// A Builder is a graph under construction. The zero Builder is empty.
type Builder struct{ graph.Graph }

// Tensor adds weights that are stored in the graph itself.
func (b *Builder) Tensor(t weights.Tensor) graph.Value {
	return b.Constant(graph.Float32, t.Float32s(), t.Shape...)
}

// A Matrix is the result of [weights.Format.QuantizeMatrix], in a file.
type Matrix struct {
	Format          weights.Format
	Data            graph.Region
	Inputs, Outputs int
	Scales          graph.Value
}

// Linear multiplies x by a matrix in 8-bit integers, and adds bias unless that
// is empty. The runtime finds x's scale as it goes.
func (b *Builder) Linear(x graph.Value, m Matrix, bias graph.Value) graph.Value {
	element := graph.Int8
	if m.Format == weights.Unsigned {
		element = graph.Uint8
	}
	return b.Op(graph.Microsoft+"DynamicQuantizeMatMul", nil,
		x, b.External(element, m.Data, m.Inputs, m.Outputs), m.Scales, b.Constant(element, []byte{m.Format.ZeroPoint()}), bias)
}

// LayerNorm normalises x, of shape [1, n, width]. The runtime's own operator for
// that is not vectorised, and would take a tenth of an encoder's time.
func (b *Builder) LayerNorm(x graph.Value, width int, gain, bias graph.Value) graph.Value {
	x = b.Op("InstanceNormalization", nil, b.Reshape(x, -1, 1, int64(width)), b.Floats(1), b.Floats(0))
	return b.Add(b.Mul(b.Reshape(x, 1, -1, int64(width)), gain), bias)
}

// Add returns x + y.
func (b *Builder) Add(x, y graph.Value) graph.Value { return b.Op("Add", nil, x, y) }

// Mul returns the product of x and y, element by element.
func (b *Builder) Mul(x, y graph.Value) graph.Value { return b.Op("Mul", nil, x, y) }

// Reshape gives x a shape, in which -1 takes up the rest and 0 keeps a dimension as it is.
func (b *Builder) Reshape(x graph.Value, shape ...int64) graph.Value {
	return b.Op("Reshape", nil, x, b.Ints(shape...))
}

// Transpose puts x's dimensions in another order.
func (b *Builder) Transpose(x graph.Value, order ...int) graph.Value {
	return b.Op("Transpose", graph.Attributes{"perm": order}, x)
}

// Return makes x an output of the graph, under a name.
func (b *Builder) Return(name string, x graph.Value) {
	b.Node("Identity", nil, []graph.Value{x}, name)
	b.Output(name, graph.Float32)
}
