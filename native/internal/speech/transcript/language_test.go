package transcript

import (
	"testing"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

func TestParseLanguage(t *testing.T) {
	for text, want := range map[string]Language{
		"": {}, "Auto": {}, "EN": {Code: "en"}, "pt-BR": {Code: "pt"}, "fr_FR.UTF-8": {Code: "fr"}, "nb": {Code: "no"}, "haw": {Code: "haw"},
		" English (US) ": {Code: "en"}, "Brazilian Portuguese": {Code: "pt"}, "espanol": {Code: "es"}, "Latin American Spanish": {Code: "es"},
		"Norwegian Nynorsk": {Code: "nn"}, "日本語": {Code: "ja"}, "हिन्दी": {Code: "hi"}, "UK English": {Code: "en"}, "uk": {Code: "uk"}, "uk-UA": {Code: "uk"},
		"zh": {Code: "zh"}, "zh-Hant-TW": {Code: "zh"}, "zh-Hant-CN": {Code: "zh"},
		"zh-CN": {"zh", true}, "zh_CN.UTF-8": {"zh", true}, "zh-Hans": {"zh", true}, "Chinese (Simplified)": {"zh", true},
	} {
		if got, err := ParseLanguage(text); got != want || err != nil {
			t.Errorf("ParseLanguage(%q) = %+v, %v", text, got, err)
		}
	}
	for _, code := range Languages {
		if got, err := ParseLanguage(languageNames[code][0]); got.Code != code || err != nil {
			t.Errorf("the name of %s gave %+v, %v", code, got, err)
		}
	}
	for _, tag := range []string{"xx", "-", "klingon"} {
		if _, err := ParseLanguage(tag); !fault.Is(err, fault.InputInvalid) {
			t.Errorf("ParseLanguage(%q) gave %v", tag, err)
		}
	}
}
