package layers

import (
	"math"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/weights"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/onnx/graph"
)

// A spectrogram has a frame of WindowSize samples every HopSize samples.
const (
	WindowSize = 400
	HopSize    = 160
)

// A Spectrogram describes a model's mel spectrogram.
type Spectrogram struct {
	Mels, FFTSize int
	// HannPeriod is WindowSize for a periodic window, and one less for a symmetric one.
	HannPeriod int
}

func (s Spectrogram) bins() int { return s.FFTSize/2 + 1 }

// MelPower turns samples of shape [1, 1, n] into the power in each mel band, of
// shape [1, mels, n/HopSize]. The Fourier transform is a convolution here: more
// arithmetic than an FFT, but on the runtime's vector kernels.
func (b *Builder) MelPower(samples graph.Value, s Spectrogram) graph.Value {
	bins := s.bins()
	sines, cosines := make([]float64, s.FFTSize), make([]float64, s.FFTSize)
	for i := range sines {
		sines[i], cosines[i] = math.Sincos(2 * math.Pi * float64(i) / float64(s.FFTSize))
	}
	waves := weights.Tensor{Shape: []int{2 * bins, 1, WindowSize}, Data: make([]float32, 2*bins*WindowSize)}
	for i := range WindowSize {
		hann := (1 - math.Cos(2*math.Pi*float64(i)/float64(s.HannPeriod))) / 2
		for bin := range bins {
			phase := bin * i % s.FFTSize
			waves.Data[bin*WindowSize+i], waves.Data[(bins+bin)*WindowSize+i] = float32(hann*cosines[phase]), float32(hann*sines[phase])
		}
	}
	// Frames are centred on their hops, and the one at the very end is left out.
	settings := graph.Attributes{"pads": []int{WindowSize / 2, WindowSize/2 - HopSize}, "strides": []int{HopSize}}
	x := b.Op("Conv", settings, samples, b.Tensor(waves))
	power := b.Op("ReduceSum", graph.Attributes{"keepdims": 0}, b.Reshape(b.Mul(x, x), 1, 2, int64(bins), -1), b.Ints(1))
	return b.Op("MatMul", nil, b.Tensor(s.Filters()), power)
}

// Filters returns the triangles, of equal area on Slaney's scale, that sum the
// frequencies from 0 to 8 kHz into mel bands. Published weights leave them out.
func (s Spectrogram) Filters() weights.Tensor {
	mels, bins := s.Mels, s.bins()
	// The scale is linear below 1 kHz, which is mel 15, and logarithmic above.
	const kneeHertz, kneeMel, topHertz = 1000.0, 15.0, 8000.0
	step := math.Log(6.4) / 27
	topMel := kneeMel + math.Log(topHertz/kneeHertz)/step
	edge := func(i int) float64 {
		mel := topMel * float64(i) / float64(mels+1)
		if mel < kneeMel {
			return kneeHertz * mel / kneeMel
		}
		return kneeHertz * math.Exp(step*(mel-kneeMel))
	}
	filters := make([]float32, 0, mels*bins)
	for mel := range mels {
		low, centre, high := edge(mel), edge(mel+1), edge(mel+2)
		for bin := range bins {
			hertz := topHertz * float64(bin) / float64(bins-1)
			height := max(0, min((hertz-low)/(centre-low), (high-hertz)/(high-centre)))
			filters = append(filters, float32(height*2/(high-low)))
		}
	}
	return weights.Tensor{Shape: []int{mels, bins}, Data: filters}
}
