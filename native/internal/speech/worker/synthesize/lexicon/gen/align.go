package main

import (
	"math"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/synthesize/lexicon"
)

// A sound is what one letter stands for: nothing, a phone, or two as in "x".
type sound struct {
	count  uint8
	phones [2]lexicon.Phone
}

func soundOf(phones []lexicon.Phone) sound {
	s := sound{count: uint8(len(phones))}
	copy(s.phones[:], phones)
	return s
}

// A spelling pairs a letter with a sound, whatever its stress.
type spelling struct {
	letter byte
	sound  sound
}

func spellingOf(letter byte, s sound) spelling {
	s.phones = [2]lexicon.Phone{s.phones[0].Sound(), s.phones[1].Sound()}
	return spelling{letter, s}
}

// align shares out each word's phones among its letters. It starts from the
// words with a phone to a letter, then re-aligns all by what the last round saw.
func align(entries []entry) {
	for i, e := range entries {
		if len(e.word) == len(e.phones) {
			for at := range e.phones {
				entries[i].byLetter = append(entries[i].byLetter, soundOf(e.phones[at:at+1]))
			}
		}
	}
	const rounds = 4
	for round := range rounds {
		counts := map[spelling]int{}
		for _, e := range entries {
			for at, s := range e.byLetter {
				counts[spellingOf(e.word[at], s)]++
			}
		}
		// Whole numbers, so that ties break alike on every machine.
		score := func(s spelling) int {
			count := counts[s]
			if round == 0 && s.sound.count == 0 {
				count = 500
			}
			return int(16 * math.Log2(float64(count)+0.25))
		}
		for i, e := range entries {
			entries[i].byLetter = bestAlignment(e, score)
		}
	}
}

// bestAlignment returns nil for what is not a plain word, or has too many phones.
func bestAlignment(e entry, score func(spelling) int) []sound {
	if len(e.phones) > 2*len(e.word) || strings.ContainsAny(e.word, ".-") {
		return nil
	}
	type step struct {
		reached     bool
		score, took int
	}
	// steps[i][j] is the best way for i letters to make j phones.
	steps := make([][]step, len(e.word)+1)
	for i := range steps {
		steps[i] = make([]step, len(e.phones)+1)
	}
	steps[0][0].reached = true
	for i := range len(e.word) {
		for j, from := range steps[i] {
			for took := 0; from.reached && took <= min(2, len(e.phones)-j); took++ {
				total := from.score + score(spellingOf(e.word[i], soundOf(e.phones[j:j+took])))
				if to := &steps[i+1][j+took]; !to.reached || total >= to.score {
					*to = step{true, total, took}
				}
			}
		}
	}
	sounds := make([]sound, len(e.word))
	for i, j := len(e.word), len(e.phones); i > 0; i-- {
		took := steps[i][j].took
		sounds[i-1] = soundOf(e.phones[j-took : j])
		j -= took
	}
	return sounds
}
