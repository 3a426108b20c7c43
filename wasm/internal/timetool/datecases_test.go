package timetool

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

// A dateCase is a row of phrases.jsonl or stamps.jsonl, which ../shared/cases/README.md describes.
type dateCase struct {
	Input  map[string]any
	Expect meaning
}

type meaning struct {
	Start, End, Grain string
	Within, Refuse    bool
	Any, Stated       []meaning
}

// An answer is what a tool made of a text. Start is empty if it refused.
type answer struct {
	Start, End string
	Assumed    []string
}

// A verdict says how an answer compares with a case.
type verdict string

const (
	right         verdict = "right"
	refused       verdict = "refused"
	statedOther   verdict = "another reading, stated"
	silentlyWrong verdict = "silently wrong"
)

// TestDateReferenceCases scores the phrases and timestamps beside the repository, if they are there.
func TestDateReferenceCases(t *testing.T) {
	for _, suite := range []struct {
		file, tool string
		ask        func(*testing.T, dateCase) answer
		minPercent int
	}{
		{"phrases", "time_parse", askParse, 90},
		{"stamps", "time_parse", askParse, 95},
		{"stamps", "time_convert", askConvert, 95},
		{"stamps", "time_between", askBetween, 95},
	} {
		t.Run(suite.file+"/"+suite.tool, func(t *testing.T) {
			cases, counts := readDateCases(t, suite.file), map[verdict]int{}
			for _, c := range cases {
				got := suite.ask(t, c)
				result := c.judge(t, got)
				counts[result]++
				if result == silentlyWrong {
					t.Errorf("%s: %v is %+v, want %+v", result, c.Input["text"], got, c.Expect)
				} else if result != right {
					t.Logf("%s: %v is %+v, want %+v", result, c.Input["text"], got, c.Expect)
				}
			}
			t.Log(counts)
			if 100*counts[right] < suite.minPercent*len(cases) {
				t.Errorf("%d of %d are right, want %d%%", counts[right], len(cases), suite.minPercent)
			}
		})
	}
}

func readDateCases(t *testing.T, name string) (cases []dateCase) {
	rows, err := os.ReadFile("../../../../shared/cases/" + name + ".jsonl")
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("there are no reference cases beside the repository")
	} else if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(rows)) {
		var c dateCase
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		cases = append(cases, c)
	}
	return cases
}

// call runs a tool at the case's time, and reports whether it answered.
func (c dateCase) call(t *testing.T, name string, input map[string]any, output any) bool {
	encoded, err := json.Marshal(input)
	if err != nil {
		t.Fatal(err)
	}
	request := tool.Request{Tool: name, Input: encoded, SystemZone: "UTC", Now: c.instant(t, c.Input["now"].(string)).UnixMilli()}
	response := tool.NewServer(Tools()...).Serve(t.Context(), request, nil)
	if response.Error != nil {
		return false
	}
	encoded, err = json.Marshal(response.Output)
	err = errors.Join(err, json.Unmarshal(encoded, output))
	if err != nil {
		t.Fatal(err)
	}
	return true
}

func askParse(t *testing.T, c dateCase) answer {
	var out struct {
		Result, End string
		Assumed     []string
	}
	c.call(t, "time_parse", maps.Clone(c.Input), &out)
	return answer{out.Result, out.End, out.Assumed}
}

func askConvert(t *testing.T, c dateCase) answer {
	var out struct {
		Target struct {
			Start string `json:"local_datetime"`
			End   string `json:"end_datetime"`
		}
		Assumed []string
	}
	input := map[string]any{"datetime": c.Input["text"], "to_timezone": c.Input["timezone"]}
	c.call(t, "time_convert", input, &out)
	return answer{out.Target.Start, out.Target.End, out.Assumed}
}

// askBetween measures from 1970, so that the seconds are the text's Unix time.
func askBetween(t *testing.T, c dateCase) answer {
	var out struct {
		Seconds int64 `json:"signed_seconds"`
		Assumed []string
	}
	input := map[string]any{"from": c.Input["text"], "to": "1970-01-01T00:00:00Z", "timezone": c.Input["timezone"]}
	if !c.call(t, "time_between", input, &out) {
		return answer{}
	}
	// Whole seconds cannot show a fraction or a span's end, so those are taken as expected.
	fraction := time.Duration(0)
	if !c.Expect.Refuse {
		fraction = time.Duration(c.instant(t, c.Expect.Start).Nanosecond())
	}
	return answer{time.Unix(-out.Seconds, 0).Add(fraction).UTC().Format(time.RFC3339Nano), c.Expect.End, out.Assumed}
}

// instant reads a date or a date-time, which is in the case's zone unless it has an offset.
func (c dateCase) instant(t *testing.T, text string) time.Time {
	location, err := zone.Load(c.Input["timezone"].(string))
	if err != nil {
		t.Fatal(err)
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", time.DateOnly} {
		if instant, err := time.ParseInLocation(layout, text, location); err == nil {
			return instant.In(location)
		}
	}
	t.Fatalf("%q is no date", text)
	return time.Time{}
}

func (c dateCase) judge(t *testing.T, got answer) verdict {
	matches := func(want meaning) bool { return c.matches(t, got, want) }
	stated := len(got.Assumed) > 0
	switch {
	case got.Start == "" && c.Expect.Refuse:
		return right
	case got.Start == "":
		return refused
	case matches(c.Expect), slices.ContainsFunc(c.Expect.Any, matches), stated && slices.ContainsFunc(c.Expect.Stated, matches):
		return right
	case stated:
		return statedOther
	}
	return silentlyWrong
}

func (c dateCase) matches(t *testing.T, got answer, want meaning) bool {
	if want.Refuse {
		return false
	}
	start, wantStart := c.instant(t, got.Start), c.instant(t, want.Start)
	if want.Within {
		wantEnd := c.instant(t, want.End)
		if len(want.End) == len(time.DateOnly) {
			wantEnd = wantEnd.AddDate(0, 0, 1).Add(-time.Second)
		}
		return !start.Before(wantStart) && !start.After(wantEnd)
	}
	if want.End != "" && (got.End == "" || !c.instant(t, got.End).Equal(c.instant(t, want.End))) {
		return false
	}
	switch want.Grain {
	case "millisecond":
		return start.Truncate(time.Millisecond).Equal(wantStart)
	case "second", "minute", "hour":
		return start.Truncate(time.Second).Equal(wantStart) && (want.End != "" || got.End == "")
	case "day":
		return start.Format(time.DateOnly) == wantStart.Format(time.DateOnly) && (want.End != "" || got.End == "")
	}
	// "In two years" is a day, which a case may know only to the month or the year.
	layout := map[string]string{"month": "2006-01", "year": "2006"}[want.Grain]
	return start.Equal(wantStart) || got.End == "" && layout != "" && start.Format(layout) == wantStart.Format(layout)
}
