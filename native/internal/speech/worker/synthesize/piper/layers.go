//go:build speech

package piper

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/onnx/graph"
)

// A builder writes a graph over an export's weights. A layer is named by its
// place in the export, such as /dec/conv_pre. Signals are [1, channels, time].
type builder struct {
	graph.Graph
	*graph.Index
}

func (b *builder) op(operator string, inputs ...graph.Value) graph.Value {
	return b.Op(operator, nil, inputs...)
}

func (b *builder) output(name string, value graph.Value) {
	b.Node("Identity", nil, []graph.Value{value}, name)
	b.Output(name, graph.Float32)
}

// has reports whether there is a convolution at layer.
func (b *builder) has(layer string) bool { return b.Operators[layer+"/Conv"].Inputs != nil }

// series returns the layers that match a format with one %d, from 0 on, for as
// long as each has a convolution at the place within it.
func (b *builder) series(format, within string) []string {
	var layers []string
	for i := 0; b.has(fmt.Sprintf(format, i) + within); i++ {
		layers = append(layers, fmt.Sprintf(format, i))
	}
	return layers
}

func (b *builder) tensor(w graph.Weight) graph.Value {
	return b.External(graph.Float32, w.Region, w.Shape...)
}

// parameter returns a weight that has kept its name from training.
func (b *builder) parameter(layer, name string) graph.Weight {
	return b.Weights[strings.ReplaceAll(layer[1:], "/", ".")+"."+name]
}

// conv is a convolution that keeps the length of x.
func (b *builder) conv(layer string, x graph.Value) graph.Value {
	original := b.Operators[layer+"/Conv"]
	kernel := b.Weights[original.Inputs[1]]
	dilation := original.Attributes["dilations"][0]
	pad := dilation * (kernel.Shape[2] - 1) / 2
	return b.Op("Conv", graph.Attributes{"dilations": []int{dilation}, "pads": []int{pad, pad}, "group": original.Attributes["group"][0]},
		x, b.tensor(kernel), b.tensor(b.Weights[original.Inputs[2]]))
}

// imageConv is a Conv or ConvTranspose over [1, channels, 1, time]. The runtime
// has faster kernels for images than for signals, in a layout of its own.
func (b *builder) imageConv(layer, kind string, x graph.Value) graph.Value {
	original := b.Operators[layer+"/"+kind]
	kernel, settings := b.Weights[original.Inputs[1]], original.Attributes
	kernel.Shape = slices.Insert(slices.Clone(kernel.Shape), 2, 1)
	inputs := []graph.Value{x, b.tensor(kernel)}
	for _, bias := range original.Inputs[2:] {
		inputs = append(inputs, b.tensor(b.Weights[bias]))
	}
	return b.Op(kind, graph.Attributes{
		"dilations": []int{1, settings["dilations"][0]},
		"strides":   []int{1, settings["strides"][0]},
		"pads":      []int{0, settings["pads"][0], 0, settings["pads"][1]},
	}, inputs...)
}

// scale multiplies an image by way of a convolution. That keeps the image in
// the runtime's layout, and lets an activation after it be fused and stay
// there too; otherwise a third of the time goes on changing layouts.
func (b *builder) scale(x graph.Value, channels int, factor float32) graph.Value {
	factors, _ := binary.Append(nil, binary.LittleEndian, slices.Repeat([]float32{factor}, channels))
	return b.Op("Conv", graph.Attributes{"group": channels, "pads": []int{0, 0, 0, 0}}, x, b.Constant(graph.Float32, factors, channels, 1, 1, 1))
}

func (b *builder) leakyReLU(x graph.Value, slope float32) graph.Value {
	return b.Op("LeakyRelu", graph.Attributes{"alpha": slope}, x)
}

// transpose swaps the last two of three axes.
func (b *builder) transpose(x graph.Value) graph.Value {
	return b.Op("Transpose", graph.Attributes{"perm": []int{0, 2, 1}}, x)
}

// layerNorm normalises across channels.
func (b *builder) layerNorm(layer string, x graph.Value) graph.Value {
	return b.transpose(b.op("LayerNormalization", b.transpose(x), b.tensor(b.parameter(layer, "gamma")), b.tensor(b.parameter(layer, "beta"))))
}

// splitChannels splits the channels of x, which is the output of the named layer.
func (b *builder) splitChannels(layer string, x graph.Value) (first, second graph.Value) {
	first, second = layer+".first", layer+".second"
	b.Node("Split", graph.Attributes{"axis": 1, "num_outputs": 2}, []graph.Value{x}, first, second)
	return first, second
}
