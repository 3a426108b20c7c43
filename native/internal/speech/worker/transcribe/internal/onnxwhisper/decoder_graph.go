package onnxwhisper

import (
	"fmt"
	"math"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/onnx/graph"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/transcribe/internal/checkpoint"
)

// The decoder takes new tokens with their positions, the last of those
// positions, and the length of the text so far.
const tokensInput, lastInput, lengthInput, logitsOutput = "tokens", "last", "length", "logits"

// alignmentOutput is where each of [alignmentHeads] attends for the last token.
const alignmentOutput = "alignment"

// decoder builds the graph that takes some more tokens and gives the logits of
// the next. Each layer's cache is both an input and an output: given the same
// memory for both, the runtime appends to it in place.
func (b *builder) decoder() {
	layers, heads, width := b.source.Layers, b.source.Heads(), b.source.Width
	audio, past, present := perLayer("audio", layers), perLayer("past", layers), perLayer("present", layers)
	last, length := b.Input(lastInput, graph.Int32, 1), b.Input(lengthInput, graph.Int32, 1)
	embeddings := b.source.Tensor("decoder.embed_tokens.weight")
	x := b.Add(
		b.embed(embeddings, b.Input(tokensInput, graph.Int32, 1, graph.Any)),
		b.embed(b.source.Tensor("decoder.embed_positions.weight"), b.Input(positionsInput, graph.Int32, graph.Any)))
	var alignment []graph.Value
	for i := range layers {
		layer := fmt.Sprintf("decoder.layers.%d.", i)
		attention, attended := layer+"self_attn.", layer+"attended"
		b.Node(graph.Microsoft+"GroupQueryAttention", graph.Attributes{"num_heads": heads, "kv_num_heads": heads}, []graph.Value{
			b.linear(b.norm(x, layer+"self_attn_layer_norm"), attention+"q_proj", attention+"k_proj", attention+"v_proj"), "", "",
			b.Input(past[2*i], graph.Float32, 1, heads, graph.Any, checkpoint.HeadWidth),
			b.Input(past[2*i+1], graph.Float32, 1, heads, graph.Any, checkpoint.HeadWidth),
			last, length,
		}, attended, present[2*i], present[2*i+1])
		b.Output(present[2*i], graph.Float32)
		b.Output(present[2*i+1], graph.Float32)
		x = b.Add(x, b.linear(attended, attention+"out_proj"))
		var weights graph.Value
		x, weights = b.attendToAudio(x, layer, audio[2*i], audio[2*i+1])
		x = b.feedForward(x, layer)
		for _, head := range alignmentHeads[layers] {
			if head[0] == i {
				alignment = append(alignment, b.Op("Slice", nil, weights, b.Ints(int64(head[1]), -1), b.Ints(int64(head[1])+1, math.MaxInt64)))
			}
		}
	}
	x = b.norm(b.Op("Gather", graph.Attributes{"axis": 1}, x, b.Ints(-1)), "decoder.layer_norm")
	b.Return(logitsOutput, b.product(x, embeddings.Data, width, ""))
	b.Return(alignmentOutput, b.Op("Concat", graph.Attributes{"axis": 0}, alignment...))
}

// attendToAudio is cross-attention. Its weights have the shape [heads, tokens, positions].
func (b *builder) attendToAudio(x graph.Value, layer, keys, values string) (result, weights graph.Value) {
	heads, attention := b.source.Heads(), layer+"encoder_attn."
	queries := b.Transpose(b.splitHeads(b.linear(b.norm(x, layer+"encoder_attn_layer_norm"), attention+"q_proj")), 1, 0, 2)
	scores := b.Op("MatMul", nil,
		b.Op("Mul", nil, queries, b.Floats(float32(1/math.Sqrt(checkpoint.HeadWidth)))), b.Input(keys, graph.Float32, heads, checkpoint.HeadWidth, graph.Any))
	weights = b.Op("Softmax", nil, scores)
	attended := b.Op("MatMul", nil, weights, b.Input(values, graph.Float32, heads, graph.Any, checkpoint.HeadWidth))
	return b.Add(x, b.linear(b.Reshape(b.Transpose(attended, 1, 0, 2), 1, -1, int64(b.source.Width)), attention+"out_proj")), weights
}
