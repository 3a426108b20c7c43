package dispatch_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/opencode-utilities/opencode-utilities/wasm/dispatch"
	"github.com/opencode-utilities/opencode-utilities/wasm/timer"
)

func noTimers(timer.Statement) ([]timer.Row, error) { return nil, timer.ErrAbsent }

func ExampleDispatcher() {
	fmt.Printf("%s", dispatch.New(noTimers).Handle([]byte(`{"tool": "timer_list"}`)))
	// Output: {"output":{"total":0,"count":0,"nextOffset":null,"timers":[]}}
}

func FuzzHandle(f *testing.F) {
	f.Add("time_add", `{"date":"2026-01-31","duration":"P1M"}`)
	f.Add("time_business_days", `{"mode":"add","date":"2026-01-31","days":5,"country":"DE"}`)
	f.Add("timer_set", `{"name":"tea","deadline":"tomorrow 9am CET"}`)
	tools := dispatch.New(noTimers)
	f.Fuzz(func(t *testing.T, name, input string) {
		quoted, _ := json.Marshal(name)
		response := tools.Handle(fmt.Appendf(nil, `{"tool":%s,"now":1798761600000,"systemZone":"UTC","input":%s}`, quoted, input))
		if !json.Valid(response) || bytes.Contains(response, []byte(`"code":"INTERNAL"`)) {
			t.Fatalf("%s", response)
		}
	})
}

func TestTheReactorImportsNothingThatNeedsASyscall(t *testing.T) {
	const ours = "github.com/opencode-utilities/opencode-utilities/"
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-f",
		`{{range .Imports}}{{$.ImportPath}} {{.}}{{"\n"}}{{end}}`, ours+"wasm/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		importer, imported, _ := strings.Cut(strings.TrimSpace(line), " ")
		top, _, _ := strings.Cut(imported, "/")
		outside := strings.HasPrefix(imported, ours) && !strings.HasPrefix(imported, ours+"wasm/")
		if outside || top == "os" || top == "net" || top == "syscall" {
			t.Errorf("%s imports %s", importer, imported)
		}
	}
}
