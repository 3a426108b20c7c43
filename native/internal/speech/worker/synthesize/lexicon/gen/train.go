package main

import (
	"log"
	"math"
	"slices"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/synthesize/lexicon"
)

// A sample is one letter of one word, and the index of its sound.
type sample struct {
	context lexicon.Context
	sound   int
}

// minSamples is how many samples each answer to a question must have.
const minSamples = 2

// train grows the decision tree that best tells each letter's sound.
func train(entries []entry) lexicon.Rules {
	var byLetter ['z' + 1][]sample
	var sounds ['z' + 1][]sound
	for _, e := range entries {
		if strings.ContainsAny(e.word, "'/") {
			continue
		}
		after := e.phones
		for at, s := range e.byLetter {
			letter := e.word[at]
			after = after[s.count:]
			if !slices.Contains(sounds[letter], s) {
				sounds[letter] = append(sounds[letter], s)
			}
			byLetter[letter] = append(byLetter[letter], sample{lexicon.ContextOf(e.word, at, after), slices.Index(sounds[letter], s)})
		}
	}
	tree := leaf(sound{})
	for letter := byte('z'); letter >= 'a'; letter-- {
		tree = question(0, letter, grow(byLetter[letter], sounds[letter]), tree)
	}
	return lexicon.Rules(tree)
}

func leaf(s sound) []byte {
	return []byte{lexicon.Leaf, s.count, byte(s.phones[0]), byte(s.phones[1])}
}

func question(place int, value byte, yes, no []byte) []byte {
	if slices.Equal(yes, no) {
		return yes
	}
	nodes := len(yes) / lexicon.NodeSize
	if nodes > math.MaxUint16 {
		log.Fatalf("a branch of %d nodes does not fit the format", nodes)
	}
	return slices.Concat([]byte{byte(place), value, byte(nodes), byte(nodes >> 8)}, yes, no)
}

func grow(samples []sample, sounds []sound) []byte {
	counts := make([]int, len(sounds))
	for _, s := range samples {
		counts[s.sound]++
	}
	place, value, found := bestQuestion(samples, counts)
	if !found {
		return leaf(sounds[slices.Index(counts, slices.Max(counts))])
	}
	var yes, no []sample
	for _, s := range samples {
		if s.context[place] == value {
			yes = append(yes, s)
		} else {
			no = append(no, s)
		}
	}
	return question(place, value, grow(yes, sounds), grow(no, sounds))
}

// bestQuestion finds the question whose answers leave the least entropy.
func bestQuestion(samples []sample, counts []int) (place int, value byte, found bool) {
	least := entropy(counts)
	if least == 0 {
		return 0, 0, false
	}
	no := make([]int, len(counts))
	for p := range len(lexicon.Context{}) {
		var yesByValue [128][]int
		var totals [128]int
		for _, s := range samples {
			v := s.context[p]
			totals[v]++
			if yesByValue[v] == nil {
				yesByValue[v] = make([]int, len(counts))
			}
			yesByValue[v][s.sound]++
		}
		for v, yes := range yesByValue {
			if min(totals[v], len(samples)-totals[v]) < minSamples {
				continue
			}
			for i := range no {
				no[i] = counts[i] - yes[i]
			}
			if left := entropy(yes) + entropy(no); left < least {
				least, place, value, found = left, p, byte(v), true
			}
		}
	}
	return place, value, found
}

// entropy is that of a tally, times its size, in thousandths of a bit.
func entropy(counts []int) int {
	weigh := func(n int) int { return int(1000 * float64(n) * math.Log2(float64(n))) }
	total, parts := 0, 0
	for _, n := range counts {
		if n > 0 {
			total += n
			parts += weigh(n)
		}
	}
	return weigh(total) - parts
}
