package synthesize

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestTimeStretchKeepsPitchAndLevel(t *testing.T) {
	const rate = 22050
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		hertz, factor := 80+300*random.Float64(), 1+random.Float64()
		tone := make([]float32, 2*rate)
		for i := range tone {
			tone[i] = float32(math.Sin(2 * math.Pi * hertz * float64(i) / rate))
		}
		got := timeStretch(tone, rate, factor)
		cycles, power := 0.0, 0.0
		for i, sample := range got[1:] {
			power += float64(sample * sample)
			if got[i] < 0 && sample >= 0 {
				cycles++
			}
		}
		seconds := float64(len(got)) / rate
		if math.Abs(seconds-2/factor) > 0.05 || math.Abs(cycles/seconds-hertz) > 2 || math.Abs(power/float64(len(got))-0.5) > 0.01 {
			t.Errorf("%.0f Hz by %.2f: %.2f s at %.0f Hz", hertz, factor, seconds, cycles/seconds)
		}
	}
}

func TestTimeStretchTakesAnyLength(t *testing.T) {
	for length := range 400 {
		for _, factor := range []float64{1.001, 1.5, 2} {
			if got := timeStretch(make([]float32, length), 2000, factor); len(got) < length/2 {
				t.Fatalf("%d samples by %v became %d", length, factor, len(got))
			}
		}
	}
}
