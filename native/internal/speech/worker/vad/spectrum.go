package vad

import (
	"math"
	"math/bits"
)

const (
	// The window is 32 ms, so its bins are 31.25 Hz apart.
	windowBits = 9
	windowSize = 1 << windowBits
	bandCount  = 12
	// silence is about the power that rounding to 16 bits leaves in a band.
	silence = 3e-7
)

// bandEdges are bins, from 94 Hz to 7.5 kHz. No band is so narrow that noise
// makes its level jump about.
var bandEdges = [bandCount + 1]int{3, 10, 17, 24, 32, 42, 54, 68, 86, 108, 136, 176, 240}

type bands [bandCount]float32

// An analyzer takes the spectrum of the latest window of a stream.
type analyzer struct {
	window, hann [windowSize]float32
	turns        [windowSize / 2]complex128
}

func newAnalyzer() *analyzer {
	a := &analyzer{}
	for i := range a.turns {
		sin, cos := math.Sincos(-2 * math.Pi * float64(i) / windowSize)
		a.turns[i] = complex(cos, sin)
		a.hann[i], a.hann[i+windowSize/2] = float32(1-cos)/2, float32(1+cos)/2
	}
	return a
}

// next adds a frame. It returns each band's power, and what is left of that
// without the two strongest partials, which is all that a tone or a dialled key has.
func (a *analyzer) next(frame []float32) (whole, rest bands) {
	copy(a.window[copy(a.window[:], a.window[FrameSize:]):], frame[:FrameSize])
	bins := a.spectrum()
	whole = sumBands(&bins)
	const partials, spread = 2, 3
	heard := bins[bandEdges[0]:bandEdges[bandCount]]
	for range partials {
		peak := 0
		for i, power := range heard {
			if power > heard[peak] {
				peak = i
			}
		}
		clear(heard[max(0, peak-spread):min(len(heard), peak+spread+1)])
	}
	return whole, sumBands(&bins)
}

// spectrum returns each bin's power. The samples are real, so the even and odd
// ones share a Fourier transform of half the size.
func (a *analyzer) spectrum() (bins [windowSize / 2]float32) {
	const half = windowSize / 2
	var z [half]complex128
	for i := range z {
		z[bits.Reverse16(uint16(i))>>(17-windowBits)] = complex(float64(a.window[2*i]*a.hann[2*i]), float64(a.window[2*i+1]*a.hann[2*i+1]))
	}
	for span := 1; span < half; span *= 2 {
		for i := range span {
			turn := a.turns[i*(half/span)]
			for j := i; j < half; j += 2 * span {
				turned := turn * z[j+span]
				z[j], z[j+span] = z[j]+turned, z[j]-turned
			}
		}
	}
	for i := 1; i < half; i++ {
		mirror := complex(real(z[half-i]), -imag(z[half-i]))
		x := z[i] + mirror - 1i*a.turns[i]*(z[i]-mirror)
		bins[i] = float32(real(x)*real(x)+imag(x)*imag(x)) / 4
	}
	return bins
}

func sumBands(bins *[windowSize / 2]float32) (powers bands) {
	for band := range powers {
		for _, power := range bins[bandEdges[band]:bandEdges[band+1]] {
			powers[band] += power
		}
	}
	return powers
}

// decibels returns the mean of some frames' powers, as levels above silence.
func decibels(frames []bands) (levels bands) {
	for band := range levels {
		var sum float32
		for i := range frames {
			sum += frames[i][band]
		}
		levels[band] = 10 / math.Ln10 * float32(math.Log(1+float64(sum)/float64(len(frames))/silence))
	}
	return levels
}
