package fault

import "strings"

// Nearest returns the candidate with the smallest Levenshtein distance from
// text, ignoring case, and that distance. It serves "did you mean" hints.
func Nearest(text string, candidates []string) (nearest string, edits int) {
	const maxRunes = 64 // limits the work; no real name is longer
	typed := []rune(strings.ToLower(text))
	typed = typed[:min(len(typed), maxRunes)]
	edits = -1
	for _, candidate := range candidates {
		if d := editDistance(typed, []rune(strings.ToLower(candidate))); edits < 0 || d < edits {
			nearest, edits = candidate, d
		}
	}
	return nearest, edits
}

func editDistance(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j := range b {
			substitution := diagonal
			if a[i] != b[j] {
				substitution++
			}
			diagonal = row[j+1]
			row[j+1] = min(substitution, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
