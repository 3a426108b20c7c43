package audio

import "math"

// The filter is a Kaiser-windowed sinc. It is flat to 82% of the lower rate's
// Nyquist frequency, and down 70 dB from that frequency on.
const (
	reach      = 24 // samples to each side, at the lower rate
	cutoff     = 0.91
	kaiserBeta = 6.9
	// maxPhases bounds the table for rates that share no large factor.
	maxPhases = 1024
)

// A Resampler changes the rate of a stream of mono samples, without delaying it.
type Resampler struct {
	up, down int // the ratio of the rates, in lowest terms
	taps     int
	filters  [][]float32 // by where an output sample falls between two inputs

	pending []float32 // starts at the first input that the next output needs
	phase   int       // from 0 to up-1
}

// NewResampler returns a resampler between two rates in hertz.
func NewResampler(from, to int) *Resampler {
	if from == to {
		return &Resampler{}
	}
	divisor := gcd(from, to)
	scale := min(1, float64(to)/float64(from))
	half := int(math.Ceil(reach/scale/2)) * 2
	r := &Resampler{up: to / divisor, down: from / divisor, taps: 2 * half}
	r.filters = make([][]float32, min(r.up, maxPhases))
	for i := range r.filters {
		r.filters[i] = lowPass(half, float64(i)/float64(len(r.filters)), cutoff*scale)
	}
	r.reset()
	return r
}

// Append appends to dst the output that src completes.
func (r *Resampler) Append(dst, src []float32) []float32 {
	if r.filters == nil {
		return append(dst, src...)
	}
	r.pending = append(r.pending, src...)
	at := 0
	for ; at+r.taps <= len(r.pending); r.phase %= r.up {
		dst = append(dst, dot(r.filters[r.phase*len(r.filters)/r.up], r.pending[at:]))
		r.phase += r.down
		at += r.phase / r.up
	}
	r.pending = r.pending[:copy(r.pending, r.pending[at:])]
	return dst
}

// Flush appends the end of the stream to dst. The resampler is then as new.
func (r *Resampler) Flush(dst []float32) []float32 {
	if r.filters == nil {
		return dst
	}
	defer r.reset()
	return r.Append(dst, make([]float32, r.taps/2))
}

// reset puts silence before the stream, to centre the filter on its first sample.
func (r *Resampler) reset() {
	r.pending, r.phase = make([]float32, r.taps/2-1), 0
}

// lowPass returns 2*half taps of unit gain, centred offset after tap half-1.
// band is the share of the input's spectrum that passes.
func lowPass(half int, offset, band float64) []float32 {
	weights, sum := make([]float64, 2*half), 0.0
	for i := range weights {
		distance := float64(i-half+1) - offset
		edge := distance / float64(half)
		weights[i] = sinc(band*distance) * besselI0(kaiserBeta*math.Sqrt(1-edge*edge))
		sum += weights[i]
	}
	taps := make([]float32, len(weights))
	for i, weight := range weights {
		taps[i] = float32(weight / sum)
	}
	return taps
}

// dot needs a multiple of four taps. Four sums let the additions overlap.
func dot(taps, samples []float32) float32 {
	var a, b, c, d float32
	samples = samples[:len(taps)]
	for i := 0; i < len(taps)-3; i += 4 {
		a += taps[i] * samples[i]
		b += taps[i+1] * samples[i+1]
		c += taps[i+2] * samples[i+2]
		d += taps[i+3] * samples[i+3]
	}
	return a + b + c + d
}

func sinc(x float64) float64 {
	if x == 0 {
		return 1
	}
	return math.Sin(math.Pi*x) / (math.Pi * x)
}

func besselI0(x float64) float64 {
	sum := 1.0
	for k, term := 1.0, 1.0; term > 1e-9*sum; k++ {
		term *= x * x / (4 * k * k)
		sum += term
	}
	return sum
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
