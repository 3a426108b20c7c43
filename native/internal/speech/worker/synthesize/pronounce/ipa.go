package pronounce

import (
	"slices"
	"strings"

	. "github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/synthesize/lexicon" //nolint:revive,staticcheck // the rules below are all phone names
)

// The stress marks, which go just before the vowel.
const (
	primary   = "ˈ"
	secondary = "ˌ"
)

// plain is each sound where no rule below applies: American, then British if it differs.
var plain = [...][2]string{
	AA: {"ɑː"}, AE: {"æ", "a"}, AH: {"ʌ"}, AO: {"ɔː"}, AW: {"aʊ"}, AY: {"aɪ"}, EH: {"ɛ"}, ER: {"ɜː"}, EY: {"eɪ"},
	IH: {"ɪ"}, IX: {"ᵻ", "ɪ"}, IY: {"iː"}, OC: {"ɔ", "ɒ"}, OL: {"ɑː", "ɒ"}, OW: {"oʊ", "əʊ"}, OY: {"ɔɪ"}, UH: {"ʊ"}, UW: {"uː"},
	B: {"b"}, CH: {"tʃ"}, D: {"d"}, DH: {"ð"}, F: {"f"}, G: {"ɡ"}, HH: {"h"}, JH: {"dʒ"}, K: {"k"}, L: {"l"}, M: {"m"},
	N: {"n"}, NG: {"ŋ"}, P: {"p"}, R: {"ɹ"}, S: {"s"}, SH: {"ʃ"}, T: {"t"}, TH: {"θ"}, V: {"v"}, W: {"w"}, Y: {"j"},
	YB: {"", "j"}, Z: {"z"}, ZH: {"ʒ"},
}

// edge stands for what lies beyond either end of a word.
const edge = ZH + 1

// A place is a phone among its neighbours.
type place struct {
	before, phone, after, afterNext Phone
	// linked says that a vowel comes next, in this word or the one after.
	linked bool
}

// transcribe writes a word's phones in IPA.
func (a Accent) transcribe(w word) string {
	phones := slices.Clone(w.phones)
	if a == American {
		phones = slices.DeleteFunc(phones, func(p Phone) bool { return p == YB })
	}
	main := mainStress(phones)
	if a == British && isAmong(w.text, "what", "what's", "because", "of", "from", "was", "wasn't") {
		phones[main] = OL.With(Primary)
	}
	padded := slices.Concat([]Phone{edge}, phones, []Phone{edge, edge})
	var ipa strings.Builder
	for i, phone := range phones {
		at := place{before: padded[i], phone: phone, after: padded[i+2], afterNext: padded[i+3]}
		at.linked = at.after.IsVowel() || at.after == edge && w.beforeVowel()
		sound := a.sound(at)
		switch {
		case i == main:
			ipa.WriteString(w.stressMark())
		case phone.Stress() != Unstressed && sound != "ə" && carriesSecondary(phones, i, main):
			ipa.WriteString(secondary)
		}
		ipa.WriteString(sound)
	}
	return ipa.String()
}

// mainStress returns the index of the last primary stress, or else the first vowel.
func mainStress(phones []Phone) int {
	for i, phone := range slices.Backward(phones) {
		if phone.Stress() == Primary {
			return i
		}
	}
	return slices.IndexFunc(phones, Phone.IsVowel)
}

// carriesSecondary reports whether a lesser stress is marked. Beside the main
// one it is not, except in a run of stressed syllables such as spelled letters.
func carriesSecondary(phones []Phone, i, main int) bool {
	between := phones[min(i, main)+1 : max(i, main)]
	spelled := i < main && slices.ContainsFunc(phones[:i], func(p Phone) bool { return p.Stress() != Unstressed })
	return spelled || slices.ContainsFunc(between, Phone.IsVowel)
}

func (a Accent) sound(at place) string {
	special := at.british
	if a == American {
		special = at.american
	}
	if ipa, applies := special(); applies {
		return ipa
	}
	if ipa, applies := at.reduced(); applies {
		return ipa
	}
	forms := plain[at.phone.Sound()]
	if a == British && forms[1] != "" {
		return forms[1]
	}
	return forms[0]
}

func isWeak(p Phone) bool { return p.IsVowel() && p.Stress() == Unstressed }

// reduced gives the unstressed vowels that both accents share.
func (at place) reduced() (string, bool) {
	switch {
	case at.phone == AH && at.before == edge && at.after != edge && (at.after != N || at.afterNext.IsVowel()):
		return "ɐ", true
	case at.phone == AE:
		return "ɐ", true
	case at.phone == AH && at.before == Y && at.afterNext.IsVowel():
		return "ʊ", true // regular
	case at.phone == AH && at.before != edge:
		return "ə", true
	case at.phone == IY && at.after.IsVowel() && at.after != AH && at.after != ER:
		return "ɪ", true
	case at.phone == IY, at.phone.Sound() == IY && at.after == AH:
		return "i", true
	}
	return "", false
}

func (at place) american() (string, bool) {
	afterVowel := at.before.IsVowel() || at.before == R
	switch {
	case at.phone == T && afterVowel && isWeak(at.after):
		return "ɾ", at.afterNext != N // as in "better", but not "button"
	case at.phone == R && at.before.Sound() == AY && !at.after.IsVowel():
		return "ɚ", true // expired
	case at.phone == ER && at.linked:
		return "ɚɹ", true
	case at.phone == ER:
		return "ɚ", true
	case at.phone.Sound() == ER && at.linked:
		return "ɜːɹ", true
	case at.phone.Sound() == EY && at.after == R:
		return "ɛ", true
	case at.phone.Sound() == OC && at.after == R:
		return "ɔː", true
	}
	return "", false
}

func (at place) british() (string, bool) {
	switch {
	case at.phone == R && at.before.Sound() == AY && !at.after.IsVowel():
		return "ə", true
	case at.phone == R && !at.linked:
		return "", true
	case at.phone == ER && at.linked:
		return "əɹ", true
	case at.phone == ER:
		return "ə", true
	case at.phone.Sound() == ER && at.linked:
		return "ɜːɹ", true
	case at.after != R:
		return "", false
	case at.phone.Stress() == Secondary && at.afterNext == IY:
		return "ə", true // January, repository
	case at.phone.Sound() == IH || at.phone.Sound() == IY:
		return "iə", at.phone.Stress() != Unstressed || !at.afterNext.IsVowel()
	case at.phone.Sound() == EY, at.phone.Sound() == EH && !at.afterNext.IsVowel():
		return "eə", true
	case at.phone.Sound() == UH:
		return "ʊə", true
	}
	return "", false
}
