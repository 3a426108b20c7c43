package transcript

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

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

// ParakeetLanguages holds the codes of the languages that Parakeet knows.
var ParakeetLanguages = []string{
	"bg", "cs", "da", "de", "el", "en", "es", "et", "fi", "fr", "hr", "hu", "it", "lt", "lv", "mt", "nl", "pl", "pt", "ro", "ru", "sk", "sl", "sv", "uk",
}

// Alphabet returns the alphabet of one of [ParakeetLanguages].
func Alphabet(code string) *unicode.RangeTable {
	switch code {
	case "bg", "ru", "uk":
		return unicode.Cyrillic
	case "el":
		return unicode.Greek
	}
	return unicode.Latin
}

// A Language is the one to expect in a recording. The zero Language means to detect it.
type Language struct {
	// Code is one of [Languages].
	Code string
	// Simplified asks for Chinese in Simplified characters.
	Simplified bool
}

// ParseLanguage reads a tag such as "en", "pt-BR" or "fr_FR.UTF-8", or a name such
// as "German", "Deutsch" or "English (US)". Nothing, or "auto", gives the zero Language.
func ParseLanguage(text string) (Language, error) {
	parts := strings.FieldsFunc(fold(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
	if strings.TrimSpace(text) == "" || len(parts) > 0 && parts[0] == "auto" {
		return Language{}, nil
	}
	code := findLanguage(parts)
	if code == "" {
		return Language{}, fault.Invalid("%s is not a language that the models know", fault.Quote(text)).
			Next("use a name or a code such as English, fr or pt-BR, or leave it out to detect the language")
	}
	has := func(markers ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return slices.Contains(markers, part) })
	}
	return Language{code, code == "zh" && has("cn", "sg", "hans", "simplified", "简体", "简体中文") && !has("hant")}, nil
}

// findLanguage returns the code for the words of a tag or a name, or "".
func findLanguage(words []string) string {
	// Names come first, or "UK English" would be Ukrainian.
	name := " " + strings.Join(words, " ") + " "
	found, longest := "", 0
	for _, code := range Languages {
		for _, known := range languageNames[code] {
			if len(known) > longest && strings.Contains(name, " "+fold(known)+" ") {
				found, longest = code, len(known)
			}
		}
	}
	if found != "" || len(words) == 0 {
		return found
	}
	if code := cmp.Or(languageAliases[words[0]], words[0]); slices.Contains(Languages[:], code) {
		return code
	}
	return ""
}

// fold drops case and accents, so that "espanol" is "Español".
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text))
}

// languageAliases holds the standard codes for which Whisper has another.
var languageAliases = map[string]string{"nb": "no", "jv": "jw", "iw": "he", "in": "id", "ji": "yi", "fil": "tl", "cmn": "zh", "yue": "zh"}
