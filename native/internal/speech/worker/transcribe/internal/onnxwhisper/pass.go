//go:build speech

package onnxwhisper

import (
	"context"
	"slices"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/onnx"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/transcribe"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/transcribe/internal/checkpoint"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/transcribe/internal/layers"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/transcribe/internal/token"
)

const samplesPerPosition = 2 * layers.HopSize

// A pass is the working memory for recognising one clip.
type pass struct {
	*Engine
	samples, logits []float32
	// audio and cache hold each layer's keys and values, for the clip and for
	// the text so far. The tensors of audio are views of audioMemory.
	audio, cache []onnx.Tensor
	audioMemory  []float32
	// alignment holds the latest alignmentOutput, over the window's positions.
	alignment []float32
	positions int
	// length counts the tokens in cache.
	length int32
}

func newPass(e *Engine) *pass {
	width := e.heads * checkpoint.HeadWidth
	p := &pass{
		Engine:      e,
		samples:     make([]float32, checkpoint.AudioPositions*samplesPerPosition),
		logits:      make([]float32, token.Count),
		alignment:   make([]float32, len(alignmentHeads[e.layers])*checkpoint.AudioPositions),
		audioMemory: make([]float32, 2*e.layers*checkpoint.AudioPositions*width),
	}
	for range 2 * e.layers {
		p.cache = append(p.cache, onnx.NewTensor(make([]float32, checkpoint.TextPositions*width), 1, e.heads, checkpoint.TextPositions, checkpoint.HeadWidth))
	}
	return p
}

// window returns how many of the encoder's 20 ms positions to use. Time grows
// faster than their number, and a second of silence is all the padding it needs.
func window(clip transcribe.Clip) int {
	const padding = 50
	if clip.Thorough {
		return checkpoint.AudioPositions
	}
	return min(len(clip.Samples)/samplesPerPosition+padding, checkpoint.AudioPositions)
}

func count(first int32, n int) []int32 {
	numbers := make([]int32, n)
	for i := range numbers {
		numbers[i] = first + int32(i)
	}
	return numbers
}

// encode runs the encoder on the clip.
func (p *pass) encode(ctx context.Context, clip transcribe.Clip) error {
	n := window(clip)
	samples := p.samples[:n*samplesPerPosition]
	clear(samples[copy(samples, clip.Samples):])
	p.audio, p.positions, p.length = p.audio[:0], n, 0
	for layer := range p.layers {
		size := p.heads * checkpoint.HeadWidth * n
		p.audio = append(p.audio,
			onnx.NewTensor(p.audioMemory[2*layer*size:], p.heads, checkpoint.HeadWidth, n),
			onnx.NewTensor(p.audioMemory[(2*layer+1)*size:], p.heads, n, checkpoint.HeadWidth))
	}
	return p.encoder.Run(ctx, []onnx.Tensor{onnx.NewTensor(samples, 1, 1, len(samples)), onnx.NewTensor(count(0, n), n)}, p.audio)
}

// feed adds tokens to the text, and leaves the next one's logits in p.logits.
func (p *pass) feed(ctx context.Context, tokens ...token.ID) error {
	positions := count(p.length, len(tokens))
	p.length += int32(len(tokens))
	inputs := slices.Concat([]onnx.Tensor{
		onnx.NewTensor(tokens, 1, len(tokens)), onnx.NewTensor(positions, len(tokens)),
		onnx.NewTensor([]int32{p.length - 1}, 1), onnx.NewTensor([]int32{p.length}, 1),
	}, p.cache, p.audio)
	outputs := []onnx.Tensor{onnx.NewTensor(p.logits, 1, 1, len(p.logits)), onnx.NewTensor(p.alignment, len(alignmentHeads[p.layers]), 1, p.positions)}
	return p.decoder.Run(ctx, inputs, append(outputs, p.cache...))
}
