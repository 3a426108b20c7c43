package onnxwhisper

import (
	"fmt"
	"math"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/onnx/graph"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/transcribe/internal/checkpoint"
)

// The encoder takes samples, and the place in Whisper's 30-second window of
// each 20 ms of them.
const samplesInput, positionsInput = "samples", "positions"

// perLayer names the keys and the values of each layer, in that order.
func perLayer(kind string, count int) []string {
	var names []string
	for layer := range count {
		names = append(names, fmt.Sprint(kind, ".keys.", layer), fmt.Sprint(kind, ".values.", layer))
	}
	return names
}

// encoder builds the graph from samples to the keys and values through which
// each layer of the decoder attends to the audio.
func (b *builder) encoder() {
	x := b.logMel(b.Input(samplesInput, graph.Float32, 1, 1, graph.Any))
	x = b.convolve(b.convolve(x, "encoder.conv1", 1), "encoder.conv2", 2)
	positions := b.Input(positionsInput, graph.Int32, graph.Any)
	x = b.Add(b.Transpose(x, 0, 2, 1), b.embed(b.source.Tensor("encoder.embed_positions.weight"), positions))
	for i := range b.source.Layers {
		layer := fmt.Sprintf("encoder.layers.%d.", i)
		normal, attention := b.norm(x, layer+"self_attn_layer_norm"), layer+"self_attn."
		attended := b.Op(graph.Microsoft+"MultiHeadAttention", graph.Attributes{"num_heads": b.source.Heads()},
			b.linear(normal, attention+"q_proj"), b.linear(normal, attention+"k_proj"), b.linear(normal, attention+"v_proj"))
		x = b.feedForward(b.Add(x, b.linear(attended, attention+"out_proj")), layer)
	}
	x = b.norm(x, "encoder.layer_norm")

	outputs := perLayer("audio", b.source.Layers)
	for i := range b.source.Layers {
		attention := fmt.Sprintf("decoder.layers.%d.encoder_attn.", i)
		b.outputHeads(outputs[2*i], b.linear(x, attention+"k_proj"), 1, 2, 0)
		b.outputHeads(outputs[2*i+1], b.linear(x, attention+"v_proj"), 1, 0, 2)
	}
}

// outputHeads lays x out so that the decoder can multiply by it as it is.
func (b *builder) outputHeads(name string, x graph.Value, order ...int) {
	b.Node("Transpose", graph.Attributes{"perm": order}, []graph.Value{b.splitHeads(x)}, name)
	b.Output(name, graph.Float32)
}

func (b *builder) splitHeads(x graph.Value) graph.Value {
	return b.Reshape(x, -1, int64(b.source.Heads()), checkpoint.HeadWidth)
}

func (b *builder) convolve(x graph.Value, name string, stride int) graph.Value {
	settings := graph.Attributes{"pads": []int{1, 1}, "strides": []int{stride}}
	return b.gelu(b.Op("Conv", settings, x, b.parameter(name+".weight"), b.parameter(name+".bias")))
}

// logMel is Whisper's spectrogram.
func (b *builder) logMel(samples graph.Value) graph.Value {
	mel := b.MelPower(samples, checkpoint.Spectrogram)
	// Whisper hears 80 dB below the loudest point, and maps 40 dB to 1.
	floor := b.Op("Max", nil, b.Op("Mul", nil, b.Op("ReduceMax", nil, mel), b.Floats(1e-8)), b.Floats(1e-10))
	logarithm := b.Op("Log", nil, b.Op("Max", nil, mel, floor))
	return b.Add(b.Op("Mul", nil, logarithm, b.Floats(1/(4*math.Ln10))), b.Floats(1))
}
