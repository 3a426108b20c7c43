package transcribe

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/vad"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/transcript"
)

// A script stands in for the model where a test needs it to misbehave in a
// given way. Package engine tests the real ones.
type script func(Clip) Recognition

func (s script) Recognize(ctx context.Context, clip Clip) (Recognition, error) {
	return s(clip), ctx.Err()
}

func (script) Close() error { return nil }

var english = transcript.Language{Code: "en"}

// byLoudness stands in for Silero, which package vad tests.
func byLoudness() vad.Detector {
	return func(_ context.Context, samples []float32) (probabilities []float32, _ error) {
		for frame := range slices.Chunk(samples, vad.FrameSize) {
			probabilities = append(probabilities, float32(math.Floor(min(1, 100*float64(slices.Max(frame))))))
		}
		return probabilities, nil
	}
}

func models(engine script) Models { return Models{Whisper: engine, NewDetector: byLoudness} }

// saying spreads a text evenly between two times.
func saying(text string, start, end, logProb float64) Recognition {
	var tokens []Token
	words := strings.Split(text, " ")
	step := (end - start) / float64(len(words))
	for i, word := range words {
		if first, _ := utf8.DecodeRuneInString(word); !transcript.Unspaced(first) {
			word = " " + word
		}
		tokens = append(tokens, Token{word, start + float64(i)*step, start + float64(i+1)*step, logProb})
	}
	return Recognition{Language: "en", Segments: []transcript.Segment{NewSegment(start, end, tokens)}}
}

// fluent fills a clip with text that does not repeat, at a normal pace.
func fluent(clip Clip) Recognition {
	var words []string
	for i := range int(clip.Seconds()*3) + 1 {
		words = append(words, "w"+string(rune('a'+i%26))+string(rune('a'+i/26)))
	}
	return saying(strings.Join(words, " "), 0, clip.Seconds(), 0)
}

// chatter returns something like speech: a buzz whose formant glides.
func chatter(seconds float64) []float32 {
	samples := make([]float32, int(seconds*SampleRate))
	var y1, y2 float64
	for i := range samples {
		formant := 1300 + 1000*math.Sin(2*math.Pi*3.1*float64(i)/SampleRate)
		y := 2*0.96*math.Cos(2*math.Pi*formant/SampleRate)*y1 - 0.96*0.96*y2
		if i%130 == 0 {
			y += 0.1
		}
		samples[i], y1, y2 = float32(y), y, y1
	}
	return samples
}

func silence(seconds float64) []float32 { return make([]float32, int(seconds*SampleRate)) }

func run(t *testing.T, engine script, samples []float32, options Options) transcript.Transcript {
	t.Helper()
	heard, err := Transcribe(t.Context(), models(engine), NewReader(samples), options)
	if err != nil {
		t.Fatal(err)
	}
	return heard
}

func TestSoundsWithoutSpeechNeverReachTheEngine(t *testing.T) {
	sounds := map[string][]float32{"nothing": nil, "one sample": {0}, "silence": silence(35)}
	sounds["not numbers"] = slices.Repeat([]float32{float32(math.NaN()), float32(math.Inf(1))}, SampleRate)
	for name, sound := range sounds {
		got := run(t, fluent, sound, Options{})
		if want := (transcript.Transcript{Duration: float64(len(sound)) / SampleRate, Segments: []transcript.Segment{}}); !reflect.DeepEqual(got, want) {
			t.Errorf("%s gave %+v", name, got)
		}
	}
}

// trickle gives a few samples at a time, and its last ones with the error.
type trickle struct {
	rest   []float32
	random *rand.Rand
}

func (r *trickle) Read(samples []float32) (int, error) {
	n := copy(samples[:min(len(samples), r.random.IntN(5000))], r.rest)
	r.rest = r.rest[n:]
	if len(r.rest) == 0 {
		return n, io.EOF
	}
	return n, nil
}

func TestEveryWordIsHeardWholeAndOnce(t *testing.T) {
	voice := chatter(4)
	for seed := range uint64(8) {
		random := rand.New(rand.NewPCG(seed, 0))
		var samples []float32
		var words [][2]float64
		for len(samples) < 150*SampleRate {
			start := float64(len(samples)) / SampleRate
			samples = append(samples, voice[:SampleRate/2+random.IntN(3*SampleRate)]...)
			words = append(words, [2]float64{start, float64(len(samples)) / SampleRate})
			pause := 0.15 + 0.5*random.Float64()
			if random.IntN(20) == 0 {
				pause = 40 * random.Float64()
			}
			samples = append(samples, silence(pause)...)
		}
		var progress []float64
		options := Options{Progress: func(seconds float64) { progress = append(progress, seconds) }}
		got, err := Transcribe(t.Context(), models(fluent), &trickle{samples, random}, options)
		if err != nil {
			t.Fatal(err)
		}
		for i, segment := range got.Segments {
			if segment.End-segment.Start > 30 || i > 0 && segment.Start < got.Segments[i-1].End {
				t.Errorf("seed %d: clip %d is %v to %v", seed, i, segment.Start, segment.End)
			}
		}
		for _, word := range words {
			if !slices.ContainsFunc(got.Segments, func(s transcript.Segment) bool { return s.Start-0.4 <= word[0] && word[1] <= s.End+0.4 }) {
				t.Errorf("seed %d: no clip holds all of %v", seed, word)
			}
		}
		if !slices.IsSorted(progress) || progress[len(progress)-1] != got.Duration || got.Duration != float64(len(samples))/SampleRate {
			t.Errorf("seed %d: progress %v over %v s", seed, progress, got.Duration)
		}
	}
}

// loop plays samples over and over.
type loop struct {
	samples  []float32
	at, left int
}

func (r *loop) Read(samples []float32) (int, error) {
	n := copy(samples[:min(len(samples), r.left)], r.samples[r.at:])
	r.at, r.left = (r.at+n)%len(r.samples), r.left-n
	if r.left == 0 {
		return n, io.EOF
	}
	return n, nil
}

func TestMemoryDoesNotGrow(t *testing.T) {
	var largest uint64
	measure := func(float64) {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		largest = max(largest, stats.HeapAlloc)
	}
	audio := &loop{samples: append(chatter(3), silence(0.3)...), left: 20 * 60 * SampleRate}
	if _, err := Transcribe(t.Context(), models(fluent), audio, Options{Progress: measure}); err != nil {
		t.Fatal(err)
	}
	if largest > 25<<20 { // The samples come to 73 MiB.
		t.Errorf("the heap reached %d MiB", largest>>20)
	}
}

func TestLanguageIsSettledByMostOfTheSpeech(t *testing.T) {
	engine := func(clip Clip) Recognition {
		heard := fluent(clip)
		heard.Language = cmp.Or(clip.Language, map[bool]string{true: "ko", false: "fr"}[clip.Seconds() < 3])
		heard.Segments[0].Words[1].Text = heard.Language
		return heard
	}
	got := run(t, engine, slices.Concat(chatter(1), silence(5), chatter(12), silence(5), chatter(1)), Options{})
	if got.Language != "fr" || len(got.Segments) != 3 || strings.Contains(got.Text(), "ko") {
		t.Errorf("got %+v", got)
	}
}

type failing struct{ err error }

func (f failing) Read([]float32) (int, error) { return 0, f.err }

func TestErrorsEndIt(t *testing.T) {
	if _, err := Transcribe(t.Context(), models(fluent), failing{io.ErrUnexpectedEOF}, Options{}); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("a failing reader gave %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	endless := &loop{samples: silence(1), left: math.MaxInt}
	if _, err := Transcribe(ctx, models(fluent), endless, Options{Progress: func(float64) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gave %v", err)
	}
}
