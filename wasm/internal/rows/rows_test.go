package rows_test

import (
	"fmt"
	"testing"

	"github.com/opencode-utilities/opencode-utilities/wasm/internal/rows"
)

func TestFind(t *testing.T) {
	const table = "a|1\nab|2|x\r\nab|3\nb|4\nc|5"
	for key, want := range map[string]string{
		"a": "[[1]]", "ab": "[[2 x] [3]]", "b": "[[4]]", "c": "[[5]]", "": "[]", "aa": "[]", "ab|2": "[]", "d": "[]",
	} {
		if got := fmt.Sprint(rows.Find(table, key)); got != want {
			t.Errorf("Find(%q) = %s, want %s", key, got, want)
		}
	}
}
