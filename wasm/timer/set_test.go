package timer_test

import (
	"strings"
	"testing"
	"time"
)

func TestDeadlines(t *testing.T) {
	for _, test := range [][2]string{
		{`"in":"20m"`, `"deadline":"2027-01-06T10:20:00+01:00","timezone":"Europe/Berlin","deadline_utc":"2027-01-06T09:20:00Z"`},
		{`"in":"3 months"`, `"deadline_utc":"2027-04-06T08:00:00Z"`}, // 10:00 in Berlin, as now
		{`"deadline":"2027-01-06T10:00:30+01:00"`, `"remaining_seconds":30`},
		{`"deadline":1799226000`, `"status":"overdue"`},
		{`"deadline":"2027-01-07 09:00","timezone":"Tokyo"`, `"deadline_utc":"2027-01-07T00:00:00Z","weekday":"Thursday"`},
		{`"deadline":"Monday 5pm PT"`, `"deadline":"2027-01-11T17:00:00-08:00","timezone":"America/Los_Angeles","deadline_utc":"2027-01-12T01:00:00Z","weekday":"Monday"`},
		{`"deadline":"2027-01-11T17:00-08:00"`, `"deadline_utc":"2027-01-12T01:00:00Z","weekday":"Monday"`},
		{`"deadline":"2027-01-11T23:30Z"`, `"deadline":"2027-01-12T00:30:00+01:00"`},
		{`"deadline":"2027-01-07 09:00"`, `"deadline_utc":"2027-01-07T08:00:00Z"`},
		{`"deadline":"tomorrow 9am"`, `"deadline":"2027-01-07T09:00:00+01:00","timezone":"Europe/Berlin"`},
		{`"deadline":"2027-03-14 02:30","timezone":"New York"`, "TIME_NONEXISTENT"},
		{`"deadline":"tomorrow 9am Tokyo time"`, `"deadline_utc":"2027-01-07T00:00:00Z"`},
		{`"deadline":"9am"`, `"deadline_utc":"2027-01-07T08:00:00Z"`},
		{`"deadline":"in 2 business days"`, `"assumed":["deadline: `},
		{`"deadline":"in 2 business days"`, `"deadline_utc":"2027-01-07T23:00:00Z"`},
		{`"deadline":"in 90 minutes"`, `"deadline_utc":"2027-01-06T10:30:00Z"`},
		{`"deadline":"next week"`, "is a span"},
		{`"in":"-5m"`, "in: must not be negative"},
		{`"in":"9000 years"`, "TIME_OUT_OF_RANGE"},
		{`"in":"5m","deadline":"now"`, "exactly one of deadline and in"},
		{`"replace":true`, "exactly one of deadline and in"},
		{`"in":"5m","until":"5pm"`, "until: ends a repetition"},
		{`"in":"5m","tags":["a"," a","b"]`, `"tags":["a","b"]`},
		{`"in":"5m","description":"` + strings.Repeat("é", 1025) + `"`, "description: must be at most 2 KiB"},
		{`"deadline":"2024-01-06 10:20","wake":true`, "would fire at once; it is now 2027-01-06T10:00:00+01:00"},
		{`"deadline":"2027-01-06 09:59","wake":true`, `"wake":true`},
		{`"stopwatch":true,"in":"5m"`, "stopwatch: counts up"},
		{`"stopwatch":true,"wake":true`, "wake: a stopwatch is never due"},
	} {
		p := newProject(t)
		p.expect("set", `{"name":"tea",`+test[0]+`}`, test[1])
	}
}

func TestReplacingKeepsWhatIsLeftOut(t *testing.T) {
	p := newProject(t)
	p.set(`"name":"tea","in":"1m","description":"old","tags":["a"],"timezone":"Tokyo","wake":true`)
	p.wait(time.Hour)
	p.expect("claim", claim, `"prompt"`)
	p.expect("get", `{"name":"tea"}`, `"status":"overdue"`, `"acknowledged":true`, `!"wake"`)

	p.expect("set", `{"name":"tea","in":"5m","replace":true}`, `"timezone":"Asia/Tokyo"`, `"wake":true`, `!"acknowledged"`,
		`"in 5m","description":"old","tags":["a"],"created_at_utc":"2027-01-06T09:00:00Z","updated_at_utc":"2027-01-06T10:00:00Z"`)
	p.expectAsked(`utilities_timer_wake start a turn in 5 minutes, for the timer "tea"`)
	p.expect("set", `{"name":"tea","description":"new","replace":true}`, `"description":"new"`, `"remaining_seconds":300`, `"wake":true`)
	p.expectAsked("utilities_timer_wake")
	p.expect("set", `{"name":"tea","wake":false,"replace":true}`, `"description":"new"`, `!"wake"`, `!"note"`)
	p.expectAsked("utilities_timer_set")
}

func TestOutsideOpenCodeAReplaceDropsTheWake(t *testing.T) {
	p := newProject(t)
	p.set(`"name":"tea","in":"1m","wake":true`)
	p.session = ""
	p.expect("set", `{"name":"tea","in":"2m","replace":true}`, `"note":"The wake was dropped`, `!"wake":`)
	p.expectAsked("utilities_timer_set")
	p.expect("set", `{"name":"b","in":"1m","wake":true}`, "wake: works only inside an OpenCode session")
}

func TestAWakeAddedDuringAReplaceIsAskedFor(t *testing.T) {
	p := newProject(t)
	p.set(`"name":"tea","in":"1m"`)
	p.beforeStatement = func(sql string) error {
		if strings.HasPrefix(sql, "UPDATE") {
			p.beforeStatement = nil
			p.set(`"name":"tea","wake":true,"replace":true`)
			p.asked = nil
		}
		return nil
	}
	p.expect("set", `{"name":"tea","description":"reworded","replace":true}`, `"wake":true`)
	p.expectAsked("utilities_timer_wake")
}

func TestACallThatMustFailAsksNothing(t *testing.T) {
	p := newProject(t)
	p.set(`"name":"tea","in":"1m"`)
	p.expect("set", `{"name":"tea","in":"1m"}`, "TIMER_EXISTS")
	p.expectAsked()
	p.expect("delete", `{"name":"Tea"}`, "TIMER_NOT_FOUND")
	p.expectAsked()
}

func TestAFullProjectRefusesOnlyNewNames(t *testing.T) {
	p := newProject(t)
	p.set(`"name":"tea","in":"1m"`)
	p.exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 9998)
		INSERT INTO timers (name, deadline_ms, original_deadline, description, tags, created_ms, updated_ms)
		SELECT i, i, '', '', '[]', 0, 0 FROM n`)
	p.set(`"name":"last","in":"1m"`)
	p.expect("set", `{"name":"more","in":"1m","replace":true}`, "TIMER_QUOTA")
	p.expectAsked()
	p.expect("set", `{"name":"tea","in":"1m"}`, "TIMER_EXISTS")
	p.set(`"name":"tea","in":"1m","replace":true`)
	p.expect("check", `{"limit":1}`, `"total":9998,"count":1,"nextOffset":1`)
	p.expect("notice", `{"anchor":"a"}`, "and 9993 more are due")
}

func TestAStopwatchCountsUpAndIsNeverDue(t *testing.T) {
	p := newProject(t)
	p.expect("set", `{"name":"work","stopwatch":true}`, `"elapsed_seconds":0`)
	p.wait(90*time.Minute + 900*time.Millisecond)
	p.expect("get", `{"name":"work"}`, `"status":"pending"`, `"elapsed_seconds":5400,"elapsed":"1 hour, 30 minutes"`, `!deadline`, `!remaining`)
	p.expect("check", `{}`, `"total":0`)
	p.expect("poll", `{}`, `!"next"`)
	p.expect("summary", `{}`, `"due":0,"running":{"name":"work","at":1799226000000,"stopwatch":true}`)
	p.expect("set", `{"name":"work","description":"Report","replace":true}`, `"elapsed_seconds":5400`)
	p.expect("set", `{"name":"work","stopwatch":true,"replace":true}`, `"elapsed_seconds":0`, `"description":"Report"`)
	p.expect("set", `{"name":"work","in":"1m","replace":true}`, `"remaining_seconds":60`, `!stopwatch`)
}
