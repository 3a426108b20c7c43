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
	// minSplitWindows is the shortest recording that can show two speakers.
	minSplitWindows = 2 * windowsPerSecond
	// maxEchoDelay is how many windows late crosstalk may come, as a telephone's echo does.
	maxEchoDelay = windowsPerSecond / 2
	// From these correlations on, two waveforms are the same sound, or mostly so.
	sameSound, similarSound = 0.9, 0.5
)

// sides returns a mix for the left speaker and one for the right, or nil if
// the recording does not have a sound of its own on each.
func (s *survey) sides() []mix {
	if len(s.covariance) < minSplitWindows {
		return nil
	}
	unused := slices.Max(s.energy) * minEnergyRatio
	if min(s.energy[left], s.energy[right]) <= unused || slices.ContainsFunc(s.energy[right+1:], func(energy float64) bool { return energy > unused }) {
		return nil
	}
	levels := [2]level{s.level(left), s.level(right)}
	// A sound that is alone and identical on both channels may be a call's opening announcement.
	// One that both share under other sounds suggests a single speaker in wind or music.
	if same, similar := s.centredShares(levels); same > 0.5 || similar > 0.12 {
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

// level measures a channel. It leaves out what both channels have alike, such
// as an announcement before the call, which would pass for crosstalk.
func (s *survey) level(channel int) level {
	power := s.power[channel]
	background := slices.Sorted(slices.Values(power))[len(power)/5]
	l := level{power: make([]float32, len(power))}
	for window, p := range power {
		if !s.isCentred(window, sameSound) {
			l.power[window] = max(0, p-background)
		}
	}
	sorted := slices.Sorted(slices.Values(l.power))
	// The windows from here up hold half of the energy, however seldom the
	// channel sounds. They must last a second, so that a bang is not the measure.
	at := len(sorted) - 1
	for rest := sum(l.power) / 2; at > 0 && (rest > 0 || len(sorted)-at < windowsPerSecond); at-- {
		rest -= float64(sorted[at])
	}
	l.loud = sorted[at]
	return l
}

// sounds reports whether a window is within 10 dB of the channel's loud level.
func (l level) sounds(window int) bool { return l.power[window] > l.loud/10 }

// isCentred reports whether the channels are within 6 dB of each other around
// a window, and have at least that correlation.
func (s *survey) isCentred(window int, correlation float64) bool {
	l, r := s.powerAround(window)
	return max(l, r) < 4*min(l, r) && math.Abs(s.correlation(window)) > correlation
}

// centredShares returns the shares of the recording's sound that both channels
// have exactly, and that they have under other sounds.
func (s *survey) centredShares(levels [2]level) (same, similar float64) {
	var total float64
	for window, power := range s.power[left] {
		audible := power > levels[left].loud/10
		switch {
		case audible && s.isCentred(window, sameSound):
			same++
		case audible && s.isCentred(window, similarSound):
			similar++
		case !levels[left].sounds(window) && !levels[right].sounds(window):
			continue
		}
		total++
	}
	if total == 0 {
		return 1, 0
	}
	return same / total, similar / total
}

// crosstalk is how strongly, and how many windows late, one channel shows in another.
type crosstalk struct {
	ratio float32
	delay int
}

// measureCrosstalk finds the minimum level of the channel own while the channel other is loud.
// With no crosstalk that is zero, even if both people talk throughout, since each pauses.
func measureCrosstalk(own, other level) (strongest crosstalk) {
	var ratios []float32
	for delay := range maxEchoDelay + 1 {
		ratios = ratios[:0]
		for window := range len(own.power) - delay {
			if other.sounds(window) {
				ratios = append(ratios, own.power[window+delay]/other.power[window])
			}
		}
		// With little to go on, one of the delays would match by chance.
		if len(ratios) == 0 || delay > 0 && len(ratios) < 2*windowsPerSecond {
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
	// margin is how far crosstalk may rise over its measured least (10 dB).
	const margin = 10
	isOwn, isOthers := make([]bool, len(own.power)), make([]bool, len(own.power))
	for window, power := range own.power {
		// A room goes on ringing, so the windows before count too.
		explained := margin * leak.ratio * peakOf(around(other.power, window-leak.delay-2, 3))
		isOwn[window] = power > max(explained, own.loud/1000)
		isOthers[window] = explained > own.loud/10_000
		// An announcement that both sides hear goes to the channel where it is louder.
		// So does the faint copy that joint stereo at a low bit rate leaves now and then.
		alike, faint := math.Abs(s.correlation(window)), power < own.loud/10
		if (alike > sameSound || alike > similarSound && faint) && s.louder(window, nearby) != channel {
			isOwn[window], isOthers[window] = false, true
		}
	}
	return func(window int, gains []float32) {
		if slices.Contains(around(isOwn, window, nearby), true) || !slices.Contains(around(isOthers, window, nearby), true) {
			gains[channel] = 1
		}
	}
}

// louder returns the right channel if it is clearly louder within reach of a window, or else the left.
func (s *survey) louder(window, reach int) int {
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
