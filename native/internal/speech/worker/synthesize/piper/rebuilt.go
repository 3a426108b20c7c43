//go:build speech

package piper

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/onnx"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/onnx/graph"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// rebuilt is an exported network, rewritten over the same weights. An export
// has over 6,000 operators, which take the runtime most of a second to plan.
// These graphs have a tenth as many, since the bookkeeping is done here in Go.
type rebuilt struct {
	encoder, flow, vocoder *onnx.Session
	durationFlows          [3]*onnx.Session
}

func openRebuilt(path string) (*rebuilt, error) {
	// The runtime will not follow a link out of the weights' folder.
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return nil, err
	}
	index, err := graph.ReadIndex(path, holdsWeights)
	if err != nil {
		return nil, err
	}
	var r rebuilt
	var opening errgroup.Group
	open := func(session **onnx.Session, build func(*builder), inputs, outputs []string, options onnx.Options) {
		options.NoSpinning = true
		opening.Go(func() (err error) {
			defer fault.Recover(&err)
			b := builder{Index: index}
			build(&b)
			*session, err = onnx.OpenBytes(b.Bytes(), filepath.Dir(path), inputs, outputs, options)
			return err
		})
	}
	open(&r.vocoder, (*builder).vocoder, []string{"latent"}, []string{"audio"}, onnx.Options{Threads: 1})
	open(&r.flow, (*builder).flow, []string{"frames"}, []string{"latent"}, onnx.Options{Optimized: true})
	open(&r.encoder, (*builder).encoder, []string{"ids", "neighbours", "present"}, []string{"prior", "condition", "shift", "scale"},
		onnx.Options{Optimized: true})
	for i, flow := range []string{"/dp/flows.7", "/dp/flows.5", "/dp/flows.3"} {
		open(&r.durationFlows[i], func(b *builder) { b.durationFlow(flow) }, []string{"row", "condition"}, []string{"splines"},
			onnx.Options{Optimized: true, Threads: 1})
	}
	if err := opening.Wait(); err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return &r, nil
}

// holdsWeights picks, by name, the operators of an export that the builder
// looks up. Nearly all of the others only compute shapes.
func holdsWeights(name string) bool {
	kind := name[strings.LastIndexByte(name, '/')+1:]
	return strings.HasPrefix(kind, "Conv") || kind == "Gather" || kind == "Exp"
}

func (r *rebuilt) Close() (err error) {
	for _, session := range append(r.durationFlows[:], r.encoder, r.flow, r.vocoder) {
		if session != nil {
			err = errors.Join(err, session.Close())
		}
	}
	return err
}

func (r *rebuilt) run(ctx context.Context, ids []int64, s scales, speed float64) ([]float32, error) {
	// With a fixed seed, a phrase always sounds the same.
	random := rand.New(rand.NewPCG(0, 0))
	neighbours, present := attentionBand(len(ids))
	encoded := make([]onnx.Tensor, 4)
	if err := r.encoder.Run(ctx, []onnx.Tensor{onnx.NewTensor(ids, 1, len(ids)), neighbours, present}, encoded); err != nil {
		return nil, err
	}
	prior, condition := onnx.Data[float32](encoded[0]), encoded[1]
	shift, scale := onnx.Data[float32](encoded[2])[0], onnx.Data[float32](encoded[3])[0]

	logDurations, err := r.logDurations(ctx, condition, noise(random, len(ids), s.DurationNoise), noise(random, len(ids), s.DurationNoise))
	if err != nil {
		return nil, err
	}
	// Speed is applied to the running total, so that rounding does not skew it.
	durations, length, natural := make([]int, len(ids)), 0, 0.0
	for i, t := range logDurations {
		natural += math.Ceil(math.Exp(float64((t-shift)*scale)) * float64(s.Length))
		durations[i] = int(math.Round(natural/speed)) - length
		length += durations[i]
	}

	frames := noise(random, channels*length, s.Noise)
	shapeFrames(frames, prior, durations)
	latent := make([]onnx.Tensor, 1)
	if err := r.flow.Run(ctx, []onnx.Tensor{onnx.NewTensor(frames, 1, channels, length)}, latent); err != nil {
		return nil, err
	}
	return r.vocode(ctx, onnx.Data[float32](latent[0]), onnx.DefaultThreads())
}

// logDurations is VITS's stochastic duration predictor. It turns two rows of noise
// into each phoneme's log duration, before the last affine step. Each coupling
// flow transforms one row by splines that are computed from the other.
func (r *rebuilt) logDurations(ctx context.Context, condition onnx.Tensor, kept, transformed []float32) ([]float32, error) {
	for _, flow := range r.durationFlows {
		kept, transformed = transformed, kept
		outputs := make([]onnx.Tensor, 1)
		if err := flow.Run(ctx, []onnx.Tensor{onnx.NewTensor(kept, 1, 1, len(kept)), condition}, outputs); err != nil {
			return nil, err
		}
		splines := onnx.Data[float32](outputs[0])
		for i, y := range transformed {
			transformed[i] = float32((*spline)(splines[i*len(spline{}):]).invert(float64(y)))
		}
	}
	return transformed, nil
}

// shapeFrames gives frames of noise the mean and deviation of the phonemes that they last through.
func shapeFrames(frames, prior []float32, durations []int) {
	means, logDeviations := prior[:len(prior)/2], prior[len(prior)/2:]
	for i, mean := range means {
		deviation := float32(math.Exp(float64(logDeviations[i])))
		duration := durations[i%len(durations)]
		for f, frame := range frames[:duration] {
			frames[f] = mean + frame*deviation
		}
		frames = frames[duration:]
	}
}

// attentionBand returns the places within reach of each phoneme, and for each
// place 1, or 0 if it lies beyond either end.
func attentionBand(phonemes int) (neighbours, present onnx.Tensor) {
	places, inside := make([]int64, heads*phonemes*band), make([]float32, phonemes*band)
	for i := range places {
		if place := i/band%phonemes + i%band - reach; 0 <= place && place < phonemes {
			places[i], inside[i%len(inside)] = int64(place), 1
		}
	}
	return onnx.NewTensor(places, heads, phonemes, band), onnx.NewTensor(inside, phonemes, band)
}

func noise(random *rand.Rand, count int, deviation float32) []float32 {
	values := make([]float32, count)
	for i := range values {
		values[i] = float32(random.NormFloat64()) * deviation
	}
	return values
}
