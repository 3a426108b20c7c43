package lexicon

import (
	_ "embed"
	"slices"
)

//go:embed rules.bin
var rules Rules

// Rules is a decision tree that gives the sound of a letter from its [Context].
// Its nodes are four bytes each, in pre-order. A question is a place in the
// context, a value, and the little-endian count of the nodes for "yes", which
// those for "no" follow. A leaf is [Leaf], a count, and up to two phones.
type Rules string

// The layout of [Rules].
const (
	NodeSize = 4
	Leaf     = 0xff
)

// A Context is what the rules may ask about one letter.
type Context [18]byte

// ContextOf describes word[at]. Words are read from the end, since suffixes
// decide stress, so the phones after the letter are known.
func ContextOf(word string, at int, after []Phone) Context {
	letter := func(offset int) byte {
		if i := at + offset; 0 <= i && i < len(word) {
			return word[i]
		}
		return 0
	}
	phone := func(i int) byte {
		if 0 <= i && i < len(after) {
			return byte(after[i]) + 1
		}
		return 0
	}
	var syllablesAfter, toStress, vowelsBefore byte
	for _, p := range after {
		if p.IsVowel() {
			syllablesAfter++
			if p.Stress() == Primary && toStress == 0 {
				toStress = syllablesAfter
			}
		}
	}
	for i := range at {
		if isVowelLetter(word[i]) && !isVowelLetter(word[i+1]) {
			vowelsBefore++
		}
	}
	kind := func(offset int) byte {
		if isVowelLetter(letter(offset)) {
			return 2
		}
		return min(letter(offset), 1)
	}
	return Context{
		letter(0), letter(1), letter(-1), letter(2), letter(-2), letter(3), letter(-3), letter(4), letter(-4),
		phone(0), phone(1), phone(slices.IndexFunc(after, Phone.IsVowel)),
		min(syllablesAfter, 3), min(toStress, 3), min(vowelsBefore, 2), kind(-1), kind(1), kind(2),
	}
}

func isVowelLetter(letter byte) bool {
	switch letter {
	case 'a', 'e', 'i', 'o', 'u', 'y':
		return true
	}
	return false
}

// Sound returns the likeliest phones for a word of lower-case letters.
func (r Rules) Sound(word string) []Phone {
	var phones []Phone
	for at := len(word) - 1; at >= 0; at-- {
		context, node := ContextOf(word, at, phones), r
		for node[0] != Leaf {
			skip := 1
			if context[node[0]] != node[1] {
				skip += int(node[2]) | int(node[3])<<8
			}
			node = node[skip*NodeSize:]
		}
		phones = append(decodePhones(string(node[2:2+node[1]])), phones...)
	}
	return withOneStress(phones)
}

// withOneStress leaves exactly one primary stress: the last, or else the first vowel.
func withOneStress(phones []Phone) []Phone {
	stressed := false
	for i, phone := range slices.Backward(phones) {
		if phone.Stress() == Primary {
			if stressed {
				phones[i] = phone.With(Secondary)
			}
			stressed = true
		}
	}
	if first := slices.IndexFunc(phones, Phone.IsVowel); !stressed && first >= 0 {
		phones[first] = phones[first].With(Primary)
	}
	return phones
}
