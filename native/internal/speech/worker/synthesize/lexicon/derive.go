package lexicon

import (
	"slices"
	"strings"
)

// Find returns the phones of a lower-case word that is in the dictionary or is
// built from words that are, by affixes or as a compound. Otherwise it is nil.
func Find(word string) []Phone {
	// The fewer the parts, the likelier they are the right ones.
	for _, find := range []func(string) []Phone{Lookup, withSuffix(withSuffix(Lookup)), compound} {
		if phones := inflected(word, find); phones != nil {
			return phones
		}
	}
	return nil
}

// FindVerb is [Find] for a word used as a verb: "record" or "uses", say.
func FindVerb(word string) []Phone {
	if phones := inflected(word, func(stem string) []Phone { return Lookup(stem + verbMark) }); phones != nil {
		return phones
	}
	return Find(word)
}

// Guess returns phones for any lower-case word from its spelling alone. One
// that cannot be said, such as "xkcd", is spelled.
func Guess(word string) []Phone {
	if stem, possessive := strings.CutSuffix(word, "'s"); possessive && stem != "" {
		return plural(Guess(stem))
	}
	word = strings.ReplaceAll(word, "'", "")
	if phones := rules.Sound(word); Sayable(word) && slices.ContainsFunc(phones, Phone.IsVowel) {
		return phones
	}
	return Spell(word)
}

var onsetClusters = []string{
	"bh", "bl", "br", "ch", "chl", "chr", "cl", "cr", "cz", "dh", "dr", "dw", "dz", "fj", "fl", "fr", "gh", "gl", "gn",
	"gr", "gw", "kh", "kl", "kn", "kr", "kv", "kw", "ll", "mc", "pf", "ph", "phr", "pl", "pn", "pr", "ps", "rh", "sc",
	"sch", "schl", "schm", "schn", "schr", "schw", "scr", "sh", "shr", "sk", "sl", "sm", "sn", "sp", "sph", "spl", "spr",
	"sq", "st", "str", "sv", "sw", "th", "thr", "tr", "ts", "tw", "vl", "wh", "wr", "zh", "zw",
}

// Sayable reports whether lower-case letters could be an English word: they
// have a vowel, and the consonants before it can start a syllable.
func Sayable(letters string) bool {
	onset := strings.IndexAny(letters, "aeiouy")
	if len(letters) <= 3 {
		return onset == 1 && len(letters) == 3 // shorter ones are more often initials
	}
	return onset == 0 || onset == 1 || onset > 1 && slices.Contains(onsetClusters, letters[:onset])
}

// Spell returns the names of letters in either case, with the last stressed.
// A closing "'s" makes them plural.
func Spell(letters string) []Phone {
	if stem, many := strings.CutSuffix(letters, "'s"); many && stem != "" {
		return plural(Spell(stem))
	}
	var phones []Phone
	for _, letter := range strings.ToLower(letters) {
		phones = append(phones, Lookup(string(letter)+".")...)
	}
	return withOneStress(phones)
}

var suffixes = []struct {
	letters string
	attach  func(stem []Phone) []Phone
}{
	{"'s", plural}, {"s", plural}, {"es", plural}, {"ed", past}, {"'d", past},
	{"'ll", adding(AH, L)}, {"'ve", adding(AH, V)}, {"'re", adding(ER)},
	{"ing", adding(IH, NG)}, {"er", adding(ER)}, {"or", adding(ER)}, {"est", adding(IX, S, T)},
	{"ly", adding(L, IY)}, {"ness", adding(N, AH, S)}, {"less", adding(L, AH, S)}, {"ful", adding(F, AH, L)},
	{"ment", adding(M, AH, N, T)}, {"able", adding(AH, B, AH, L)}, {"ish", adding(IH, SH)},
	{"ize", adding(AY.With(Secondary), Z)}, {"ise", adding(AY.With(Secondary), Z)}, {"ify", adding(IX, F, AY.With(Secondary))},
}

// withSuffix extends find to stems that have a suffix themselves, such as
// "tokenize" in "tokenizer". A plural is never a stem.
func withSuffix(find func(string) []Phone) func(string) []Phone {
	return func(stem string) []Phone {
		if looksPlural(stem) {
			return nil
		}
		return inflected(stem, find)
	}
}

func looksPlural(word string) bool {
	return strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ss")
}

// inflected returns what find gives for word, or for its stem and one suffix.
func inflected(word string, find func(string) []Phone) []Phone {
	if phones := find(word); phones != nil {
		return phones
	}
	for _, suffix := range suffixes {
		rest, found := strings.CutSuffix(word, suffix.letters)
		if !found || len(rest) < 3 && suffix.letters[0] != '\'' || rest == "" {
			continue
		}
		for _, stem := range stems(rest, suffix.letters) {
			if phones := find(stem); phones != nil {
				return suffix.attach(phones)
			}
		}
	}
	return nil
}

// stems undoes the ways in which a suffix changes spelling, likeliest first.
func stems(rest, suffix string) []string {
	last := len(rest) - 1
	switch {
	case suffix == "s" || suffix[0] == '\'':
		return []string{rest}
	case rest[last] == 'i':
		return []string{rest[:last] + "y", rest}
	case !isVowelLetter(suffix[0]):
		return []string{rest}
	case rest[last] == rest[last-1]:
		return []string{rest, rest[:last]}
	default:
		return []string{rest + "e", rest}
	}
}

func adding(ending ...Phone) func([]Phone) []Phone {
	return func(stem []Phone) []Phone { return join(stem, ending) }
}

// join says a sound once where it both ends head and starts tail.
func join(head, tail []Phone) []Phone { return slices.Compact(append(head, tail...)) }

func plural(stem []Phone) []Phone {
	if len(stem) == 0 {
		return nil
	}
	switch stem[len(stem)-1] {
	case S, Z, SH, ZH, CH, JH:
		return append(stem, IX, Z)
	case P, T, K, F, TH:
		return append(stem, S)
	default:
		return append(stem, Z)
	}
}

func past(stem []Phone) []Phone {
	switch stem[len(stem)-1] {
	case T, D:
		return append(stem, IX, D)
	case P, K, F, TH, S, SH, CH:
		return append(stem, T)
	default:
		return append(stem, D)
	}
}

// prefixMark ends the entry for a prefix, as in "re-".
const prefixMark = "-"

// compound finds a prefix and a word, or the two words nearest in length.
func compound(word string) []Phone {
	const minPart = 3
	var best []Phone
	bestPart := 0
	for cut := 2; cut <= len(word)-minPart; cut++ {
		head, tail := word[:cut], word[cut:]
		if prefix := Lookup(head + prefixMark); prefix != nil {
			if stem := inflected(tail, Lookup); stem != nil && isPart(tail) {
				return append(prefix, stem...)
			}
		}
		part := min(len(head), len(tail))
		if looksPlural(head) {
			part = 1 // "name space" rather than "names pace"
		}
		if part <= bestPart || !isPart(head) || !isPart(tail) {
			continue
		}
		if first, second := Lookup(head), Lookup(tail); first != nil && second != nil {
			for i, phone := range second {
				if phone.Stress() == Primary {
					second[i] = phone.With(Secondary)
				}
			}
			best, bestPart = slices.Concat(first, second), part
		}
	}
	return best
}

// isPart reports whether word may be half of a compound. The dictionary's
// shortest entries are mostly names and initials, which would make a compound
// of almost anything.
func isPart(word string) bool { return len(word) > 3 || IsShortWord(word) }

var shortWords = []string{
	"an", "as", "at", "be", "by", "do", "go", "he", "if", "in", "is", "me", "my", "no", "of", "oh", "on", "or", "so", "to", "up",
	"we", "act", "add", "age", "air", "all", "and", "any", "app", "are", "arm", "art", "ask", "bad", "bag", "bar", "bed", "big",
	"bin", "bit", "bot", "box", "boy", "bug", "bus", "but", "buy", "can", "cap", "car", "cat", "cut", "day", "dev", "did", "dog",
	"dot", "due", "end", "env", "eye", "fan", "far", "few", "fit", "fix", "fly", "foo", "for", "fun", "gap", "get", "git", "got",
	"had", "has", "her", "hex", "hey", "him", "his", "hit", "hot", "how", "hub", "its", "job", "key", "kit", "lab", "let", "lib",
	"log", "lot", "low", "mac", "man", "map", "max", "may", "min", "mix", "mod", "net", "new", "nil", "nor", "not", "now", "off",
	"old", "one", "our", "out", "own", "pad", "pay", "pin", "pop", "put", "ram", "raw", "red", "rom", "row", "run", "say", "see",
	"set", "she", "sub", "sum", "sun", "tab", "tag", "tap", "the", "tip", "too", "top", "try", "two", "use", "var", "was", "way",
	"web", "why", "win", "yes", "yet", "you", "zip",
}

// IsShortWord reports whether word is an everyday word of two or three
// lower-case letters, as opposed to a name or initials.
func IsShortWord(word string) bool {
	return slices.Contains(shortWords, word)
}
