package audio

import "iter"

// windowsPerSecond is how finely channels are measured, and their gains set.
const windowsPerSecond = 20

// A mix sets the gain of each channel in a window, counted from the start of
// the recording. The gains are zero when it is called.
type mix func(window int, gains []float32)

// onlyChannel is the mix of one channel, counted from 0.
func onlyChannel(channel int) mix {
	return func(_ int, gains []float32) { gains[channel] = 1 }
}

// A windower cuts a recording's blocks at the edges of windows.
type windower struct {
	window int
	// filled is the share of the window that has been seen.
	filled float64
}

// cut yields the parts of b, each with the number of its window.
func (w *windower) cut(b block) iter.Seq2[int, []float32] {
	return func(yield func(int, []float32) bool) {
		length := float64(b.rate) / windowsPerSecond
		for rest := b.samples; len(rest) > 0; {
			frames := min(len(rest)/b.channels, int((1-w.filled)*length)+1)
			window, part := w.window, rest[:frames*b.channels]
			rest = rest[len(part):]
			w.filled += float64(frames) / length
			if w.filled >= 1 {
				w.window, w.filled = w.window+1, w.filled-1
			}
			if !yield(window, part) {
				return
			}
		}
	}
}

// A mixer applies a mix to a recording's blocks.
type mixer struct {
	windower
	gains []float32
}

// append appends one sample to dst for each frame of b.
func (m *mixer) append(dst []float32, b block, setGains mix) []float32 {
	if b.channels == 1 {
		return append(dst, b.samples...)
	}
	for window, part := range m.cut(b) {
		m.gains = append(m.gains[:0], make([]float32, b.channels)...)
		setGains(window, m.gains)
		for ; len(part) > 0; part = part[b.channels:] {
			var sum float32
			for channel, gain := range m.gains {
				sum += gain * part[channel]
			}
			dst = append(dst, sum)
		}
	}
	return dst
}
