package onnxwhisper

import (
	"strings"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/onnx/graph"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/transcribe/internal/checkpoint"
)

// A builder adds Whisper's layers to a graph, each by its name in the checkpoint.
type builder struct {
	graph.Graph
	source *checkpoint.Checkpoint
	store  *bundleWriter
	format Format
}

func (b *builder) floats(t checkpoint.Tensor) graph.Value {
	return b.External(graph.Float32, b.store.add(t.Float32s()), t.Shape...)
}

func (b *builder) weights(name string) graph.Value { return b.floats(b.source.Tensor(name)) }

// embed looks up rows of a table. Only the pages that hold those rows are ever read.
func (b *builder) embed(table checkpoint.Tensor, rows graph.Value) graph.Value {
	halves := b.External(graph.Float16, b.store.add(table.Float16s()), table.Shape...)
	return b.Op("Cast", graph.Attributes{"to": int(graph.Float32)}, b.Op("Gather", nil, halves, rows))
}

// norm is layer normalisation. The runtime's own operator for that is not
// vectorised, and would take a tenth of the encoder's time.
func (b *builder) norm(x graph.Value, name string) graph.Value {
	width := int64(b.source.Width)
	x = b.reshape(b.Op("InstanceNormalization", nil, b.reshape(x, -1, 1, width), b.Floats(1), b.Floats(0)), 1, -1, width)
	return b.add(b.Op("Mul", nil, x, b.weights(name+".weight")), b.weights(name+".bias"))
}

// linear applies the named layers to x in one product, and gives their results side by side.
func (b *builder) linear(x graph.Value, names ...string) graph.Value {
	var rows, biases []float32
	var width int
	for _, name := range names {
		weight := b.source.Tensor(name + ".weight")
		if weight.Data == nil {
			return x // The checkpoint keeps the error.
		}
		rows, width = append(rows, weight.Data...), weight.Shape[1]
		if strings.HasSuffix(name, "k_proj") { // Keys have no bias.
			biases = append(biases, make([]float32, weight.Shape[0])...)
		} else {
			biases = append(biases, b.source.Tensor(name+".bias").Data...)
		}
	}
	return b.product(x, rows, width, b.floats(checkpoint.Tensor{Shape: []int{len(biases)}, Data: biases}))
}

// product multiplies x by the transpose of a matrix, in 8-bit integers. Each
// row has its own scale, and the runtime finds x's as it goes.
func (b *builder) product(x graph.Value, matrix []float32, width int, bias graph.Value) graph.Value {
	height := len(matrix) / width
	element, zero := graph.Int8, byte(0)
	if b.format == Unsigned {
		element, zero = graph.Uint8, 128
	}
	// Rows are transposed a band at a time, to stay in the processor's cache.
	const band = 64
	transposed, scales, quantized := make([]byte, len(matrix)), make([]float32, height), make([]byte, band*width)
	for top := 0; top < height; top += band {
		rows := min(band, height-top)
		for row := range rows {
			scales[top+row] = checkpoint.Quantize(quantized[row*width:], matrix[(top+row)*width:][:width])
		}
		for column := range width {
			for row := range rows {
				transposed[column*height+top+row] = quantized[row*width+column] + zero
			}
		}
	}
	return b.Op(graph.Microsoft+"DynamicQuantizeMatMul", nil, x,
		b.External(element, b.store.add(transposed), width, height),
		b.floats(checkpoint.Tensor{Shape: []int{height}, Data: scales}),
		b.Constant(element, []byte{zero}), bias)
}

func (b *builder) gelu(x graph.Value) graph.Value { return b.Op(graph.Microsoft+"Gelu", nil, x) }

func (b *builder) add(x, y graph.Value) graph.Value { return b.Op("Add", nil, x, y) }

func (b *builder) reshape(x graph.Value, shape ...int64) graph.Value {
	return b.Op("Reshape", nil, x, b.Ints(shape...))
}

func (b *builder) transpose(x graph.Value, order ...int) graph.Value {
	return b.Op("Transpose", graph.Attributes{"perm": order}, x)
}

// feedForward is the second half of a layer, in encoder and decoder alike.
func (b *builder) feedForward(x graph.Value, layer string) graph.Value {
	hidden := b.gelu(b.linear(b.norm(x, layer+"final_layer_norm"), layer+"fc1"))
	return b.add(x, b.linear(hidden, layer+"fc2"))
}
