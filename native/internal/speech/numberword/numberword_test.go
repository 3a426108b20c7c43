package numberword

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestNames(t *testing.T) {
	for n, want := range map[int64][2]string{
		0: {"zero", "zeroth"}, 12: {"twelve", "twelfth"}, 40: {"forty", "fortieth"}, 21: {"twenty one", "twenty first"},
		1_000_300: {"one million three hundred", "one million three hundredth"},
	} {
		if got := [2]string{Cardinal(n), Ordinal(n)}; got != want {
			t.Errorf("%d is %q", n, got)
		}
	}
}

func TestParseUndoesCardinal(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		n := random.Int64N(1 << random.IntN(49))
		words := strings.Fields(Cardinal(n))
		if value, length := Parse(append(words, "files")); value != n || length != len(words) {
			t.Fatalf("%q gave %d from %d words", words, value, length)
		}
	}
}
