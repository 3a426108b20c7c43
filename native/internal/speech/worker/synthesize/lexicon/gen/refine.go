package main

import (
	"slices"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/synthesize/lexicon"
)

// refine adds the distinctions that the source's American speech has lost but
// spelling keeps.
func refine(e *entry) {
	if e.byLetter == nil {
		return
	}
	var refined []lexicon.Phone
	rest := e.phones
	for at, s := range e.byLetter {
		start := len(refined)
		for range s.count {
			phone := rest[0]
			rest = rest[1:]
			if s.count == 1 && takesYod(phone, refined, e.word, at) {
				refined = append(refined, lexicon.YB)
			}
			refined = append(refined, refineVowel(phone, rest, e.word, at))
		}
		e.byLetter[at] = soundOf(refined[start:])
	}
	e.phones = refined
}

// takesYod reports whether Britain says "y" before phone, as in "tune" and "new".
func takesYod(phone lexicon.Phone, before []lexicon.Phone, word string, at int) bool {
	return (phone.Sound() == lexicon.UW || phone.Sound() == lexicon.UH) && len(before) > 0 &&
		slices.Contains([]lexicon.Phone{lexicon.T, lexicon.D, lexicon.N, lexicon.TH}, before[len(before)-1]) &&
		!strings.Contains(word[max(at-1, 0):at+1], "o")
}

// refineVowel refines the phone that word[at] spells, given the phones after it.
func refineVowel(phone lexicon.Phone, after []lexicon.Phone, word string, at int) lexicon.Phone {
	letter, ending := word[at], word[at:]
	afterW := letter == 'a' && (strings.HasSuffix(word[:at], "w") || strings.HasSuffix(word[:at], "wh") || strings.HasSuffix(word[:at], "qu"))
	beforeR := len(after) > 0 && after[0] == lexicon.R
	closedByR := beforeR && (len(after) == 1 || !after[1].IsVowel())

	switch phone.Sound() {
	case lexicon.AA:
		if (letter == 'o' || afterW) && !closedByR {
			return lexicon.OL.With(phone.Stress())
		}
	case lexicon.AO:
		long := strings.HasPrefix(ending, "ou") || strings.HasPrefix(ending, "oa")
		if letter == 'o' && !long && (!beforeR || strings.HasPrefix(ending, "orr")) || afterW && strings.HasPrefix(ending, "arr") {
			return lexicon.OC.With(phone.Stress())
		}
	case lexicon.EH:
		if letter == 'a' && beforeR && phone.Stress() == lexicon.Primary && !strings.HasPrefix(ending, "arr") {
			return lexicon.EY.With(lexicon.Primary) // various
		}
	case lexicon.IY:
		if phone.Stress() == lexicon.Secondary && (ending == "y" || ending == "ies" || ending == "es" && word[at-1] == 'i') {
			return lexicon.IY // the source stresses the end of "library"
		}
		if phone.Stress() == lexicon.Unstressed && letter == 'e' && word[:at] == "r" && len(after) > 0 && !after[0].IsVowel() {
			return lexicon.IX
		}
	case lexicon.AH, lexicon.IH:
		if phone.Stress() != lexicon.Unstressed || len(after) == 0 {
			break
		}
		inflection := ending == "ed" || ending == "es" || ending == "'s"
		prefix := letter == 'e' && slices.Contains([]string{"b", "d", "r", "pr"}, word[:at])
		abstract := strings.HasPrefix(ending, "ity") || strings.HasPrefix(ending, "itie") || strings.HasPrefix(ending, "ify") || strings.HasPrefix(ending, "ifie")
		beforeSonorant := after[0] == lexicon.L || after[0] == lexicon.N || after[0] == lexicon.M || beforeR
		switch {
		case at == 0 && strings.HasPrefix(word, "ex"):
			return lexicon.EH
		case inflection || prefix || abstract:
			return lexicon.IX
		case (letter == 'i' || letter == 'e') && !beforeSonorant,
			letter == 'i' && !beforeR && len(after) > 1 && after[1].IsVowel(),
			letter == 'a' && after[0] == lexicon.JH && at > 0:
			return lexicon.IH
		}
	}
	return phone
}
