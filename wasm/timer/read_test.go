package timer_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/opencode-utilities/opencode-utilities/wasm/timer"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

func TestPagesCoverEveryTimerOnceInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	p, tagged := newProject(t), 0
	for i := range 57 {
		tag := []string{"a", `x","a`, "ab"}[random.IntN(3)]
		if tag == "a" {
			tagged++
		}
		p.call("set", `{"name":"%d","in":"%dm","tags":[%q]}`, i, random.IntN(20), tag)
	}
	for limit := 1; limit < 25; limit++ {
		var seen []string
		for offset := new(0); offset != nil; {
			var page struct {
				Total      int
				NextOffset *int
				Timers     []timer.Timer
			}
			text := p.call("list", `{"tag":"a","limit":%d,"offset":%d}`, limit, *offset)
			if err := json.Unmarshal([]byte(text), &page); err != nil || page.Total != tagged {
				t.Fatalf("want a total of %d: %s", tagged, text)
			}
			for _, found := range page.Timers {
				seen = append(seen, found.DeadlineUTC+found.Name)
			}
			offset = page.NextOffset
		}
		if !slices.IsSorted(seen) || len(slices.Compact(seen)) != tagged {
			t.Fatalf("pages of %d give %v", limit, seen)
		}
	}
	p.expect("list", `{"offset":500}`, `"total":57,"count":0,"nextOffset":null`)
}

func TestTagsFollowTheirTimer(t *testing.T) {
	p := newProject(t)
	p.set(`"name":"tea","in":"1m","tags":["a","b"]`)
	p.set(`"name":"tea","in":"2m","tags":["b","c"],"replace":true`)
	for tag, total := range map[string]int{"a": 0, "b": 1, "c": 1} {
		p.expect("list", `{"limit":1,"tag":"`+tag+`"}`, fmt.Sprintf(`"total":%d,"count":%[1]d`, total))
	}
	p.expect("delete", `{"name":"tea"}`, `"deleted":true`)
	p.expect("list", `{"offset":1,"tag":"b"}`, `"total":0`)
}

// Rows may be 4 KB each, so a scan of 10,000 would block OpenCode.
func TestNoStatementScansTheRowsOfTimers(t *testing.T) {
	p := newProject(t)
	p.set(`"name":"tea","in":"0s","tags":["a"],"wake":true`)
	p.beforeStatement = func(statement string) error {
		plan, err := runOn(p.db, timer.Statement{SQL: "EXPLAIN QUERY PLAN " + statement, Args: make([]any, 15)})
		for _, row := range plan {
			if step := row[3].(string); strings.HasPrefix(step, "SCAN timers") && !strings.Contains(step, "COVERING INDEX") {
				t.Errorf("%s\nis run as %s", statement, step)
			}
		}
		return err
	}
	for _, name := range []string{"list", "check", "news", "summary", "overview"} {
		p.expect(name, `{}`, `"tea"`)
	}
	p.expect("list", `{"tag":"a","limit":1}`, `"tea"`)
	p.expect("poll", `{}`, `"session"`)
	p.expect("notice", `{"anchor":"a"}`, `"state"`)
	p.expect("claim", claim, `"tea"`)
	p.expect("release", claim, `{}`)
	p.set(`"name":"more","in":"1m"`)
}

func TestANilStoreHasNoTimers(t *testing.T) {
	server := tool.NewServer(timer.Tools(nil)...)
	if failed := server.Serve(t.Context(), tool.Request{Tool: "timer_get", Input: []byte(`{"name":"tea"}`)}, nil).Error; failed.Code != timer.NotFound {
		t.Error(failed)
	}
}
