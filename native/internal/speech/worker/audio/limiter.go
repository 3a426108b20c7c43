package audio

import "slices"

// A limiter turns down sound that goes over full scale, as a 32-bit float
// recorder's may by 30 dB or more. Clipping would leave a square wave of it.
// Sound within full scale is not changed.
type limiter struct {
	// recent holds the peaks of the last three steps. Only a level that all
	// three reach counts, so that a click does not turn down the speech after it.
	recent [3]float32
	// The highest level in this period and in the one before.
	current, previous float32
	elapsed           int // samples of this period
}

// limit changes samples, which are at rate hertz, in place.
func (l *limiter) limit(samples []float32, rate int) {
	const stepsPerSecond, periodSeconds = 200, 5
	for step := range slices.Chunk(samples, rate/stepsPerSecond) {
		var peak float32
		for _, sample := range step {
			peak = max(peak, sample, -sample)
		}
		l.recent = [3]float32{l.recent[1], l.recent[2], peak}
		l.current = max(l.current, slices.Min(l.recent[:]))
		l.elapsed += len(step)
		if l.elapsed >= periodSeconds*rate {
			l.previous, l.current, l.elapsed = l.current, 0, 0
		}
		if level := max(1, l.current, l.previous); level > 1 || peak > 1 {
			for i, sample := range step {
				step[i] = clip(sample / level)
			}
		}
	}
}
