// Package wer measures word error rates, for tests and benchmarks.
package wer

// A Count sums errors over some texts. The zero Count is empty.
type Count struct {
	// Errors counts the words that were changed, left out or added.
	Errors int
	// Words counts the words of the references.
	Words int
}

// Add compares one more hypothesis with its reference, after [Words].
func (c *Count) Add(reference, hypothesis string) {
	want, got := Words(reference), Words(hypothesis)
	distances := make([]int, len(got)+1)
	for j := range distances {
		distances[j] = j
	}
	for i, wanted := range want {
		diagonal := distances[0]
		distances[0] = i + 1
		for j, word := range got {
			if word != wanted {
				diagonal++
			}
			diagonal, distances[j+1] = distances[j+1], min(diagonal, distances[j]+1, distances[j+1]+1)
		}
	}
	c.Errors += distances[len(got)]
	c.Words += len(want)
}

// Rate returns the errors per word: 0.05 is 5%.
func (c Count) Rate() float64 { return float64(c.Errors) / float64(max(c.Words, 1)) }

// Rate returns the word error rate of one hypothesis.
func Rate(reference, hypothesis string) float64 {
	var count Count
	count.Add(reference, hypothesis)
	return count.Rate()
}
