package audio

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func tone(hertz float64, rate, length int) []float32 {
	samples := make([]float32, length)
	for i := range samples {
		samples[i] = float32(0.5 * math.Sin(2*math.Pi*hertz*float64(i)/float64(rate)))
	}
	return samples
}

func resample(samples []float32, from, to int) []float32 {
	r := NewResampler(from, to)
	return r.Flush(r.Append(nil, samples))
}

// difference returns the level of got minus want, in decibels below want's.
func difference(got, want []float32) float64 {
	var signal, noise float64
	for i := range min(len(got), len(want)) {
		signal += math.Pow(float64(want[i]), 2)
		noise += math.Pow(float64(got[i]-want[i]), 2)
	}
	return 10 * math.Log10(signal/noise)
}

var ratePairs = [][2]int{
	{8000, 16000}, {11025, 16000}, {22050, 16000}, {44100, 16000}, {44101, 16000},
	{48000, 16000}, {192000, 16000}, {22050, 48000}, {24000, 44100},
}

func TestResamplerKeepsSpeechInPlace(t *testing.T) {
	for _, pair := range ratePairs {
		from, to := pair[0], pair[1]
		for _, hertz := range []float64{100, 1000, 0.8 * float64(min(from, to)) / 2} {
			got, want := resample(tone(hertz, from, from), from, to), tone(hertz, to, to)
			if len(got) != to {
				t.Fatalf("%d to %d Hz: a second became %d samples", from, to, len(got))
			}
			if clean := difference(got[500:to-500], want[500:]); clean < 60 {
				t.Errorf("%d to %d Hz: a %.0f Hz tone is only %.0f dB above the error", from, to, hertz, clean)
			}
		}
	}
}

func TestResamplerStopsWhatWouldAlias(t *testing.T) {
	for _, from := range []int{22050, 44100, 48000, 192000} {
		for _, hertz := range []float64{8100, 9000, 10_000} {
			got := resample(tone(hertz, from, from), from, 16000)[500:15500]
			if level := 20 * math.Log10(float64(slices.Max(got))/0.5); level > -68 {
				t.Errorf("from %d Hz, a %.0f Hz tone comes through at %.0f dB", from, hertz, level)
			}
		}
	}
}

func TestResamplerIgnoresHowTheStreamIsCut(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, pair := range append(ratePairs, [2]int{16000, 16000}) {
		r := NewResampler(pair[0], pair[1])
		for range 3 { // the same one again after each Flush
			samples := tone(440, pair[0], random.IntN(5000))
			var got []float32
			for rest := samples; len(rest) > 0; {
				n := min(len(rest), random.IntN(300))
				got, rest = r.Append(got, rest[:n]), rest[n:]
			}
			if !slices.Equal(r.Flush(got), resample(samples, pair[0], pair[1])) {
				t.Errorf("%v: pieces and the whole differ", pair)
			}
		}
	}
}

func BenchmarkResampleSecond(b *testing.B) {
	for _, from := range []int{8000, 44100, 48000} {
		b.Run(fmt.Sprint(from), func(b *testing.B) {
			r, second := NewResampler(from, 16000), tone(440, from, from)
			var out []float32
			for b.Loop() {
				out = r.Append(out[:0], second)
			}
		})
	}
}
