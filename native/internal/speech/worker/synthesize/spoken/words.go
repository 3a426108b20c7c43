package spoken

import (
	"strings"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/synthesize/lexicon"
)

// maxWordLength is the length past which letters are read in pieces.
const maxWordLength = 30

// readWord reads a run of letters, which may be several words in camel case.
func (r *reader) readWord() {
	r.take(isLetter)
	for r.ahead(1) == '\'' && isLetter(r.ahead(2)) {
		r.at++
		r.take(isLetter)
	}
	text := r.block[r.start:r.at]
	if len(text) > 2 && r.skip("(s)") {
		text += "s"
	}
	if len(text) == 1 {
		r.add(r.loneLetter(text))
		return
	}
	lower := strings.ToLower(text)
	stem, _, _ := strings.Cut(text, "'")
	if len(stem) > 2 && len(text) <= maxWordLength && !inCapitals(strings.TrimSuffix(stem, "s")) && lexicon.Lookup(lower[:len(stem)]) != nil {
		r.add(lower) // GitHub, iOS, McDonald's
		return
	}
	if len(text) == 2 && inCapitals(text) && r.ahead(1) == '&' {
		r.add(text) // AT&T
		return
	}
	for text != "" {
		end := partLength(text)
		r.add(r.wordOrLetters(strings.Trim(text[:end], "'")))
		text = text[end:]
	}
}

func inCapitals(text string) bool { return text == strings.ToUpper(text) }

// partLength returns the length of the first word in "parseHTTPReply".
func partLength(text string) int {
	for i := 1; i < min(len(text), maxWordLength); i++ {
		if !isUpper(text[i]) {
			continue
		}
		rest := text[i+1:]
		plural := strings.HasPrefix(rest, "s") && (len(rest) == 1 || !isLower(rest[1]))
		if isLower(text[i-1]) || isUpper(text[i-1]) && rest != "" && isLower(rest[0]) && !plural {
			return i
		}
	}
	return min(len(text), maxWordLength)
}

// loneLetter tells the words "a" and "I" from letters.
func (r *reader) loneLetter(letter string) string {
	inProse := !r.glued() && r.behind(1) != '-' && isOneOf(r.ahead(1), " *_") && r.at < len(r.block)
	isLabel := isAmong(r.nextWord(), "and", "or", "is", "to", "was") || letter == "A" && r.last != "" && !r.isShouted()
	if letter == "I" && !r.glued() || inProse && !isLabel && strings.EqualFold(letter, "a") {
		return strings.ToLower(letter)
	}
	return strings.ToUpper(letter)
}

// isShouted reports whether the word before, or else the one after, is an
// ordinary word in capitals.
func (r *reader) isShouted() bool {
	neighbour := r.nextWord()
	if before := r.start - 1 - len(r.last); r.last != "" && before >= 0 {
		neighbour = r.block[before : r.start-1]
		return len(neighbour) > 1 && neighbour != r.last && neighbour == strings.ToUpper(r.last)
	}
	return len(neighbour) > 1 && inCapitals(neighbour) && isSaidAsWord(strings.ToLower(neighbour))
}

var romanNumerals = map[string]string{
	"II": "two", "III": "three", "IV": "four", "VII": "seven", "VIII": "eight", "IX": "nine", "XII": "twelve",
}

// wordOrLetters decides whether text is said or spelled.
func (r *reader) wordOrLetters(text string) string {
	lower := strings.ToLower(text)
	capitals := strings.TrimSuffix(strings.TrimSuffix(text, "s"), "'")
	if number, found := romanNumerals[text]; found {
		return number
	}
	switch {
	case len(text) <= 2 && !strings.ContainsAny(lower, "aeiouy'"), len(text) == 1:
		return strings.ToUpper(text)
	case len(capitals) < 2 || !inCapitals(capitals) || strings.Contains(capitals, "'"):
		return lower
	case isSaidAsWord(strings.ToLower(capitals)), isAmong(lower, "it", "us", "am") && r.isShouted():
		return lower
	case capitals != text:
		return capitals + "'s"
	default:
		return capitals
	}
}

// isSaidAsWord tells NASA and WARNING from FBI and HTTPS.
func isSaidAsWord(letters string) bool {
	if len(letters) <= 3 {
		return lexicon.IsShortWord(letters) || isAmong(letters, "dom", "gif", "gui", "lan", "sha", "sim", "wan", "wav")
	}
	syllables := len(strings.FieldsFunc(letters, func(r rune) bool { return !strings.ContainsRune("aeiouy", r) }))
	return lexicon.Lookup(letters) != nil || lexicon.Sayable(letters) && (syllables > 1 || lexicon.Find(letters) != nil)
}
