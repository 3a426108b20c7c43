package transcribe

import (
	"slices"
	"strings"
	"unicode"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/transcript"
)

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

func hasWords(text string) bool { return strings.ContainsFunc(text, isWordy) }

// repeats reports whether the text ends by saying something twice. People do
// that too, so it is a reason to listen again and not to drop anything.
func repeats(text string) bool {
	const shortestEcho = 4
	letters := slices.DeleteFunc([]rune(strings.ToLower(text)), func(r rune) bool { return !isWordy(r) })
	for period := 1; period <= len(letters)/2; period++ {
		if echo(letters, period) >= max(period, shortestEcho) {
			return true
		}
	}
	return false
}

// echo counts the characters at the end of text that match those a period before.
func echo(text []rune, period int) (count int) {
	for i := len(text) - 1; i >= period && unicode.ToLower(text[i]) == unicode.ToLower(text[i-period]); i-- {
		count++
	}
	return count
}

// withoutLoop cuts the text of a model that never stopped, after the first
// round of whatever it was repeating at the end.
func withoutLoop(segments []transcript.Segment) []transcript.Segment {
	var text []rune
	for _, segment := range segments {
		text = append(text, []rune(segment.Text+" ")...)
	}
	keep := len(text)
	text = text[:max(0, len(text)-1)] // The loop may break off within a word.
	for period := 1; period <= len(text)/3; period++ {
		if count := echo(text, period); count >= 2*period {
			keep = min(keep, wordEnd(text, len(text)-count, period))
		}
	}
	var kept []transcript.Segment
	for _, segment := range segments {
		runes := []rune(segment.Text)
		if segment.Text = strings.TrimSpace(string(runes[:max(0, min(keep, len(runes)))])); hasWords(segment.Text) {
			kept = append(kept, segment)
		}
		keep -= len(runes) + 1
	}
	return kept
}

// wordEnd moves a cut to the next space, if the loop has any. A loop seems to
// begin within a word when the word before it ends alike.
func wordEnd(text []rune, cut, period int) int {
	if space := slices.Index(text[cut-1:][:period], ' '); space >= 0 {
		return cut - 1 + space
	}
	return cut
}
