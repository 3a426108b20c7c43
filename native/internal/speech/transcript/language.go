package transcript

import (
	"slices"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// Languages holds Whisper's language codes, in the order of their tokens.
var Languages = [...]string{
	"en", "zh", "de", "es", "ru", "ko", "fr", "ja", "pt", "tr", "pl", "ca", "nl", "ar", "sv", "it", "id", "hi", "fi", "vi",
	"he", "uk", "el", "ms", "cs", "ro", "da", "hu", "ta", "no", "th", "ur", "hr", "bg", "lt", "la", "mi", "ml", "cy", "sk",
	"te", "fa", "lv", "bn", "sr", "az", "sl", "kn", "et", "mk", "br", "eu", "is", "hy", "ne", "mn", "bs", "kk", "sq", "sw",
	"gl", "mr", "pa", "si", "km", "sn", "yo", "so", "af", "oc", "ka", "be", "tg", "sd", "gu", "am", "yi", "lo", "uz", "fo",
	"ht", "ps", "tk", "nn", "mt", "sa", "lb", "my", "bo", "tl", "mg", "as", "tt", "haw", "ln", "ha", "ba", "jw", "su",
}

// ParseLanguage returns Whisper's code for a language tag such as "en",
// "pt-BR" or "fr_FR.UTF-8". Nothing, or "auto", gives "", which means detect.
func ParseLanguage(tag string) (string, error) {
	code := strings.ToLower(strings.TrimSpace(tag))
	if end := strings.IndexAny(code, "-_."); end > 0 {
		code = code[:end]
	}
	if code == "" || code == "auto" {
		return "", nil
	}
	if known, ok := languageAliases[code]; ok {
		code = known
	}
	if !slices.Contains(Languages[:], code) {
		return "", fault.Invalid("%s is not the code of a language that Whisper knows", fault.Quote(tag)).
			Next("use a code such as en, fr or pt-BR, or leave it out to detect the language")
	}
	return code, nil
}

// languageAliases holds the standard codes for which Whisper has another.
var languageAliases = map[string]string{"nb": "no", "jv": "jw", "iw": "he", "in": "id", "ji": "yi", "fil": "tl", "cmn": "zh", "yue": "zh"}
