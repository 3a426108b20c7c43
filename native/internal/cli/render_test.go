package cli

import (
	"context"
	"strings"
	"testing"

	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

func TestRender(t *testing.T) {
	type row struct {
		Name string   `json:"name"`
		Tags []string `json:"tags,omitempty"`
	}
	type series struct {
		Time []string   `json:"time"`
		High []*float64 `json:"high"`
	}
	type result struct {
		Rows  []row  `json:"rows"`
		Date  string `json:"date"`
		Daily series `json:"daily"`
	}
	defined := tool.Define(tool.Spec{Name: "time_calendar"},
		func(context.Context, *tool.Call, struct{}) (result, error) { return result{}, nil })

	var got strings.Builder
	err := render(&got, defined, result{
		Rows:  []row{{Name: "a\x1b[2J"}, {Name: "b", Tags: []string{"x", "y"}}},
		Date:  "2027-02-10",
		Daily: series{Time: []string{"Mon", "Tue", "Wed"}, High: []*float64{new(1.5), nil, new(9.0)}},
	}, 80)
	const want = `date  2027-02-10

rows
  name   tags
  a [2J  -
  b      x, y

daily
  time  high
  Mon   1.5
  Tue   -
  Wed   9

  high  ▁ █  1.5 to 9

 February 2027
 Mo  Tu  We  Th  Fr  Sa  Su
  1   2   3   4   5   6   7
  8   9 [10] 11  12  13  14
 15  16  17  18  19  20  21
 22  23  24  25  26  27  28
`
	if err != nil || got.String() != want {
		t.Errorf("got %v\n%s", err, &got)
	}
}

func TestTablesFitTheScreen(t *testing.T) {
	got := sideBySide([][]string{{"name", "東京🍵", "e\u0301"}, {"who", "Ann\nBo", "-"}, {"left", "1 hour", "-"}}, 20)
	const want = "  name    who\n  東京🍵  Ann\n          Bo\n  e\u0301       -\n\n" +
		"  name    left\n  東京🍵  1 hour\n  e\u0301       -\n"
	if got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestWrap(t *testing.T) {
	if got := wrap("one two three\nunbreakable a", 7); got != "one two\n  three\nunbreakable\n  a" {
		t.Errorf("got %q", got)
	}
}
