package timer_test

import (
	_ "embed"
	"errors"
	"testing"
)

//go:embed testdata/format-1.sql
var format1 string

func (p *project) expectFormat1Whole() {
	p.t.Helper()
	p.expect("get", `{"name":"🍵"}`, `"deadline_utc":"2027-01-06T08:00:00.25Z"`, `"original_deadline":"in 1h"`,
		`"description":"green","tags":["a","\u003cb\u003e"]`, `"created_at_utc":"2027-01-06T05:00:00Z"`,
		`"updated_at_utc":"2027-01-06T07:00:00.25Z"`, `"wake":true`)
	p.expect("list", `{"tag":"<b>"}`, `"total":1`)
	p.expect("poll", `{}`, `"sleepers":[{"session":"session"}]`)
}

func TestFormat1OpensWhole(t *testing.T) {
	p := newProject(t)
	p.exec(format1 + `INSERT INTO notices VALUES ('told', 1799222400250), ('not yet', 1799222400249)`)
	p.expectFormat1Whole()
	for session, want := range map[string]string{"told": "!is due", "not yet": "is due", "new": "is due"} {
		p.session = session
		p.expect("notice", `{"anchor":"a"}`, want)
	}
	p.expect("claim", claim, `green`)
}

// atEachStep migrates a format 1 store once for each statement that it takes, and calls interrupt before that one.
func atEachStep(t *testing.T, interrupt func(*project) error, check func(*project)) {
	for step, interrupted := 0, true; interrupted; step++ {
		p, left := newProject(t), step
		p.exec(format1)
		interrupted = false
		p.beforeStatement = func(string) error {
			left--
			if left >= 0 {
				return nil
			}
			p.beforeStatement, interrupted = nil, true
			return interrupt(p)
		}
		p.call("get", `{"name":"🍵"}`)
		p.beforeStatement = nil
		p.expectFormat1Whole()
		if interrupted {
			check(p)
		}
	}
}

func TestAMigrationThatIsCutShortIsBegunAgain(t *testing.T) {
	atEachStep(t, func(*project) error { return errors.New("killed") }, func(p *project) {
		p.expect("claim", claim, `green`)
	})
}

func TestAMigrationThatIsOvertakenLosesNothing(t *testing.T) {
	atEachStep(t, func(p *project) error {
		p.set(`"name":"new","every":"1h","tags":["a"]`)
		return nil
	}, func(p *project) {
		p.expect("list", `{"tag":"a"}`, `"total":2`, `"every":"1 hour"`)
	})
}

func TestTheFirstReleaseMayWriteDuringAMigration(t *testing.T) {
	atEachStep(t, func(p *project) error {
		p.exec(`INSERT INTO timers (name, deadline_ms, original_deadline, description, tags, created_ms, updated_ms)
			VALUES ('old', 1, '', '', '["a"]', 1, 1)`)
		return nil
	}, func(p *project) {
		p.expect("list", `{"tag":"a"}`, `"total":2`)
		p.expect("dismiss", `{"name":"old"}`, `"acknowledged":true`)
	})
}

func TestGetTakesOneStatementAndStillNoticesALaterFormat(t *testing.T) {
	p := newProject(t)
	p.set(`"name":"tea","in":"1h"`)
	statements := 0
	p.beforeStatement = func(string) error {
		statements++
		return nil
	}
	p.expect("get", `{"name":"tea"}`, `"status":"pending"`)
	if statements != 1 {
		t.Errorf("get took %d statements, want 1", statements)
	}
	p.exec(`PRAGMA user_version = 99`)
	p.expect("get", `{"name":"tea"}`, "TIMER_STORE_NEWER")
}
