package audio

// A mixer turns interleaved channels into their mean.
type mixer struct {
	channels int
	// The energies so far of a stereo pair's sum and difference.
	together, apart float64
}

// append appends one sample to dst for each whole frame of interleaved.
func (m *mixer) append(dst, interleaved []float32) []float32 {
	if m.channels == 1 {
		return append(dst, interleaved...)
	}
	if m.channels == 2 && m.opposed(interleaved) {
		for i := 1; i < len(interleaved); i += 2 {
			dst = append(dst, (interleaved[i-1]-interleaved[i])/2)
		}
		return dst
	}
	for ; len(interleaved) >= m.channels; interleaved = interleaved[m.channels:] {
		var sum float32
		for _, sample := range interleaved[:m.channels] {
			sum += sample
		}
		dst = append(dst, sum/float32(m.channels))
	}
	return dst
}

// opposed reports whether one channel is the other upside down, which is what
// a balanced microphone gives in a stereo socket. Their mean would be silence.
func (m *mixer) opposed(stereo []float32) bool {
	var together, apart float32
	for i := 1; i < len(stereo); i += 2 {
		sum, difference := stereo[i-1]+stereo[i], stereo[i-1]-stereo[i]
		together += sum * sum
		apart += difference * difference
	}
	m.together += float64(together)
	m.apart += float64(apart)
	return m.apart > 10*m.together
}
