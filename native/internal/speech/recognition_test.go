package speech

import (
	"slices"
	"strings"
	"testing"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/assets"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/transcript"
	"github.com/opencode-utilities/opencode-utilities/wasm/options"
)

func TestChoiceOfModel(t *testing.T) {
	for _, c := range []struct {
		installed, language string
		small, offline      bool
		want                string
	}{
		{want: "parakeet"},
		{small: true, want: "base"},
		{language: "ja", want: "base"},
		{language: "de", want: "parakeet"},
		{installed: "base", want: "base"},
		{installed: "tiny base small", want: "small"},
		{installed: "tiny parakeet", want: "parakeet"},
		{installed: "tiny parakeet base", want: "parakeet, then base"},
		{installed: "tiny parakeet base", small: true, want: "base"},
		{installed: "tiny parakeet", small: true, want: "base"},
		{installed: "tiny parakeet", small: true, offline: true, want: "tiny"},
		{installed: "tiny", small: true, want: "tiny"},
		{installed: "tiny parakeet", language: "ja", want: "base"},
		{installed: "tiny parakeet", language: "ja", offline: true, want: "tiny"},
		{installed: "tiny parakeet small", language: "ja", want: "small"},
	} {
		have := inventory{offline: c.offline, has: func(model assets.Model) bool { return strings.Contains(c.installed, model.Name) }}
		model, fallback := have.forLanguage(assets.MustFindModel(have.defaultModel(!c.small)), c.language)
		if got := strings.TrimSuffix(model.Name+", then "+fallback, ", then "); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestOptionsReachEveryRecognition(t *testing.T) {
	newProject(t)
	call := newCall(t)
	call.Options.Speech = options.Speech{Language: "Chinese (Simplified)", Vocabulary: []string{"OpenCode"}}
	got, _, err := chooseRecognition(call, "", "", []string{"kubectl"})
	if err != nil || got.Language != (transcript.Language{Code: "zh", Simplified: true}) || got.Model.Name != "base" || !slices.Equal(got.Vocabulary, []string{"kubectl", "OpenCode"}) {
		t.Errorf("got %+v, %v", got, err)
	}
	if got, _, err := chooseRecognition(call, "", "auto", nil); err != nil || got.Language.Code != "" {
		t.Errorf("auto gave %+v, %v", got, err)
	}
}

func TestParakeetsPromptNamesTheSmallChoice(t *testing.T) {
	p := newProject(t)
	const input = `{"model":"parakeet","folder":"models"}`
	needs := p.request("speech_install", input, p.request("speech_install", input).Needs...).Needs
	if len(needs) != 1 || needs[0].Metadata["bytes"] != int64(2_661_368_302) || needs[0].Metadata["note"] != "the model base is the small choice, at 291 MB" {
		t.Errorf("needs %+v", needs)
	}
}

func TestWordsAreInAResultOnlyOnRequest(t *testing.T) {
	segment := transcript.Segment{Text: "Hello.", Words: []transcript.Word{{End: 1, Text: "Hello."}}}
	heard := transcript.Transcript{Segments: slices.Repeat([]transcript.Segment{segment}, 500), Gaps: []transcript.Gap{{End: 1}}}
	if got, truncated := resultOf(heard, false); truncated || got.Segments[0].Words != nil || len(got.Gaps) != 1 {
		t.Errorf("without words: %v, %+v", truncated, got.Segments[0])
	}
	if got, truncated := resultOf(heard, true); !truncated || len(got.Segments[0].Words) != 1 || sizeAsJSON(got) > maxResultSize {
		t.Errorf("with words: %v, %+v", truncated, got.Segments[0])
	}
	if !strings.Contains(string(formatJSON(heard)), `"words"`) {
		t.Error("a .json file lacks the words")
	}
}
