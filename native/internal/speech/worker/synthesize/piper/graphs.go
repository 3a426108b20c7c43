//go:build speech

package piper

import (
	"fmt"
	"math"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/onnx/graph"
)

// The sizes that the voices on offer share.
const (
	channels = 192
	heads    = 2
	headSize = channels / heads
	// Attention knows how far away a phoneme is, up to reach places either way.
	reach = 4
	band  = 2*reach + 1
)

// encoder reads phonemes. For each it gives the mean and the log deviation of
// its sound, and what the duration flows need to know of it. It also passes on
// the shift and scale that follow those flows.
func (b *builder) encoder() {
	ids := b.Input("ids", graph.Int64, 1, graph.Any)
	b.Input("neighbours", graph.Int64, heads, graph.Any, band)
	b.Input("present", graph.Float32, graph.Any, band)

	embeddings := b.Weights[b.Operators["/enc_p/emb/Gather"].Inputs[0]]
	x := b.transpose(b.op("Mul", b.op("Gather", b.tensor(embeddings), ids), b.Floats(float32(math.Sqrt(channels)))))
	for i, attention := range b.series("/enc_p/encoder/attn_layers.%d", "/conv_q") {
		layer := func(name string) string { return fmt.Sprintf("/enc_p/encoder/%s.%d", name, i) }
		x = b.layerNorm(layer("norm_layers_1"), b.op("Add", x, b.selfAttention(attention, x)))
		wide := b.op("Relu", b.conv(layer("ffn_layers")+"/conv_1", x))
		x = b.layerNorm(layer("norm_layers_2"), b.op("Add", x, b.conv(layer("ffn_layers")+"/conv_2", wide)))
	}
	b.output("prior", b.conv("/enc_p/proj", x))
	b.output("shift", b.tensor(b.parameter("/dp/flows.0", "m")))
	b.output("scale", b.op("Exp", b.tensor(b.Weights[b.Operators["/dp/flows.0/Exp"].Inputs[0]])))
	b.output("condition", b.conv("/dp/proj", b.separable("/dp/convs", b.conv("/dp/pre", x))))
}

// selfAttention uses relative positions. Those touch only a band
// around the diagonal, which the inputs "neighbours" and "present" describe.
func (b *builder) selfAttention(layer string, x graph.Value) graph.Value {
	byHead := func(name string) graph.Value {
		return b.op("Reshape", b.conv(layer+name, x), b.Ints(heads, headSize, -1))
	}
	queries := b.op("Mul", b.transpose(byHead("/conv_q")), b.Floats(float32(1/math.Sqrt(headSize))))
	nearScores := b.op("MatMul", queries, b.transpose(b.tensor(b.parameter(layer, "emb_rel_k"))))
	scores := b.Op("ScatterElements", graph.Attributes{"axis": 2, "reduction": "add"},
		b.op("MatMul", queries, byHead("/conv_k")), "neighbours", b.op("Mul", nearScores, "present"))
	weights := b.op("Softmax", scores)
	nearWeights := b.op("Mul", b.Op("GatherElements", graph.Attributes{"axis": 2}, weights, "neighbours"), "present")
	mixed := b.op("Add",
		b.op("MatMul", weights, b.transpose(byHead("/conv_v"))),
		b.op("MatMul", nearWeights, b.tensor(b.parameter(layer, "emb_rel_v"))))
	return b.conv(layer+"/conv_o", b.op("Reshape", b.transpose(mixed), b.Ints(1, channels, -1)))
}

// separable is a stack of depthwise separable convolutions.
func (b *builder) separable(stack string, x graph.Value) graph.Value {
	for i, depthwise := range b.series(stack+"/convs_sep.%d", "") {
		layer := func(name string) string { return fmt.Sprintf("%s/%s.%d", stack, name, i) }
		y := b.op("Gelu", b.layerNorm(layer("norms_1"), b.conv(depthwise, x)))
		x = b.op("Add", x, b.op("Gelu", b.layerNorm(layer("norms_2"), b.conv(layer("convs_1x1"), y))))
	}
	return x
}

// durationFlow gives each phoneme's [spline], from one row of duration noise.
func (b *builder) durationFlow(flow string) {
	row := b.Input("row", graph.Float32, 1, 1, graph.Any)
	condition := b.Input("condition", graph.Float32, 1, channels, graph.Any)
	x := b.separable(flow+"/convs", b.op("Add", b.conv(flow+"/pre", row), condition))
	b.output("splines", b.transpose(b.conv(flow+"/proj", x)))
}

// flow turns frames drawn from the prior into the vocoder's input.
func (b *builder) flow() {
	x := b.Input("frames", graph.Float32, 1, channels, graph.Any)
	for _, flow := range []string{"/flow/flows.6", "/flow/flows.4", "/flow/flows.2", "/flow/flows.0"} {
		reversed := b.op("Slice", x, b.Ints(-1), b.Ints(math.MinInt64), b.Ints(1), b.Ints(-1))
		kept, shifted := b.splitChannels(flow, reversed)
		shift := b.conv(flow+"/post", b.waveNet(flow+"/enc", b.conv(flow+"/pre", kept)))
		x = b.Op("Concat", graph.Attributes{"axis": 1}, kept, b.op("Sub", shifted, shift))
	}
	b.output("latent", x)
}

// waveNet is a stack of gated convolutions, whose skip connections it sums.
func (b *builder) waveNet(stack string, x graph.Value) graph.Value {
	var skips []graph.Value
	layers := b.series(stack+"/in_layers.%d", "")
	for i, layer := range layers {
		signal, gate := b.splitChannels(layer, b.conv(layer, x))
		mixer := fmt.Sprintf("%s/res_skip_layers.%d", stack, i)
		skip := b.conv(mixer, b.op("Mul", b.op("Tanh", signal), b.op("Sigmoid", gate)))
		if i < len(layers)-1 {
			var residual graph.Value
			residual, skip = b.splitChannels(mixer, skip)
			x = b.op("Add", x, residual)
		}
		skips = append(skips, skip)
	}
	return b.op("Sum", skips...)
}

// The vocoder's activations, and how many blocks it averages at each stage.
const (
	slope, lastSlope = 0.1, 0.01
	blocksPerStage   = 3
)

// vocoder is HiFi-GAN, which turns frames into samples. Each stage upsamples, then refines.
func (b *builder) vocoder() {
	x := b.imageConv("/dec/conv_pre", "Conv", b.Input("latent", graph.Float32, 1, channels, 1, graph.Any))
	for stage := 0; ; stage++ {
		upsampler := fmt.Sprintf("/dec/ups.%d", stage)
		kernel, found := b.Weights[fmt.Sprintf("dec.ups.%d.weight", stage)]
		if !found {
			b.output("audio", b.op("Tanh", b.imageConv("/dec/conv_post", "Conv", b.leakyReLU(x, lastSlope))))
			return
		}
		width := kernel.Shape[1]
		x = b.scale(b.imageConv(upsampler, "ConvTranspose", b.leakyReLU(x, slope)), width, 1)
		active := b.leakyReLU(b.scale(x, width, 1), slope)
		blocks := make([]graph.Value, blocksPerStage)
		for i := range blocks {
			blocks[i] = b.residual(fmt.Sprintf("/dec/resblocks.%d", stage*blocksPerStage+i), x, active, width)
		}
		x = b.scale(b.op("Sum", blocks...), width, 1.0/blocksPerStage)
	}
}

// residual is a block of steps that each add to x. active is x after the first
// activation. A step is one convolution in a medium voice, and two in a high one.
func (b *builder) residual(block string, x, active graph.Value, width int) graph.Value {
	steps := append(b.series(block+"/convs.%d", ""), b.series(block+"/convs1.%d", "")...)
	for i, step := range steps {
		if i > 0 {
			active = b.leakyReLU(b.scale(x, width, 1), slope)
		}
		y := b.imageConv(step, "Conv", active)
		if second := fmt.Sprintf("%s/convs2.%d", block, i); b.has(second) {
			y = b.imageConv(second, "Conv", b.leakyReLU(y, slope))
		}
		x = b.op("Add", y, x)
	}
	return x
}
