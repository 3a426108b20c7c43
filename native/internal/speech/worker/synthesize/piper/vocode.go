//go:build speech

package piper

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/onnx"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

const (
	// receptiveField is how many frames to each side can affect a frame's samples.
	receptiveField = 13
	// minPieceFrames keeps the work on overlaps below the work on the pieces themselves.
	minPieceFrames = 2 * receptiveField
)

// vocode turns [channels, frames] of latent into samples. The vocoder takes
// most of a voice's time, and ONNX Runtime cannot share its narrow convolutions
// among threads. So time is cut into a piece for each thread, with enough
// overlap that the samples are those of one run.
func (r *rebuilt) vocode(ctx context.Context, latent []float32, threads int) ([]float32, error) {
	length := len(latent) / channels
	pieces := make([][]float32, max(1, min(threads, length/minPieceFrames)))
	var running errgroup.Group
	for i := range pieces {
		running.Go(func() (err error) {
			defer fault.Recover(&err)
			pieces[i], err = r.vocodePiece(ctx, latent, i*length/len(pieces), (i+1)*length/len(pieces))
			return err
		})
	}
	if err := running.Wait(); err != nil {
		return nil, err
	}
	return slices.Concat(pieces...), nil
}

// vocodePiece returns the samples of the frames from start up to end.
func (r *rebuilt) vocodePiece(ctx context.Context, latent []float32, start, end int) ([]float32, error) {
	length := len(latent) / channels
	from, to := max(0, start-receptiveField), min(length, end+receptiveField)
	input := make([]float32, 0, channels*(to-from))
	for row := range slices.Chunk(latent, length) {
		input = append(input, row[from:to]...)
	}
	output := make([]onnx.Tensor, 1)
	if err := r.vocoder.Run(ctx, []onnx.Tensor{onnx.NewTensor(input, 1, channels, 1, to-from)}, output); err != nil {
		return nil, err
	}
	samples := onnx.Data[float32](output[0])
	hop := len(samples) / (to - from)
	return samples[(start-from)*hop : (end-from)*hop], nil
}
