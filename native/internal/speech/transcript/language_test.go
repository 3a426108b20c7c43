package transcript

import (
	"testing"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

func TestParseLanguage(t *testing.T) {
	for tag, want := range map[string]string{"": "", "Auto": "", "EN": "en", "pt-BR": "pt", "fr_FR.UTF-8": "fr", "zh-Hant-TW": "zh", "nb": "no", "haw": "haw"} {
		if got, err := ParseLanguage(tag); got != want || err != nil {
			t.Errorf("ParseLanguage(%q) = %q, %v", tag, got, err)
		}
	}
	for _, tag := range []string{"xx", "-", "klingon"} {
		if _, err := ParseLanguage(tag); !fault.Is(err, fault.InputInvalid) {
			t.Errorf("ParseLanguage(%q) gave %v", tag, err)
		}
	}
}
