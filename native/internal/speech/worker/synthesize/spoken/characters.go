package spoken

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/unicode/runenames"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// keptSigns are read together with the number beside them.
const keptSigns = "€£¥₹₩¢°µ×"

const superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"

// simplify rewrites text in ASCII and [keptSigns]. Accents and ornaments go,
// other signs become their names, and letters of another script are an error.
func simplify(text string) (string, error) {
	var simple strings.Builder
	characters := []rune(text)
	for i, r := range characters {
		if r >= ' ' && r <= '~' || strings.ContainsRune(keptSigns, r) {
			simple.WriteRune(r)
			continue
		}
		if strings.ContainsRune(superscripts, r) && (i == 0 || !strings.ContainsRune(superscripts, characters[i-1])) {
			simple.WriteByte('^')
		}
		switch replacement, replaced := replacementFor(r); {
		case replaced:
			simple.WriteString(replacement)
		case unicode.In(r, unicode.Mark, unicode.Cf):
		case isLoneGreek(characters, i):
			simple.WriteString(greekName(r))
		case unicode.In(r, unicode.Sc, unicode.Sm) && decompose(r) == "":
			simple.WriteString(" " + strings.TrimSuffix(strings.ToLower(runenames.Name(r)), " sign") + " ")
		case unicode.Is(unicode.No, r) && strings.Contains(decompose(r), "/"):
			simple.WriteString(" " + decompose(r))
		case decompose(r) != "":
			simple.WriteString(decompose(r))
		case unicode.In(r, unicode.Letter, unicode.Nd):
			word, _, _ := strings.Cut(string(characters[i:min(i+20, len(characters))]), " ")
			return "", fault.Invalid("an English voice cannot say %s", fault.Quote(word)).
				Next("write it in Latin letters, or set speech.voice to a Piper model for its language")
		default:
			simple.WriteByte(' ')
		}
	}
	return strings.Join(strings.Fields(simple.String()), " "), nil
}

// decompose returns the ASCII that r is a form of, as é is of e, or "".
func decompose(r rune) string {
	ascii := strings.Map(func(part rune) rune {
		switch {
		case unicode.Is(unicode.Mark, part):
			return -1
		case part == '⁄':
			return '/'
		}
		return part
	}, norm.NFKD.String(string(r)))
	if strings.ContainsFunc(ascii, func(part rune) bool { return part < ' ' || part > '~' }) {
		return ""
	}
	return ascii
}

// isLoneGreek tells a Greek letter used as a sign from one in a Greek word.
func isLoneGreek(text []rune, at int) bool {
	greek := func(i int) bool {
		return 0 <= i && i < len(text) && unicode.Is(unicode.Greek, text[i]) && unicode.IsLetter(text[i])
	}
	return greek(at) && !greek(at-1) && !greek(at+1)
}

func greekName(r rune) string {
	if r == 'μ' {
		return "µ" // the micro sign, which looks the same
	}
	_, name, _ := strings.Cut(strings.ToLower(runenames.Name(r)), " letter ")
	return " " + strings.Replace(name, "lamda", "lambda", 1) + " "
}

func replacementFor(r rune) (string, bool) {
	for _, entry := range replacements {
		if strings.ContainsRune(entry.characters, r) {
			return entry.with, true
		}
	}
	return "", false
}

var replacements = []struct{ characters, with string }{
	{"‘’ʼʻ´′", "'"}, {"“”„«»″", `"`}, {"‐‑‒–−", "-"}, {"—―", " - "}, {"•·、", ", "}, {"。", ". "}, {"™®", " "}, {"º", "°"},
	{"℃", "°C"}, {"℉", "°F"}, {"ß", "ss"}, {"æÆ", "ae"}, {"œŒ", "oe"}, {"øØ", "o"}, {"łŁ", "l"}, {"đĐðÐ", "d"}, {"þÞ", "th"}, {"ı", "i"},
	{"⁻", "-"}, {"→⇒⟶➡", " -> "}, {"≤", " <= "}, {"≥", " >= "}, {"≠", " != "}, {"≈", " about "}, {"±", " plus or minus "},
	{"÷", " divided by "}, {"√", " the square root of "}, {"©", " copyright "}, {"§", " section "}, {"№", " number "}, {"‰", " per mille "},
	{"⌘", " command "},
}
