package audio

// A call recorder puts each speaker on a channel. Mixing them loses whoever is
// quieter or is talked over, so the channels are heard one at a time. But the
// channels of ordinary stereo must be mixed, or each word would be written
// twice. This file tells the two apart by crosstalk: how much of one channel's
// sound is also in the other. All ratios here are of power.

import (
	"math"
	"slices"
)

const (
	// minEnergyRatio is how much weaker than the loudest a channel is to count as unused (60 dB).
	minEnergyRatio = 1e-6
	// maxCrosstalk is how loud the other speaker may be on a side, against its own (-10 dB).
	maxCrosstalk = 0.1
	// maxEchoDelay is how many windows late crosstalk may come, as a telephone's echo does.
	maxEchoDelay = windowsPerSecond / 2
	// sameSound is the correlation from which two waveforms are one sound.
	sameSound = 0.9
)

// sides returns a mix for the left speaker and one for the right, or nil if
// the recording does not have a sound of its own on each.
func (s *survey) sides() []mix {
	unused := slices.Max(s.energy) * minEnergyRatio
	if min(s.energy[left], s.energy[right]) <= unused || slices.ContainsFunc(s.energy[right+1:], func(energy float64) bool { return energy > unused }) {
		return nil
	}
	levels := [2]level{newLevel(s.power[left]), newLevel(s.power[right])}
	if s.sharedPart(levels) > 0.5 {
		return nil
	}
	mixes := make([]mix, len(levels))
	for channel, own := range levels {
		other := levels[1-channel]
		leak := measureCrosstalk(own, other)
		if leak.ratio*other.loud > maxCrosstalk*own.loud {
			return nil
		}
		mixes[channel] = s.side(channel, own, other, leak)
	}
	return mixes
}

// A level is the power of one channel over time.
type level struct {
	// power is that of each window, less the steady background.
	power []float32
	// loud is the usual power of the channel's loudest sounds.
	loud float32
}

func newLevel(power []float32) level {
	if len(power) == 0 {
		return level{}
	}
	sorted := slices.Sorted(slices.Values(power))
	background := sorted[len(sorted)/5]
	l := level{power: make([]float32, len(power))}
	for window, p := range power {
		l.power[window] = max(0, p-background)
	}
	// The windows from here up hold half of the energy, however seldom the
	// channel sounds. They must last half a second, so that a bang is not the measure.
	at := len(sorted) - 1
	for rest := sum(l.power) / 2; at > 0 && (rest > 0 || len(sorted)-at < windowsPerSecond/2); at-- {
		rest -= float64(sorted[at] - background)
	}
	l.loud = max(0, sorted[at]-background)
	return l
}

// sounds reports whether a window is within 10 dB of the channel's loud level.
func (l level) sounds(window int) bool { return l.power[window] > l.loud/10 }

// sharedPart returns the share of sounding windows in which both channels have the same waveform.
func (s *survey) sharedPart(levels [2]level) float64 {
	var sounding, shared float64
	for window := range s.covariance {
		if levels[left].sounds(window) || levels[right].sounds(window) {
			sounding++
			if math.Abs(s.correlation(window)) > sameSound {
				shared++
			}
		}
	}
	if sounding == 0 {
		return 1
	}
	return shared / sounding
}

// crosstalk is how strongly, and how many windows late, one channel shows in another.
type crosstalk struct {
	ratio float32
	delay int
}

// measureCrosstalk finds the least that own has whenever other sounds. With no
// crosstalk that is zero, even if both talk throughout, since each pauses.
func measureCrosstalk(own, other level) (strongest crosstalk) {
	var ratios []float32
	for delay := range maxEchoDelay + 1 {
		ratios = ratios[:0]
		for window := range len(own.power) - delay {
			if other.sounds(window) {
				ratios = append(ratios, own.power[window+delay]/other.power[window])
			}
		}
		if len(ratios) < windowsPerSecond/4 {
			break
		}
		slices.Sort(ratios)
		if ratio := ratios[len(ratios)/10]; ratio > strongest.ratio {
			strongest = crosstalk{ratio, delay}
		}
	}
	return strongest
}

// side returns the mix of one channel, muted where it holds only the other speaker.
func (s *survey) side(channel int, own, other level, leak crosstalk) mix {
	// margin is how far crosstalk may rise over its measured least (10 dB), and
	// reach how many windows are kept around the speaker's own sound.
	const margin, reach = 10, windowsPerSecond / 4
	isOwn, isOthers := make([]bool, len(own.power)), make([]bool, len(own.power))
	for window, power := range own.power {
		// A room goes on ringing, so the windows before count too.
		explained := margin * leak.ratio * peakOf(around(other.power, window-leak.delay-2, 3))
		isOwn[window] = power > max(explained, own.loud/1000)
		isOthers[window] = explained > own.loud/10_000
		// An announcement that both sides hear goes to the channel where it is louder.
		if math.Abs(s.correlation(window)) > sameSound && s.louder(window) != channel {
			isOwn[window], isOthers[window] = false, true
		}
	}
	return func(window int, gains []float32) {
		if slices.Contains(around(isOwn, window, reach), true) || !slices.Contains(around(isOthers, window, reach), true) {
			gains[channel] = 1
		}
	}
}

// louder returns the right channel if it is clearly louder around a window, or else the left.
func (s *survey) louder(window int) int {
	const reach = windowsPerSecond / 4
	if sum(around(s.power[right], window, reach)) > 2*sum(around(s.power[left], window, reach)) {
		return right
	}
	return left
}

func peakOf(values []float32) (peak float32) {
	for _, value := range values {
		peak = max(peak, value)
	}
	return peak
}
