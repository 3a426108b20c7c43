package pronounce

import (
	"slices"
	"strings"
	"unicode"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/synthesize/lexicon"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/synthesize/spoken"
)

// An Accent is a way of speaking English, by its name in espeak-ng.
type Accent string

// The accents.
const (
	American Accent = "en-us"
	British  Accent = "en"
)

// AccentOf returns the accent nearest to an espeak-ng language, if that is English.
func AccentOf(language string) (accent Accent, english bool) {
	language = strings.ToLower(language)
	if strings.HasPrefix(language, string(American)) {
		return American, true
	}
	return British, language == "en" || strings.HasPrefix(language, "en-")
}

// English returns the phonemes of a phrase that [spoken.English] wrote.
func English(phrase string, accent Accent) string {
	var ipa strings.Builder
	for clause, mark := range spoken.Clauses(phrase) {
		if ipa.Len() > 0 {
			ipa.WriteByte(' ')
		}
		ipa.WriteString(accent.clause(strings.Fields(clause)) + mark)
	}
	return ipa.String()
}

// A word is a word of a clause, with the neighbours that can change how it is said.
type word struct {
	before, text, after string
	phones              []lexicon.Phone
	// next is the first phone of the word after, if there is one.
	next lexicon.Phone
}

func (w word) beforeVowel() bool { return w.after != "" && w.next.IsVowel() }

func (a Accent) clause(texts []string) string {
	padded := slices.Concat([]string{""}, texts, []string{""})
	said := make([]string, len(texts))
	var next lexicon.Phone
	for i := len(texts) - 1; i >= 0; i-- {
		w := word{before: padded[i], text: padded[i+1], after: padded[i+2], next: next}
		w.phones = w.lookUp()
		said[i] = a.weakForm(w)
		if said[i] == "" {
			said[i] = a.transcribe(w)
		}
		if len(w.phones) > 0 {
			next = w.phones[0]
		}
	}
	// Every clause has a primary stress, even one made only of function words.
	if last := len(said) - 1; last >= 0 && !strings.Contains(strings.Join(said, ""), primary) {
		w := word{text: texts[last]}
		w.phones = w.lookUp()
		said[last] = a.transcribe(w)
	}
	return joinWords(said)
}

func (w word) lookUp() []lexicon.Phone {
	if unicode.IsUpper(rune(w.text[0])) {
		return lexicon.Spell(w.text)
	}
	if w.text == "read" && slices.Contains(beforeParticiple, w.before) {
		return lexicon.Find("red")
	}
	find := lexicon.Find
	if w.isVerb() {
		find = lexicon.FindVerb
	}
	if phones := find(w.text); phones != nil {
		return phones
	}
	return lexicon.Guess(w.text)
}

// The neighbours that show how a word is used.
var (
	beforeParticiple = []string{
		"have", "has", "had", "i've", "we've", "you've", "they've", "was", "were", "been", "be", "is", "are", "already",
	}
	beforeVerb = []string{
		"to", "i", "we", "you", "they", "he", "she", "it", "who", "which", "that", "please", "not", "don't",
		"doesn't", "didn't", "can", "can't", "cannot", "could", "will", "won't", "would", "should", "must", "may",
		"might", "i'll", "we'll", "you'll", "let's", "also", "still", "now", "always", "never", "just",
	}
	determiners = []string{
		"the", "a", "an", "this", "that", "these", "those", "my", "your", "our", "their",
		"his", "her", "its", "each", "every", "any", "some", "no", "another",
	}
	objects = []string{
		"the", "a", "an", "this", "these", "those", "my", "your", "our", "their",
		"his", "her", "its", "it", "them", "me", "us", "him", "all",
	}
)

// isVerb guesses from its neighbours whether w is used as a verb.
func (w word) isVerb() bool {
	switch {
	case slices.Contains(determiners, w.before):
		return false
	case w.before == "" && w.after != "to" && w.after != "of" && isAmong(w.text, "use", "close"):
		return true
	default:
		return slices.Contains(beforeVerb, w.before) || slices.Contains(objects, w.after)
	}
}

func isAmong(word string, words ...string) bool { return slices.Contains(words, word) }
