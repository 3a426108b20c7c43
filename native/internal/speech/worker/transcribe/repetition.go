package transcribe

import (
	"slices"
	"strings"
	"unicode"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/transcript"
)

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

func hasWords(text string) bool { return strings.ContainsFunc(text, isWordy) }

// letters returns a text's letters and digits, in lower case.
func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if !isWordy(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, text)
}

// repeats reports whether the text ends by saying something twice. People do
// that too, so it is a reason to listen again and not to drop anything.
func repeats(text string) bool {
	const minRepeat = 4
	runes := []rune(letters(text))
	for period := 1; period <= len(runes)/2; period++ {
		if repeated(runes, period) >= max(period, minRepeat) {
			return true
		}
	}
	return false
}

// repeated counts the elements at the end of a list that match those a period before.
func repeated[T comparable](list []T, period int) (count int) {
	for i := len(list) - 1; i >= period && list[i] == list[i-period]; i-- {
		count++
	}
	return count
}

// withoutLoop cuts the words of a model that never stopped, after the first
// round of whatever it was repeating at the end.
func withoutLoop(words []transcript.Word) []transcript.Word {
	var texts []string
	for _, word := range words[:max(0, len(words)-1)] { // The loop may break off within a word.
		texts = append(texts, letters(word.Text))
	}
	keep := len(words)
	for period := 1; period <= len(texts)/3; period++ {
		if count := repeated(texts, period); count >= 2*period {
			keep = min(keep, len(texts)-count)
		}
	}
	// A loop with no spaces in it, such as "ha-ha-ha", is one endless word.
	const maxWordBytes = 100
	return slices.DeleteFunc(words[:keep], func(word transcript.Word) bool { return len(word.Text) > maxWordBytes })
}
