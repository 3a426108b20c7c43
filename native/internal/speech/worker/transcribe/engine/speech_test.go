//go:build speech

package engine

import (
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/speechtest/recordings"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/speechtest/wer"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/transcript"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/transcribe"
)

func TestLanguagesAreDetected(t *testing.T) {
	e := open(t, tiny(t, ONNX))
	for language, worst := range map[string]float64{"en": 0.05, "fr": 0.35, "es": 0.35} {
		samples, texts := prompts(t, language, "conf-onlyperson", "agent-pass", "vm-newpassword")
		var count wer.Count
		for i := range samples {
			got := hear(t, e, samples[i], transcribe.Options{})
			count.Add(texts[i], got.Text())
			if got.Language != language {
				t.Errorf("%q was taken for %s", texts[i], got.Language)
			}
		}
		if count.Rate() > worst {
			t.Errorf("%s: %+v", language, count)
		}
	}
}

// This takes base, since tiny mishears the noisy one.
func TestPoorRecordingsAreUnderstood(t *testing.T) {
	e, sounds := open(t, realModel(t, "base", ONNX)), recordings.Sounds(5)
	clean, text := sentence(t)
	spoiled := slices.Clone(clean)
	spoiled[9000] = float32(math.NaN())
	for name, samples := range map[string][]float32{
		"faint": recordings.Scale(clean, -55), "noisy": recordings.Mix(clean, sounds["white noise"], 10),
		"humming": recordings.Mix(clean, sounds["50 Hz hum"], 5), "not a number": spoiled,
	} {
		if got := hear(t, e, samples, transcribe.Options{}).Text(); wer.Rate(text, got) > 0.12 {
			t.Errorf("%s: heard %q", name, got)
		}
	}
}

// Some of these mixtures pass for speech until the model has heard them.
func TestNoWordsAreInvented(t *testing.T) {
	e, sounds := open(t, tiny(t, ONNX)), recordings.Sounds(4)
	for _, name := range slices.Sorted(maps.Keys(sounds)) {
		samples := recordings.Mix(sounds[name], sounds["pink noise"], 20)
		for _, options := range []transcribe.Options{{}, {Language: transcript.Language{Code: "en"}, Vocabulary: []string{"Kubernetes"}}} {
			if got := hear(t, e, samples, options).Text(); got != "" {
				t.Errorf("%s with %+v: heard %q", name, options, got)
			}
		}
	}
}

func TestALongRecordingIsWholeAndTimed(t *testing.T) {
	clips, texts := prompts(t, "en", "conf-onlyperson", "agent-pass", "demo-nomatch", "pls-hold-while-try", "vm-newpassword",
		"queue-youarenext", "conf-kicked", "ss-noservice", "vm-saveoper", "tt-weasels", "agent-alreadyon", "vm-tocallback", "vm-invalid-password")
	var samples []float32
	var lastStart float64
	for i, clip := range clips {
		if i == len(clips)-1 {
			samples = append(samples, make([]float32, 45*transcribe.SampleRate)...)
		}
		lastStart = float64(len(samples)) / transcribe.SampleRate
		samples = append(samples, clip...)
	}
	got := hear(t, open(t, tiny(t, ONNX)), samples, transcribe.Options{})
	if rate := wer.Rate(strings.Join(texts, " "), got.Text()); rate > 0.05 {
		t.Errorf("%.1f%% of the words are wrong in %q", 100*rate, got.Text())
	}
	reached := 0.0
	for _, segment := range got.Segments {
		if segment.Start < reached || segment.End <= segment.Start || segment.End > got.Duration {
			t.Errorf("%+v follows %v s", segment, reached)
		}
		reached = segment.End
	}
	if !slices.ContainsFunc(got.Segments, func(s transcript.Segment) bool { return math.Abs(s.Start-lastStart) < 0.5 }) {
		t.Errorf("no segment starts at %v s: %+v", lastStart, got.Segments)
	}
}

func TestWhatIsSaidManyTimesIsWrittenAsOften(t *testing.T) {
	samples, _ := sentence(t)
	got := hear(t, open(t, tiny(t, ONNX)), slices.Repeat(samples, 12), transcribe.Options{}).Text()
	if count := strings.Count(got, "only person"); count != 12 {
		t.Errorf("heard it %d times: %q", count, got)
	}
}
