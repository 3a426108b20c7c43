package recordings

import (
	"math"
	"math/rand/v2"
)

const sampleRate = 16000

// Sounds returns seeded sounds that hold no speech, by name, with peaks near 1.
func Sounds(seconds float64) map[string][]float32 {
	random := rand.New(rand.NewPCG(1, 2))
	sine := func(hertz, t float64) float64 { return math.Sin(2 * math.Pi * hertz * t) }
	white := func(float64) float64 { return random.NormFloat64() / 4 }
	// lowPass mixes white noise that has passed filters with these memories.
	lowPass := func(memories ...float64) func(float64) float64 {
		states := make([]float64, len(memories))
		return func(t float64) (sample float64) {
			for i, memory := range memories {
				states[i] = memory*states[i] + math.Sqrt(1-memory*memory)*white(t)
				sample += states[i] / math.Sqrt(float64(len(memories)))
			}
			return sample
		}
	}
	hum := func(hertz float64) func(float64) float64 {
		return func(t float64) (sample float64) {
			for harmonic := 1.0; harmonic < 20; harmonic++ {
				sample += sine(hertz*harmonic, t) / harmonic / 2
			}
			return sample
		}
	}
	switched := func(period float64, sound func(float64) float64) func(float64) float64 {
		return func(t float64) float64 { return sound(t) * math.Floor(2*math.Mod(t/period, 1)) }
	}
	tone := func(t float64) float64 { return sine(440, t) }
	shapes := []struct {
		name string
		at   func(t float64) float64
	}{
		{"silence", func(float64) float64 { return 0 }},
		{"offset", func(float64) float64 { return 0.5 }},
		{"white noise", white},
		{"pink noise", lowPass(0.2, 0.75, 0.94, 0.985, 0.996)},
		{"brown noise", lowPass(0.995)},
		{"bursts of noise", switched(1.7, white)},
		{"swelling noise", func(t float64) float64 { return white(t) * (0.55 + 0.45*sine(0.7, t)) }},
		{"50 Hz hum", hum(50)},
		{"60 Hz hum", hum(60)},
		{"buzzer", switched(2.3, hum(120))},
		{"tone", tone},
		{"beeps", switched(0.53, tone)},
		{"sweep", func(t float64) float64 { return sine(200+300*math.Mod(t, 5), math.Mod(t, 5)) }},
		{"dialling", switched(0.31, func(t float64) float64 {
			key := int(t / 0.31)
			return (sine([]float64{697, 770, 852, 941}[key%4], t) + sine([]float64{1209, 1336, 1477}[key%3], t)) / 2
		})},
	}
	sounds := map[string][]float32{}
	for _, shape := range shapes {
		samples := make([]float32, int(seconds*sampleRate))
		for i := range samples {
			samples[i] = float32(shape.at(float64(i) / sampleRate))
		}
		sounds[shape.name] = samples
	}
	return sounds
}

// Scale returns a copy of samples, made louder or quieter and rounded to 16 bits.
func Scale(samples []float32, decibels float64) []float32 {
	gain, scaled := math.Pow(10, decibels/20), make([]float32, len(samples))
	for i, sample := range samples {
		scaled[i] = float32(math.Round(float64(sample)*gain*32768) / 32768)
	}
	return scaled
}

// Mix returns speech over a background that is the given number of decibels quieter.
func Mix(speech, background []float32, decibels float64) []float32 {
	power := func(samples []float32) (mean float64) {
		for _, sample := range samples {
			mean += float64(sample*sample) / float64(len(samples))
		}
		return mean
	}
	gain := float32(math.Sqrt(power(speech)/power(background)) * math.Pow(10, -decibels/20))
	mixed := make([]float32, len(speech))
	for i, sample := range speech {
		mixed[i] = sample + gain*background[i%len(background)]
	}
	return mixed
}
