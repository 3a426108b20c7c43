package audio

import (
	"math"
	"slices"
)

// The first two channels, which in every layout are the stereo pair.
const left, right = 0, 1

// A survey measures a recording of two or more channels. It keeps 12 bytes for
// each window, which is 7 MB for the longest recording.
type survey struct {
	windower
	// energy is each channel's sum of squares.
	energy []float64
	// power is the variance of the left and the right channel in each window.
	power [2][]float32
	// covariance is that of the left channel with the right in each window.
	covariance []float32
	// sums are those of the latest window so far.
	sums struct{ frames, l, r, ll, rr, lr float64 }
}

func newSurvey(channels int) *survey { return &survey{energy: make([]float64, channels)} }

func (s *survey) add(b block) {
	for window, part := range s.cut(b) {
		sums := s.sums
		if window == len(s.covariance) {
			sums.frames, sums.l, sums.r, sums.ll, sums.rr, sums.lr = 0, 0, 0, 0, 0, 0
			s.power[left], s.power[right], s.covariance = append(s.power[left], 0), append(s.power[right], 0), append(s.covariance, 0)
		}
		for frame := range slices.Chunk(part, b.channels) {
			l, r := float64(frame[left]), float64(frame[right])
			sums.frames++
			sums.l, sums.r = sums.l+l, sums.r+r
			sums.ll, sums.rr, sums.lr = sums.ll+l*l, sums.rr+r*r, sums.lr+l*r
			for channel, sample := range frame {
				s.energy[channel] += float64(sample) * float64(sample)
			}
		}
		// The means are taken out, since cheap inputs add a constant offset.
		n := sums.frames
		s.power[left][window] = float32(max(0, sums.ll-sums.l*sums.l/n) / n)
		s.power[right][window] = float32(max(0, sums.rr-sums.r*sums.r/n) / n)
		s.covariance[window] = float32((sums.lr - sums.l*sums.r/n) / n)
		s.sums = sums
	}
}

// around returns the values within reach places of index.
func around[T any](values []T, index, reach int) []T {
	end := max(0, min(len(values), index+reach+1))
	return values[min(end, max(0, index-reach)):end]
}

func sum(values []float32) (total float64) {
	for _, value := range values {
		total += float64(value)
	}
	return total
}

// nearby is how many windows to each side make up the half second around one.
const nearby = windowsPerSecond / 4

// powerAround adds up each channel's power around a window.
func (s *survey) powerAround(window int) (l, r float64) {
	return sum(around(s.power[left], window, nearby)), sum(around(s.power[right], window, nearby))
}

// correlation is that of the left and right waveforms around a window: 1 if
// they are the same sound, and -1 if one is the other upside down.
func (s *survey) correlation(window int) float64 {
	l, r := s.powerAround(window)
	if l*r == 0 {
		return 0
	}
	return sum(around(s.covariance, window, nearby)) / math.Sqrt(l*r)
}

// downmix returns the mix in which every channel is heard once.
func (s *survey) downmix() mix {
	weights := slices.Repeat([]float64{1}, len(s.energy))
	// In 5.1 and 7.1, dialogue has the centre to itself and music has the rest.
	if len(weights) == 6 || len(weights) == 8 {
		const centre = 2
		weights[centre] = 2
	}
	// The mix is made about as loud as the loudest channel, so silent channels do not dilute it.
	var amplitude float64
	for channel, energy := range s.energy {
		amplitude += weights[channel] * math.Sqrt(energy)
	}
	scale := 1.0
	if amplitude > 0 {
		scale = math.Sqrt(slices.Max(s.energy)) / amplitude
	}
	return func(window int, gains []float32) {
		for channel, weight := range weights {
			gains[channel] = float32(weight * scale)
		}
		// A balanced microphone in a stereo socket gives a pair that would cancel out.
		if s.correlation(window) < -0.5 {
			gains[right] = -gains[right]
		}
	}
}
