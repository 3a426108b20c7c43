// Package timer keeps a project's timers in SQLite. The schema and every
// statement are here, and a host supplies only a [Store] that runs them. Each
// change is one conditional statement, so processes need no other lock.
package timer

import (
	"encoding/json"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// The codes of the timer tools.
const (
	Exists   fault.Code = "TIMER_EXISTS"
	NotFound fault.Code = "TIMER_NOT_FOUND"
	Quota    fault.Code = "TIMER_QUOTA"
	Damaged  fault.Code = "TIMER_DAMAGED"
)

// A Timer is a deadline with a name, as it stands at one instant.
type Timer struct {
	Name             string   `json:"name"`
	DeadlineUTC      string   `json:"deadline_utc"`
	Weekday          string   `json:"weekday"`
	OriginalDeadline string   `json:"original_deadline"`
	Description      string   `json:"description,omitempty"`
	Tags             []string `json:"tags"`
	CreatedAtUTC     string   `json:"created_at_utc"`
	UpdatedAtUTC     string   `json:"updated_at_utc"`
	Status           string   `json:"status" enum:"pending,overdue"`
	Overdue          bool     `json:"overdue"`
	// RemainingSeconds is negative once the deadline has passed.
	RemainingSeconds int64  `json:"remaining_seconds"`
	Remaining        string `json:"remaining"`
	// Wake is set until the timer has started its turn.
	Wake bool `json:"wake,omitempty"`
}

// timerColumns is what timerOf reads.
const timerColumns = `name, original_deadline, description, tags, deadline_ms, created_ms, updated_ms, wake_session IS NOT NULL`

// timerOf reads a row, and reports whether it is whole. Even of a damaged row
// it returns the name.
func timerOf(row Row, now time.Time) (Timer, bool) {
	whole := true
	text := func(column int) string {
		value, ok := row[column].(string)
		whole = whole && ok
		return value
	}
	instant := func(column int) time.Time {
		millis, ok := integer(row[column])
		value := time.UnixMilli(millis).UTC()
		whole = whole && ok && value.Year() >= 1 && value.Year() <= 9999
		return value
	}
	deadline := instant(4)
	wake, _ := integer(row[7])
	t := Timer{
		Name:             text(0),
		OriginalDeadline: text(1),
		Description:      text(2),
		Tags:             []string{},
		DeadlineUTC:      deadline.Format(time.RFC3339Nano),
		Weekday:          deadline.Weekday().String(),
		CreatedAtUTC:     instant(5).Format(time.RFC3339Nano),
		UpdatedAtUTC:     instant(6).Format(time.RFC3339Nano),
		Wake:             wake != 0,
	}
	if err := json.Unmarshal([]byte(text(3)), &t.Tags); err != nil || t.Tags == nil {
		t.Tags, whole = []string{}, false
	}

	left := deadline.UnixMilli() - now.UnixMilli()
	if t.Overdue = left <= 0; t.Overdue {
		t.RemainingSeconds = left / 1000
		t.Status, t.Remaining = "overdue", "overdue by "+inWords(-t.RemainingSeconds)
	} else {
		t.RemainingSeconds = (left + 999) / 1000 // a pending timer never shows 0
		t.Status, t.Remaining = "pending", inWords(t.RemainingSeconds)
	}
	return t, whole
}

func notFound(name string) error {
	return fault.New(NotFound, "this project has no timer named %s", fault.Quote(name)).
		Next("call timer_list; names are case-sensitive")
}
