// Command gen writes the pronouncing dictionary and the letter-to-sound
// rules of package lexicon, from the CMU Pronouncing Dictionary and
// additions.txt. It needs npm. Run it with go generate in that package.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/synthesize/lexicon"
)

// An entry is a word and, where they could be aligned, the phones of each letter.
type entry struct {
	word     string
	phones   []lexicon.Phone
	byLetter []sound
}

func main() {
	measure := flag.Bool("measure", false, "write nothing; report how rules trained on nine words in ten do on the tenth")
	flag.Parse()
	if err := run(*measure); err != nil {
		log.Fatal(err)
	}
}

func run(measure bool) error {
	entries, err := readEntries()
	if err != nil {
		return err
	}
	align(entries)
	words := map[string][]lexicon.Phone{}
	for i := range entries {
		refine(&entries[i])
		words[entries[i].word] = entries[i].phones
	}
	if measure {
		report(entries)
		return nil
	}
	return errors.Join(
		os.WriteFile("dictionary.bin", lexicon.EncodeDictionary(words), 0o644),
		os.WriteFile("rules.bin", []byte(train(entries)), 0o644),
	)
}

func report(entries []entry) {
	var seen, unseen []entry
	for i, e := range entries {
		if i%10 != 0 {
			seen = append(seen, e)
		} else if e.byLetter != nil {
			unseen = append(unseen, e)
		}
	}
	rules, right := train(seen), 0
	for _, e := range unseen {
		if slices.EqualFunc(rules.Sound(e.word), e.phones, func(a, b lexicon.Phone) bool { return a.Sound() == b.Sound() }) {
			right++
		}
	}
	fmt.Printf("%d entries; every sound right in %.1f%% of %d unseen words\n", len(entries), 100*float64(right)/float64(len(unseen)), len(unseen))
}
