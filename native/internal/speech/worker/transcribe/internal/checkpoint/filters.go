package checkpoint

import "math"

// Whisper's spectrogram has a frame of FrameSize samples every HopSize
// samples, and each frame has Bins frequencies from 0 to 8 kHz.
const (
	FrameSize = 400
	HopSize   = 160
	Bins      = FrameSize/2 + 1
)

// MelFilters returns the one table that the published weights leave out: the
// triangles, of equal area on Slaney's scale, that sum [Bins] into [Mels].
func MelFilters() Tensor {
	// The scale is linear below 1 kHz, which is mel 15, and logarithmic above.
	const kneeHertz, kneeMel, topHertz = 1000.0, 15.0, 8000.0
	step := math.Log(6.4) / 27
	topMel := kneeMel + math.Log(topHertz/kneeHertz)/step
	edge := func(i int) float64 {
		mel := topMel * float64(i) / (Mels + 1)
		if mel < kneeMel {
			return kneeHertz * mel / kneeMel
		}
		return kneeHertz * math.Exp(step*(mel-kneeMel))
	}
	filters := make([]float32, 0, Mels*Bins)
	for mel := range Mels {
		low, centre, high := edge(mel), edge(mel+1), edge(mel+2)
		for bin := range Bins {
			hertz := topHertz * float64(bin) / (Bins - 1)
			height := max(0, min((hertz-low)/(centre-low), (high-hertz)/(high-centre)))
			filters = append(filters, float32(height*2/(high-low)))
		}
	}
	return Tensor{[]int{Mels, Bins}, filters}
}
