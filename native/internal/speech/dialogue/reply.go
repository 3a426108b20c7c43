package dialogue

import (
	"slices"
	"strings"
)

// A Meaning is what a spoken reply amounts to.
type Meaning string

// The meanings. Any reply can be one of the first four.
const (
	Nothing       Meaning = "nothing" // no words were spoken
	Unclear       Meaning = "unclear"
	StopListening Meaning = "stop_listening"
	StopTalking   Meaning = "stop_talking"
	Prompt        Meaning = "prompt"
	Yes           Meaning = "yes"
	No            Meaning = "no"
	Chosen        Meaning = "chosen"
)

// Phrases are listed in the form that [wordsOf] gives.
var (
	hesitations = []string{"um", "umm", "uh", "er", "erm", "hm", "hmm", "mm", "ah", "oh"}
	// "Okay" is here because people also say it while they are still deciding.
	courtesies = append([]string{"ok", "okay", "please", "thanks", "thank you"}, hesitations...)

	plainYeses = []string{"yes", "yeah", "yep", "yup"}
	yeses      = append([]string{
		"sure", "allow", "allow it", "allow that", "allow once", "allow it once", "approve", "approve it", "approved",
		"i approve", "go ahead", "go for it", "do it", "proceed", "confirm", "confirmed", "of course",
	}, plainYeses...)
	noes = []string{
		"no", "nope", "nah", "deny", "deny it", "denied", "reject", "reject it", "rejected", "decline",
		"dont", "do not", "dont do it", "do not do it", "dont do that", "do not do that", "dont allow",
		"do not allow", "dont allow it", "do not allow it", "no way", "cancel",
	}
)

// AsPrompt judges a reply that may be anything. Its meaning is [Prompt] unless
// it is empty or addressed to the loop itself.
func AsPrompt(heard string) Meaning {
	if meaning, settled := generalMeaning(heard); settled {
		return meaning
	}
	return Prompt
}

// AsConsent judges the reply to a request for permission. It is [Yes] or [No]
// only if every word of it says so.
func AsConsent(heard string) Meaning {
	if meaning, settled := generalMeaning(heard); settled {
		return meaning
	}
	switch words := wordsOf(heard); {
	// "Yeah" by itself is what Whisper most often makes of a mumble.
	case isTentative(heard), saysOnly(words, "yeah"):
		return Unclear
	case saysOnly(words, yeses...):
		return Yes
	case saysOnly(words, noes...):
		return No
	default:
		return Unclear
	}
}

// generalMeaning recognises the replies that mean the same whatever was asked.
func generalMeaning(heard string) (meaning Meaning, settled bool) {
	switch words := wordsOf(withoutSoundLabels(heard)); {
	case len(skipping(words, hesitations)) == 0:
		return Nothing, true
	case saysOnly(words, "stop listening", "stop listening now"):
		return StopListening, true
	case saysOnly(words, "stop talking", "stop talking now", "stop speaking"):
		return StopTalking, true
	default:
		return "", false
	}
}

// withoutSoundLabels drops what a recogniser writes for noise, such as "[BLANK_AUDIO]" or "(coughs)".
func withoutSoundLabels(heard string) string {
	closers := map[rune]rune{'[': ']', '(': ')', '*': '*', '♪': '♪'}
	var closer rune
	return strings.Map(func(r rune) rune {
		switch {
		case closer == 0 && closers[r] == 0:
			return r
		case closer == 0:
			closer = closers[r]
		case r == closer:
			closer = 0
		}
		return ' '
	}, heard)
}

// isTentative recognises a reply that asks back, trails off or was cut short.
func isTentative(heard string) bool {
	heard = strings.TrimSpace(heard)
	return strings.ContainsAny(heard, "?？…") || strings.Contains(heard, "..") || strings.TrimRight(heard, "-–—") != heard
}

// saysOnly reports whether words are one or more of phrases, courtesies apart.
func saysOnly(words []string, phrases ...string) bool {
	said := false
	for words = skipping(words, courtesies); len(words) > 0; words = skipping(words, courtesies) {
		length := prefixLength(words, phrases)
		if length == 0 {
			return false
		}
		words, said = words[length:], true
	}
	return said
}

// skipping returns words without any of phrases at their start.
func skipping(words, phrases []string) []string {
	for length := prefixLength(words, phrases); length > 0; length = prefixLength(words, phrases) {
		words = words[length:]
	}
	return words
}

// prefixLength returns the length of the longest of phrases that words start with.
func prefixLength(words, phrases []string) (longest int) {
	for _, phrase := range phrases {
		if len(words) == 0 || !strings.HasPrefix(phrase, words[0]) {
			continue
		}
		if wanted := strings.Fields(phrase); slices.Equal(words[:min(len(wanted), len(words))], wanted) {
			longest = max(longest, len(wanted))
		}
	}
	return longest
}

// wordsOf returns the words of text in lower case and without apostrophes. The
// signs that tell C from C++ and C# count as words.
func wordsOf(text string) []string {
	text = strings.ToLower(text)
	for _, swap := range [][2]string{{"'", ""}, {"’", ""}, {"+", " plus "}, {"#", " sharp "}, {"&", " and "}} {
		text = strings.ReplaceAll(text, swap[0], swap[1])
	}
	return strings.FieldsFunc(text, func(r rune) bool { return !isWordRune(r) })
}
