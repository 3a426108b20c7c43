package parakeet

import (
	"fmt"
	"math"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/weights"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/onnx/graph"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/transcribe/internal/layers"
)

// The names by which the graphs take and give their main tensor.
const input, output = "input", "output"

// frontEnd builds the graph from samples to the first layer's input: a normalised
// log-mel spectrogram, subsampled to a frame every 80 ms.
func (b *builder) frontEnd() {
	preEmphasis := b.Tensor(weights.Tensor{Shape: []int{1, 1, 2}, Data: []float32{-0.97, 1}})
	x := b.Op("Conv", graph.Attributes{"pads": []int{1, 0}}, b.Input(input, graph.Float32, 1, 1, graph.Any), preEmphasis)
	x = b.MelPower(x, layers.Spectrogram{Mels: 128, FFTSize: 512, HannPeriod: layers.WindowSize - 1})
	x = b.standardize(b.Op("Log", nil, b.Add(x, b.Floats(0x1p-24))))

	const channels, prefix = 256, "encoder.subsampling."
	convolve := func(x graph.Value, layer int, settings graph.Attributes) graph.Value {
		name := fmt.Sprint(prefix, "layers.", layer)
		return b.Op("Conv", settings, x, b.parameter(name+".weight"), b.parameter(name+".bias"))
	}
	halving := func(groups int) graph.Attributes {
		return graph.Attributes{"pads": []int{1, 1, 1, 1}, "strides": []int{2, 2}, "group": groups}
	}
	x = b.Op("Relu", nil, convolve(b.Reshape(b.Transpose(x, 0, 2, 1), 1, 1, -1, 128), 0, halving(1)))
	for _, depthwise := range []int{2, 5} {
		x = b.Op("Relu", nil, convolve(convolve(x, depthwise, halving(channels)), depthwise+1, nil))
	}
	b.Return(output, b.linear(b.Reshape(b.Transpose(x, 0, 2, 1, 3), 1, 0, -1), prefix+"linear"))
}

// standardize takes out each band's mean and sample deviation over time.
func (b *builder) standardize(x graph.Value) graph.Value {
	time := b.Ints(2)
	x = b.Op("Sub", nil, x, b.Op("ReduceMean", nil, x, time))
	count := b.Op("Cast", graph.Attributes{"to": int(graph.Float32)}, b.Op("Shape", graph.Attributes{"start": 2}, x))
	variance := b.Op("Div", nil, b.Op("ReduceSumSquare", nil, x, time), b.Add(count, b.Floats(-1)))
	return b.Op("Div", nil, x, b.Add(b.Op("Sqrt", nil, variance), b.Floats(1e-5)))
}

func layerName(i int) string { return fmt.Sprintf("encoder.layers.%d.", i) }

// positionNames names the projected relative positions of some layers.
func positionNames(from, to int) (names []string) {
	for i := from; i < to; i++ {
		names = append(names, layerName(i)+"positions")
	}
	return names
}

// positions builds the graph that projects [sinusoids] for each layer's attention.
// They do not depend on the audio, so it runs only once.
func (b *builder) positions() {
	x := b.Input(input, graph.Float32, graph.Any, width)
	for i, name := range positionNames(0, layerCount) {
		b.Return(name, b.product(x, layerName(i)+"self_attn.relative_k_proj.weight", float32(1/math.Sqrt(headWidth)), ""))
	}
}

// sinusoids encodes the distances from frames down to 1-frames, a row for each.
func sinusoids(frames int) []float32 {
	table := make([]float32, 2*frames*width)
	for column := 0; column < width; column += 2 {
		frequency := math.Pow(10000, -float64(column)/width)
		for row := range 2 * frames {
			sin, cos := math.Sincos(float64(frames-row) * frequency)
			table[row*width+column], table[row*width+column+1] = float32(sin), float32(cos)
		}
	}
	return table
}

// conformer builds the graph of some of the encoder's layers. After the last
// layer comes the projection for the joint network.
func (b *builder) conformer(from, to int) {
	x := b.Input(input, graph.Float32, 1, graph.Any, width)
	frames := b.Op("Shape", graph.Attributes{"start": 1, "end": 2}, x)
	for i, positions := range positionNames(from, to) {
		layer := layerName(from + i)
		x = b.Add(x, b.halfFeedForward(b.norm(x, layer+"norm_feed_forward1"), layer+"feed_forward1."))
		x = b.Add(x, b.attention(b.norm(x, layer+"norm_self_att"), b.Input(positions, graph.Float32, graph.Any, heads, headWidth), frames, layer+"self_attn."))
		x = b.Add(x, b.convolution(b.norm(x, layer+"norm_conv"), layer+"conv."))
		x = b.Add(x, b.halfFeedForward(b.norm(x, layer+"norm_feed_forward2"), layer+"feed_forward2."))
		x = b.norm(x, layer+"norm_out")
	}
	if to == layerCount {
		x = b.linear(x, "encoder_projector")
	}
	b.Return(output, x)
}

func (b *builder) halfFeedForward(x graph.Value, name string) graph.Value {
	return b.product(b.silu(b.linear(x, name+"linear1")), name+"linear2.weight", 0.5, "")
}

// attention is Transformer-XL's: a pair of frames is scored by their contents and by their distance.
func (b *builder) attention(x, positions, frames graph.Value, name string) graph.Value {
	queries := b.linear(x, name+"q_proj")
	byDistance := b.Op(graph.Microsoft+"FusedMatMul", graph.Attributes{"transBatchA": 1, "transBatchB": 1, "transB": 1},
		b.Reshape(b.Add(queries, b.parameter(name+"bias_v", width)), -1, heads, headWidth), positions)
	attended := b.Op(graph.Microsoft+"MultiHeadAttention", graph.Attributes{"num_heads": heads},
		b.Add(queries, b.parameter(name+"bias_u", width)), b.linear(x, name+"k_proj"), b.linear(x, name+"v_proj"),
		"", "", b.relativeShift(byDistance, frames))
	return b.linear(attended, name+"o_proj")
}

// relativeShift turns scores by distance, of shape [heads, n, 2n], into scores by
// frame, of shape [1, heads, n, n]. Reading the rows as one element shorter than
// they are moves each row one place further than the row before.
func (b *builder) relativeShift(scores, frames graph.Value) graph.Value {
	flat := b.Op("Slice", nil, b.Reshape(scores, heads, -1), frames, b.Ints(math.MaxInt64), b.Ints(1))
	rows := b.Op("Reshape", nil, flat, b.Op("Concat", graph.Attributes{"axis": 0}, b.Ints(1, heads), frames, b.Ints(-1)))
	return b.Op("Slice", nil, rows, b.Ints(0), frames, b.Ints(3))
}

func (b *builder) convolution(x graph.Value, name string) graph.Value {
	const taps = 9
	vector := func(part string) []float32 { return b.read(b.entry(name+"norm."+part).Entry, width) }
	gain, bias, mean, variance := vector("weight"), vector("bias"), vector("running_mean"), vector("running_var")
	// The batch normalisation that follows the depthwise convolution is folded into it.
	kernel := weights.Tensor{Shape: []int{width, 1, taps}, Data: b.read(b.entry(name+"depthwise_conv.weight").Entry, width*taps)}
	for channel := range width {
		scale := gain[channel] / float32(math.Sqrt(float64(variance[channel])+1e-5))
		bias[channel] -= mean[channel] * scale
		for tap := range taps {
			kernel.Data[channel*taps+tap] *= scale
		}
	}
	gated := b.split(b.linear(x, name+"pointwise_conv1"), 2)
	x = b.Transpose(b.Mul(gated[0], b.sigmoid(gated[1])), 0, 2, 1)
	x = b.Op("Conv", graph.Attributes{"group": width, "pads": []int{taps / 2, taps / 2}}, x, b.Tensor(kernel), b.Floats(bias...))
	return b.linear(b.silu(b.Transpose(x, 0, 2, 1)), name+"pointwise_conv2")
}
