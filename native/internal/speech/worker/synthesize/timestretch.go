package synthesize

import "math"

// timeStretch shortens audio by a factor over 1 and keeps its pitch. It uses
// WSOLA: each short piece cross-fades into a later one that is in phase with it.
// A model that is itself asked to go fast slurs or drops sounds.
func timeStretch(audio []float32, sampleRate int, factor float64) []float32 {
	// A piece is 15 ms, and may move by half the period of a deep voice.
	piece, tolerance := sampleRate*15/1000, sampleRate*7/1000
	if factor <= 1 || piece == 0 {
		return audio
	}
	var out []float32
	for at := 0; ; { // audio[at:] follows on from out
		due := int(float64(len(out)+piece) * factor)
		if due+tolerance+piece > len(audio) || at+piece > len(audio) {
			return append(out, audio[at:]...)
		}
		leaving := audio[at : at+piece]
		next := bestMatch(leaving, audio, due-piece-tolerance, due-piece+tolerance)
		for i, sample := range leaving {
			out = append(out, sample+(audio[next+i]-sample)*float32(i)/float32(piece))
		}
		at = next + piece
	}
}

// bestMatch returns the place from first to last where audio correlates best with pattern.
func bestMatch(pattern, audio []float32, first, last int) int {
	best, bestScore := last, math.Inf(-1)
	for at := max(first, 0); at <= last; at++ {
		var product, energy float32
		for i, sample := range audio[at : at+len(pattern)] {
			product += sample * pattern[i]
			energy += sample * sample
		}
		if score := float64(product) / math.Sqrt(float64(energy)); score > bestScore {
			best, bestScore = at, score
		}
	}
	return best
}
