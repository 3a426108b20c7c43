package pronounce

import (
	"slices"
	"strings"
)

// Function words lose their stress in running speech, wholly or in part.
var (
	unstressedWords = []string{
		"and", "or", "if", "in", "is", "it", "its", "it's", "as", "at", "by", "for", "from", "has", "have", "had", "his", "her",
		"he", "she", "we", "you", "they", "i", "my", "your", "their", "there", "this", "that", "these", "those", "with", "was",
		"were", "are", "be", "can", "will", "would", "i'm", "i'll", "i've", "i'd", "he's", "she's", "we're", "we've", "we'll",
		"you're", "you've", "you'll", "you'd", "they're", "they've", "they'll", "there's", "that's",
	}
	lightWords = []string{
		"about", "any", "been", "being", "but", "could", "him", "into", "me", "might", "not", "on", "onto", "our",
		"over", "should", "so", "some", "them", "under", "upon", "us", "when", "where", "which", "while",
	}
)

// weakForm returns the phonemes of a word that changes altogether in running
// speech, or "".
func (a Accent) weakForm(w word) string {
	if w.after == "" {
		return ""
	}
	choose := func(condition bool, yes, no string) string {
		if condition {
			return yes
		}
		return no
	}
	switch w.text {
	case "a":
		return "ɐ"
	case "an":
		return "ɐn"
	case "am":
		return "ɐm"
	case "than":
		return "ðɐn"
	case "the":
		return choose(w.beforeVowel(), "ðɪ", "ðə")
	case "to":
		return choose(w.beforeVowel(), "tʊ", "tə")
	case "into":
		return "ˌɪntʊ"
	case "of":
		return choose(a == American, "ʌv", "ɒv")
	case "from":
		return choose(a == American, "fɹʌm", "fɹɒm")
	case "was":
		return choose(a == American, "wʌz", "wɒz")
	case "and":
		return choose(a == American, "ænd", "and")
	case "were":
		return choose(w.beforeVowel(), "wɜːɹ", "wɜː")
	case "her":
		return choose(w.beforeVowel(), "hɜːɹ", "hɜː")
	case "your", "you're":
		return choose(a == American, "jʊɹ", "jɔː")
	case "for":
		if w.after == "the" {
			return choose(a == American, "fɚ", "fə")
		}
	}
	return ""
}

// stressMark returns the mark for w's main stress.
func (w word) stressMark() string {
	switch {
	case w.after == "" && !isAmong(w.text, "it", "me", "him", "her", "us", "them", "you"), w.before == "" && w.after == "":
		return primary
	case slices.Contains(unstressedWords, w.text):
		return ""
	case slices.Contains(lightWords, w.text):
		return secondary
	default:
		return primary
	}
}

// joinWords writes the words of a clause, running together the pairs that the
// voices learned as one.
func joinWords(said []string) string {
	var ipa strings.Builder
	for i, word := range said {
		if i > 0 && (!isAmong(word, "ðə", "ðɪ") || !isAmong(said[i-1], "ʌv", "ɒv", "ɪn", "fɚ", "fə")) {
			ipa.WriteByte(' ')
		}
		ipa.WriteString(word)
	}
	return ipa.String()
}
