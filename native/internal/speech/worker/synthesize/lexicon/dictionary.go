// Package lexicon knows how English words are pronounced: from a dictionary,
// from the words they are built of, or from their spelling. Its data comes from
// ./gen and is searched where it lies, so there is nothing to load.
package lexicon

import (
	_ "embed"
	"maps"
	"slices"
	"sort"
	"strings"
)

//go:generate go run ./gen

// The dictionary is a run of entries sorted by word. An entry is one byte for
// the number of letters it shares with the word before, its other letters, and
// its phones with the high bit set. Every so often an entry shares nothing, so
// a search can start at any zero byte.
//
//go:embed dictionary.bin
var dictionary string

const (
	maxShared    = ' ' - 1
	phoneBit     = 0x80
	restartEvery = 16
)

// verbMark ends the entry for the verb, where a word is said in two ways.
const verbMark = "/v"

// Lookup returns the dictionary's phones for a lower-case word, or nil.
func Lookup(word string) []Phone {
	restart := func(at int) int { return strings.LastIndexByte(dictionary[:at+1], 0) }
	after := sort.Search(len(dictionary), func(at int) bool {
		letters, _, _ := cutEntry(dictionary[restart(at):])
		return letters > word
	})
	if after == 0 {
		return nil
	}
	var current []byte
	for block := dictionary[restart(after-1):after]; block != ""; {
		letters, phones, rest := cutEntry(block)
		current = append(current[:block[0]], letters...)
		if string(current) == word {
			return decodePhones(phones)
		}
		block = rest
	}
	return nil
}

func cutEntry(entries string) (letters, phones, rest string) {
	middle := 1
	for entries[middle] < phoneBit {
		middle++
	}
	end := middle
	for end < len(entries) && entries[end] >= phoneBit {
		end++
	}
	return entries[1:middle], entries[middle:end], entries[end:]
}

func decodePhones(encoded string) []Phone {
	phones := make([]Phone, len(encoded))
	for i := range phones {
		phones[i] = Phone(encoded[i] &^ phoneBit)
	}
	return phones
}

// EncodeDictionary returns dictionary.bin for words of printable ASCII.
func EncodeDictionary(words map[string][]Phone) []byte {
	var encoded []byte
	previous := ""
	for i, word := range slices.Sorted(maps.Keys(words)) {
		shared := 0
		for i%restartEvery != 0 && shared < min(len(word), len(previous), maxShared) && word[shared] == previous[shared] {
			shared++
		}
		encoded = append(append(encoded, byte(shared)), word[shared:]...)
		for _, phone := range words[word] {
			encoded = append(encoded, byte(phone)|phoneBit)
		}
		previous = word
	}
	return encoded
}
