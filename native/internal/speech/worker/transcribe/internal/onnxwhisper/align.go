package onnxwhisper

import "math"

// alignmentHeads lists the cross-attention heads that follow the speech, as
// {layer, head}, by the number of layers. They are the published alignment_heads.
var alignmentHeads = map[int][][2]int{
	4:  {{2, 2}, {3, 0}, {3, 2}, {3, 3}, {3, 4}, {3, 5}},
	6:  {{3, 1}, {4, 2}, {4, 3}, {4, 7}, {5, 1}, {5, 2}, {5, 4}, {5, 6}},
	12: {{5, 3}, {5, 9}, {8, 0}, {8, 4}, {8, 7}, {8, 8}, {9, 0}, {9, 7}, {9, 9}, {10, 5}},
}

// alignmentDelay is how many seconds late those heads are: the median, against forced alignments.
var alignmentDelay = map[int]float64{4: 0.09, 6: -0.04}

// align returns the position in the audio at which each token starts. It takes a
// row for each token: where each of some heads attended as the token was chosen.
func align(attention [][]float32, heads int) []int {
	if len(attention) == 0 {
		return nil
	}
	positions := len(attention[0]) / heads
	scores := make([][]float32, len(attention))
	for i := range scores {
		scores[i] = make([]float32, positions)
	}
	// Some positions draw attention from every token, so each is standardised over the tokens.
	mean, square := make([]float32, heads*positions), make([]float32, heads*positions)
	for _, row := range attention {
		for i, weight := range row {
			mean[i] += weight / float32(len(attention))
			square[i] += weight * weight / float32(len(attention))
		}
	}
	scale := square
	for i := range scale {
		scale[i] = float32(1 / math.Sqrt(float64(max(square[i]-mean[i]*mean[i], 0))+1e-12))
	}
	for token, row := range attention {
		for head := range heads {
			for position := range positions {
				i := head*positions + position
				scores[token][position] += (row[i] - mean[i]) * scale[i]
			}
		}
	}
	return warp(scores)
}

// warp is dynamic time warping. It gives each position to one row, in order, for
// the highest total score, and returns each row's first position. It overwrites scores.
func warp(scores [][]float32) []int {
	positions := len(scores[0])
	for row := range scores {
		for position := range positions {
			best := float32(0)
			switch {
			case row > 0 && position > 0:
				best = max(scores[row][position-1], scores[row-1][position-1])
			case row > 0:
				best = -math.MaxFloat32 / 2
			case position > 0:
				best = scores[row][position-1]
			}
			scores[row][position] += best
		}
	}
	starts := make([]int, len(scores))
	for row, position := len(scores)-1, positions-1; row > 0 && position > 0; position-- {
		if scores[row-1][position-1] >= scores[row][position-1] {
			starts[row] = position
			row--
		}
	}
	return starts
}
