package audio

import (
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
)

const talkSeconds = 12

// talk is like speech to a survey: syllables of noise, with short pauses, in
// each span of seconds, which is given as a start and an end.
func talk(seed uint64, spans ...int) []float32 {
	random := rand.New(rand.NewPCG(seed, 0))
	samples := make([]float32, talkSeconds*testRate)
	for span := range slices.Chunk(spans, 2) {
		for rest := samples[span[0]*testRate : span[1]*testRate]; len(rest) > 0; {
			syllable, loudness := rest[:min(len(rest), testRate/8+random.IntN(testRate/4))], 0.03+0.1*random.Float64()
			for i := range syllable {
				syllable[i] = float32(loudness * math.Sin(math.Pi*float64(i)/float64(len(syllable))) * random.NormFloat64())
			}
			rest = rest[min(len(rest), len(syllable)+random.IntN(testRate/5)):]
		}
	}
	return samples
}

// plus returns a, with b added at a gain and some milliseconds late. a may be nil.
func plus(a, b []float32, gain float32, delay int) []float32 {
	total := make([]float32, len(b))
	copy(total, a)
	for i := range total[delay*testRate/1000:] {
		total[i+delay*testRate/1000] += gain * b[i]
	}
	return total
}

// saveChannels writes a float WAV file. A nil channel is silent.
func saveChannels(t *testing.T, channels ...[]float32) string {
	length := len(slices.MaxFunc(channels, func(a, b []float32) int { return len(a) - len(b) }))
	interleaved := make([]float32, length*len(channels))
	for c, channel := range channels {
		for i, sample := range channel {
			interleaved[i*len(channels)+c] = sample
		}
	}
	format := wavFormat{Encoding: floatPCM, Channels: uint16(len(channels)), Rate: testRate, BlockAlign: uint16(4 * len(channels)), Bits: 32}
	return save(t, "channels.wav", riff(chunk("fmt ", encode(format)), chunk("data", encode(interleaved))))
}

// readSides returns the samples of each side of a call, or else those of the whole.
func readSides(t *testing.T, path string, selection Selection) (sides [][]float32, err error) {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	whole, err := selection.Open(t.Context(), file, testRate)
	if err != nil {
		return nil, err
	}
	defer whole.Close()
	readers, err := whole.Split()
	if err != nil {
		return nil, err
	}
	if len(readers) == 0 {
		readers = []*Reader{whole}
	}
	for _, reader := range readers {
		samples, err := readToEnd(reader)
		if err != nil {
			return nil, err
		}
		sides = append(sides, samples)
	}
	return sides, nil
}

func energy(samples []float32) (total float64) {
	for _, sample := range samples {
		total += float64(sample) * float64(sample)
	}
	return total
}

func TestEachSideOfACallIsHeardAlone(t *testing.T) {
	for seed := range uint64(5) {
		a, b, notice := talk(seed, 2, 5, 9, 12), talk(seed+100, 5, 9), talk(seed+200, 0, 1)
		quiet := plus(nil, b, 0.03, 0)
		for name, c := range map[string]struct{ left, right, wantLeft, wantRight []float32 }{
			"in turn":      {a, b, a, b},
			"one is quiet": {a, quiet, a, quiet},
			"both at once": {talk(seed, 0, 12), talk(seed+100, 0, 12), talk(seed, 0, 12), talk(seed+100, 0, 12)},
			"crosstalk":    {plus(a, b, 0.1, 0), plus(b, a, 0.1, 0), a, b},
			"echo":         {plus(a, b, 0.1, 200), plus(b, a, 0.1, 120), a, b},
			"announcement": {plus(a, notice, 1, 0), plus(b, notice, 1, 0), plus(a, notice, 1, 0), b},
		} {
			got, err := readSides(t, saveChannels(t, c.left, c.right), Selection{})
			if err != nil || len(got) != 2 {
				t.Fatalf("%s, seed %d: %d sides, %v", name, seed, len(got), err)
			}
			// Crosstalk that was not muted would be 20 dB down.
			if l, r := difference(got[left], c.wantLeft), difference(got[right], c.wantRight); min(l, r) < 24 {
				t.Errorf("%s, seed %d: the sides are %.0f and %.0f dB above their errors", name, seed, l, r)
			}
		}
	}
}

func TestOrdinaryStereoIsHeardOnce(t *testing.T) {
	a, b := talk(1, 0, 6), talk(2, 6, 12)
	both := plus(a, b, 1, 0)
	for name, channels := range map[string][][]float32{
		"dual mono":            {both, both},
		"out of phase":         {both, plus(nil, both, -1, 0)},
		"phase turns midway":   {both, plus(a, b, -1, 0)},
		"left only":            {both, nil},
		"unequal":              {plus(nil, both, 0.05, 0), both},
		"spaced microphones":   {both, plus(nil, both, 0.8, 12)},
		"a noise on each side": {plus(both, talk(3, 0, 12), 0.8, 0), plus(both, talk(4, 0, 12), 0.8, 0)},
		"speakers panned":      {plus(a, b, 0.5, 0), plus(b, a, 0.5, 0)},
	} {
		got, err := readSides(t, saveChannels(t, channels...), Selection{})
		if err != nil || len(got) != 1 {
			t.Fatalf("%s: %d sides, %v", name, len(got), err)
		}
		if half := len(both) / 2; energy(got[0][:half]) < energy(a)/3 || energy(got[0][half:]) < energy(b)/3 {
			t.Errorf("%s: a speaker is faint", name)
		}
	}
}

func TestSpeechOnAnyChannelOfSurround(t *testing.T) {
	for channel := range 6 {
		channels := make([][]float32, 6)
		channels[channel] = sweep()
		wav := saveChannels(t, channels...)
		for _, path := range []string{wav, convert(t, "a.mka", `ffmpeg -v error -i `+wav+` -c:a flac "$OUT"`)} {
			if got, err := readSides(t, path, Selection{}); err != nil || len(got) != 1 || difference(got[0], sweep()) < 60 {
				t.Errorf("channel %d of %s: %d sides, %v", channel+1, path, len(got), err)
			}
		}
	}
}

func TestChoosingAChannel(t *testing.T) {
	a, b := talk(1, 0, 6), talk(2, 6, 12)
	path := saveChannels(t, a, b)
	if got, err := readSides(t, path, Selection{Channel: 2}); err != nil || len(got) != 1 || !slices.Equal(got[0], b) {
		t.Errorf("channel 2: %d sides, %v", len(got), err)
	}
	if got, err := readSides(t, path, Selection{Mix: true}); err != nil || len(got) != 1 || difference(plus(nil, got[0], 2, 0), plus(a, b, 1, 0)) < 15 {
		t.Errorf("mixed: %d sides, %v", len(got), err)
	}
	if _, err := readSides(t, path, Selection{Channel: 3}); err == nil || !strings.Contains(err.Error(), "no channel 3, only 2") {
		t.Errorf("channel 3: %v", err)
	}
}

func TestLongCallIsDecodedAgainForEachSide(t *testing.T) {
	a, b := slices.Repeat(talk(1, 0, 6), 12), slices.Repeat(talk(2, 6, 12), 12)
	got, err := readSides(t, saveChannels(t, a, b), Selection{})
	if err != nil || len(got) != 2 || !slices.Equal(got[left], a) || !slices.Equal(got[right], b) {
		t.Errorf("%d sides, %v", len(got), err)
	}
}

func TestFloatsOverFullScaleAreTurnedDown(t *testing.T) {
	steady := tone(440, testRate, 2*testRate)
	for _, gain := range []float32{30, 32768} {
		wav := saveChannels(t, plus(nil, steady, gain, 0))
		for _, path := range []string{wav, convert(t, "a.caf", `ffmpeg -v error -i `+wav+` -c:a pcm_f32le "$OUT"`)} {
			got, _, err := readAll(t, path)
			if err != nil || difference(got[testRate/10:], plus(nil, steady, 2, 0)[testRate/10:]) < 35 {
				t.Errorf("%s at %v times full scale is distorted (%v)", path, gain/2, err)
			}
		}
	}
	clicked := slices.Clone(steady)
	clicked[100] = 1e6
	if got, _, err := readAll(t, saveChannels(t, clicked)); err != nil || got[100] != 1 || !slices.Equal(got[101:], steady[101:]) {
		t.Errorf("a click changed the sound after it (%v)", err)
	}
}
