package wer

import "testing"

func TestRate(t *testing.T) {
	for _, c := range []struct {
		reference, hypothesis string
		want                  float64
	}{
		{"Mister Smith isn't ill-disposed.", "mr. smith isn’t ill disposed", 0},
		{"one two three four", "1234", 0},
		{"two thousand three hundred forty-one, or fifty percent", "2,341 or 50%", 0},
		{"Désolé, appuyez sur sept", "desole appuyez sur 7", 0},
		{"a b c d", "a x c d", 0.25},
		{"a b c d", "b c d", 0.25},
		{"a b c d", "a b b c d e", 0.5},
		{"a b", "", 1},
		{"", "invented words", 2},
	} {
		if got := Rate(c.reference, c.hypothesis); got != c.want {
			t.Errorf("Rate(%q, %q) = %v, want %v", c.reference, c.hypothesis, got, c.want)
		}
	}
}
