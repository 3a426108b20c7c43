package vad

import (
	"math"
	"math/cmplx"
	"slices"
	"testing"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/speechtest/recordings"
	"github.com/opencode-utilities/opencode-utilities/tests/need"
)

func detect(samples []float32) (speech []bool) {
	for d := New(); len(samples) >= FrameSize; samples = samples[FrameSize:] {
		speech = append(speech, d.Frame(samples))
	}
	return speech
}

func TestOtherSoundsAreNotSpeech(t *testing.T) {
	sounds := recordings.Sounds(30)
	for name, sound := range sounds {
		for _, gain := range []float64{-3, -20, -40} {
			if at := slices.Index(detect(recordings.Scale(sound, gain)), true); at >= 0 {
				t.Errorf("%s at %v dB: speech in frame %d", name, gain, at)
			}
		}
	}
}

func TestSpeechIsNoticedSoon(t *testing.T) {
	need.Tool(t, "ffmpeg")
	list, err := recordings.Pocketsphinx()
	if err != nil {
		need.Skip(t, "%v", err)
	}
	sounds := recordings.Sounds(10)
	for _, recording := range list {
		speech, err := recording.Samples()
		if err != nil {
			t.Fatal(err)
		}
		const lead, patience = 150, 60 // frames
		late := slices.Concat(make([]float32, lead*FrameSize), speech)
		for name, samples := range map[string][]float32{
			"clean": late, "faint": recordings.Scale(late, -45),
			"in noise": recordings.Mix(late, sounds["white noise"], 5), "in hum": recordings.Mix(late, sounds["50 Hz hum"], 0),
		} {
			if at := slices.Index(detect(samples), true); at < lead || at > lead+patience {
				t.Errorf("%q, %s: begins in frame %d and is noticed in %d", recording.Text, name, lead, at)
			}
		}
	}
}

func TestSpectrumMatchesItsDefinition(t *testing.T) {
	a := newAnalyzer()
	copy(a.window[:], recordings.Sounds(0.1)["white noise"])
	bins := a.spectrum()
	for bin := 1; bin < len(bins); bin++ {
		var sum complex128
		for i, sample := range a.window {
			sum += cmplx.Rect(float64(sample*a.hann[i]), -2*math.Pi*float64(bin*i)/windowSize)
		}
		if want := math.Pow(cmplx.Abs(sum), 2); math.Abs(float64(bins[bin])-want) > 1e-4*want {
			t.Fatalf("bin %d = %v, want %v", bin, bins[bin], want)
		}
	}
}
