package token

import (
	"math"
	"slices"
)

// suppressed lists the tokens for brackets, musical notes and such, with which
// subtitles describe sounds. It is the model's published suppress_tokens.
var suppressed = [...]ID{
	1, 2, 7, 8, 9, 10, 14, 25, 26, 27, 28, 29, 31, 58, 59, 60, 61,
	62, 63, 90, 91, 92, 93, 359, 503, 522, 542, 873, 893, 902, 918, 922, 931, 1350,
	1853, 1982, 2460, 2627, 3246, 3253, 3268, 3536, 3846, 3961, 4183, 4667, 6585, 6647, 7273, 9061, 9383,
	10428, 10929, 11938, 12033, 12331, 12562, 13793, 14157, 14635, 15265, 15618, 16553, 16604, 18362, 18956, 20075, 21675,
	22520, 26130, 26161, 26435, 28279, 29464, 31650, 32302, 32470, 36865, 42863, 47425, 49870, 50254,
}

// maxFirstTime bounds the first segment's start: clips begin with sound.
const maxFirstTime = FirstTime + 50

// impossible is the logit of a token that must not be chosen.
var impossible = float32(math.Inf(-1))

// Choose returns the likeliest token that may follow those chosen so far, and
// the logarithm of its probability. It overwrites the logits of the others.
// Text comes in segments, each between two times.
func Choose(logits []float32, chosen []ID) (ID, float64) {
	text, times := logits[:End+1], logits[FirstTime:]
	for _, id := range suppressed {
		text[id] = impossible
	}
	n := len(chosen)
	switch {
	case n == 0:
		text, times = nil, logits[FirstTime:maxFirstTime+1]
	case chosen[n-1] < FirstTime: // Within a segment, which cannot be empty.
		forbid(times[:latestTime(chosen)-FirstTime+1])
	case n == 1 || chosen[n-2] >= FirstTime: // A segment has just begun.
		times = nil
	default: // A segment has just ended.
		forbid(text[:End])
		forbid(times[:chosen[n-1]-FirstTime])
	}
	bestText, textMass := LogSumExp(text)
	bestTime, timeMass := LogSumExp(times)
	best := bestText
	// Neighbouring times share their probability, so they compete as one.
	if text == nil || timeMass > float64(text[bestText]) {
		best = FirstTime + bestTime
	}
	larger := max(textMass, timeMass)
	total := larger + math.Log(math.Exp(textMass-larger)+math.Exp(timeMass-larger))
	return best, float64(logits[best]) - total
}

func latestTime(chosen []ID) ID {
	for _, id := range slices.Backward(chosen) {
		if id >= FirstTime {
			return id
		}
	}
	return FirstTime
}

func forbid(logits []float32) {
	for i := range logits {
		logits[i] = impossible
	}
}

// LogSumExp returns the index of the largest logit, and the logarithm of the sum
// of all their exponentials.
func LogSumExp(logits []float32) (best ID, mass float64) {
	const negligible = 12
	largest := impossible
	for i, logit := range logits {
		if logit > largest {
			best, largest = ID(i), logit
		}
	}
	sum, floor := 0.0, largest-negligible
	for _, logit := range logits {
		if logit > floor {
			sum += math.Exp(float64(logit - largest))
		}
	}
	return best, float64(largest) + math.Log(sum)
}

// Probability returns the probability of one token among all.
func Probability(logits []float32, id ID) float64 {
	_, mass := LogSumExp(logits)
	return math.Exp(float64(logits[id]) - mass)
}

// Likeliest returns the index of the largest logit.
func Likeliest(logits []float32) int { return slices.Index(logits, slices.Max(logits)) }

// Stuck reports whether text tokens end in a loop that is too long to be speech.
func Stuck(text []ID) bool {
	const rounds, shortest = 4, 32
	for period := 1; period*rounds <= len(text); period++ {
		if length := max(period*rounds, shortest); length <= len(text) {
			if tail := text[len(text)-length:]; slices.Equal(tail[period:], tail[:length-period]) {
				return true
			}
		}
	}
	return false
}
