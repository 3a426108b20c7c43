package timer_test

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	_ "modernc.org/sqlite"

	"github.com/opencode-utilities/opencode-utilities/wasm/options"
	"github.com/opencode-utilities/opencode-utilities/wasm/timer"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

// A project is a database in memory and a clock that the test moves. It starts
// on Wednesday 6 January 2027, at 10:00 in the user's zone, Berlin.
type project struct {
	t       *testing.T
	db      *sql.DB
	now     time.Time
	session string
	// asked holds the actions of the last call that would have opened a prompt, each with its summary.
	asked []string
	// beforeStatement, if set, may fail a statement or get in ahead of it.
	beforeStatement func(sql string) error
}

func newProject(t *testing.T) *project {
	db, _ := sql.Open("sqlite", ":memory:")
	db.SetMaxOpenConns(1)
	t.Cleanup(func() { _ = db.Close() })
	return &project{t: t, db: db, now: time.Date(2027, 1, 6, 9, 0, 0, 0, time.UTC), session: "session"}
}

func (p *project) wait(d time.Duration) { p.now = p.now.Add(d) }

func (p *project) exec(sql string) {
	p.t.Helper()
	if _, err := p.db.Exec(sql); err != nil {
		p.t.Fatal(err)
	}
}

func (p *project) store(statement timer.Statement) ([]timer.Row, error) {
	if p.beforeStatement != nil {
		if err := p.beforeStatement(statement.SQL); err != nil {
			return nil, err
		}
	}
	return runOn(p.db, statement)
}

// call returns the output as JSON, or the error's text.
func (p *project) call(name, input string, args ...any) string {
	tools := timer.Tools(p.store)
	found := tools[slices.IndexFunc(tools, func(t *tool.Tool) bool { return t.Name == "timer_"+name })]
	call := &tool.Call{Now: p.now, Options: &options.Options{}, SystemZone: "Europe/Berlin", Session: p.session}
	p.asked = nil
	call.Approve = func(needs []tool.Permission) error {
		for _, need := range needs {
			if !need.Implied {
				p.asked = append(p.asked, fmt.Sprint(need.Action, " ", need.Metadata["summary"]))
			}
		}
		return nil
	}
	output, err := found.Run(context.Background(), call, fmt.Appendf(nil, input, args...))
	if err != nil {
		return err.Error()
	}
	data, _ := json.Marshal(output)
	return string(data)
}

// expect checks that the result holds each part of want, and none that starts with "!".
func (p *project) expect(name, input string, want ...string) {
	p.t.Helper()
	got := p.call(name, "%s", input)
	for _, part := range want {
		if text, absent := strings.CutPrefix(part, "!"); strings.Contains(got, text) == absent {
			p.t.Errorf("timer_%s %.100s\n got %s\nwant %s", name, input, got, part)
		}
	}
}

func (p *project) set(keys string) {
	p.t.Helper()
	p.expect("set", "{"+keys+"}", `"status"`)
}

func (p *project) expectAsked(want ...string) {
	p.t.Helper()
	if !slices.EqualFunc(p.asked, want, strings.Contains) {
		p.t.Errorf("asked %q, want %q", p.asked, want)
	}
}
