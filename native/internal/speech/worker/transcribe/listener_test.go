package transcribe

import (
	"slices"
	"strings"
	"testing"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/transcript"
)

func says(text string, end float64) Recognition {
	return Recognition{Language: "en", Segments: []transcript.Segment{{End: end, Text: text}}}
}

func TestAShortClipIsCheckedOnTheFullWindow(t *testing.T) {
	const right = "Please hold while we try to connect you."
	with := func(change func(*Recognition)) Recognition {
		heard := says("Peas hold while we cry to connect you.", 4)
		change(&heard)
		return heard
	}
	for name, quick := range map[string]Recognition{
		"doubled":    says(right+" "+right, 4),
		"cut short":  says("Please hold while", 1),
		"too little": says("Please", 4),
		"empty":      says(" ...", 4),
		"endless":    with(func(r *Recognition) { r.Unfinished = true }),
		"unsure":     with(func(r *Recognition) { r.Confidence, r.NoSpeech = -1.5, 0.9 }),
	} {
		engine := func(clip Clip) Recognition {
			if clip.Thorough {
				return says(right, 4)
			}
			return quick
		}
		if got := run(t, engine, chatter(4), Options{Quick: true}).Text(); got != right {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestOnlyAQuickTranscriptionUsesAShortWindow(t *testing.T) {
	for _, quick := range []bool{false, true} {
		var thorough []bool
		run(t, func(clip Clip) Recognition {
			thorough = append(thorough, clip.Thorough)
			return fluent(clip)
		}, chatter(4), Options{Quick: quick})
		if !slices.Equal(thorough, []bool{!quick}) {
			t.Errorf("with Quick %v, the full window was asked for %v", quick, thorough)
		}
	}
}

func TestWhatTheModelInsistsOn(t *testing.T) {
	for _, c := range []struct {
		name  string
		heard Recognition
		want  string
	}{
		{"a speaker repeats", says("I said no, never. I said no, never.", 4), "I said no, never. I said no, never."},
		{"mumbling", Recognition{Segments: []transcript.Segment{{End: 4, Text: "Something like that, maybe."}}, Confidence: -1.4, NoSpeech: 0.2}, "Something like that, maybe."},
		{"noise", Recognition{Segments: []transcript.Segment{{End: 4, Text: "Thanks for watching!"}}, Confidence: -1, NoSpeech: 0.7}, ""},
		{"music", Recognition{Segments: []transcript.Segment{{End: 4, Text: strings.Repeat("2 %, ", 30)}}, NoSpeech: 0.4, Unfinished: true}, ""},
		{"a loop", Recognition{Segments: []transcript.Segment{{End: 4, Text: "We went home" + strings.Repeat(" and so on", 9) + " an"}}, Unfinished: true}, "We went home and so on"},
		{"text after the end", Recognition{Segments: []transcript.Segment{{End: 4, Text: "That is all for today."}, {Start: 4, End: 9, Text: "That is"}}}, "That is all for today."},
		{"broken text", says(" Caf\xc3  au\nlait for everyone ", 99), "Caf au lait for everyone"},
	} {
		engine := func(Clip) Recognition {
			heard := c.heard
			heard.Segments = slices.Clone(heard.Segments)
			return heard
		}
		got := run(t, engine, chatter(4), Options{Language: "en"})
		if got.Text() != c.want || len(got.Segments) > 0 && got.Segments[len(got.Segments)-1].End > 4 {
			t.Errorf("%s: got %+v, want %q", c.name, got.Segments, c.want)
		}
	}
}

func TestALongClipThatSkipsIsHalvedAtAPause(t *testing.T) {
	engine := func(clip Clip) Recognition {
		if clip.Seconds() > 15 {
			return says("Only the first sentence of many was written down, and the rest was left out of it.", 5)
		}
		return fluent(clip)
	}
	got := run(t, engine, slices.Concat(chatter(11), silence(0.4), chatter(9)), Options{}).Segments
	if len(got) != 2 || got[0].End < 11 || got[1].Start != got[0].End || got[1].Start > 11.4 || got[1].End != 20.4 {
		t.Errorf("got %+v", got)
	}
}

func TestWithoutLoop(t *testing.T) {
	for text, want := range map[string]string{
		"Hello.|Bye.|Bye.|Bye.|Bye.|By":           "Hello.|Bye.",
		"the cat sat sat sat sat sat sa":          "the cat sat",
		"你好谢谢你谢谢你谢谢你谢谢你谢":                         "你好谢谢你",
		"nothing here is said more than one time": "nothing here is said more than one time",
	} {
		var segments []transcript.Segment
		for part := range strings.SplitSeq(text, "|") {
			segments = append(segments, transcript.Segment{Text: part})
		}
		var got []string
		for _, segment := range withoutLoop(segments) {
			got = append(got, segment.Text)
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func FuzzWithoutLoop(f *testing.F) {
	f.Add("a a a a", "a a")
	f.Add("", "ééé")
	f.Fuzz(func(t *testing.T, first, second string) {
		first, second = strings.ToValidUTF8(first, ""), strings.ToValidUTF8(second, "")
		for _, segment := range withoutLoop([]transcript.Segment{{Text: first}, {Text: second}}) {
			if !strings.Contains(first+second, segment.Text) || segment.Text == "" {
				t.Errorf("made up %q", segment.Text)
			}
		}
	})
}
