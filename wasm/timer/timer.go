// Package timer keeps a project's timers in SQLite. The schema and every
// statement are here, and a host supplies only a [Store] that runs them. Each
// change is one conditional statement, so processes need no other lock.
package timer

import (
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

// The codes of the timer tools.
const (
	Exists   fault.Code = "TIMER_EXISTS"
	NotFound fault.Code = "TIMER_NOT_FOUND"
	Quota    fault.Code = "TIMER_QUOTA"
	Damaged  fault.Code = "TIMER_DAMAGED"
)

// A Timer is a named deadline or stopwatch, as it stands at one instant.
type Timer struct {
	Name string `json:"name"`
	// Deadline and Weekday are local to Timezone. A stopwatch has no deadline.
	Deadline         string   `json:"deadline,omitempty"`
	Timezone         string   `json:"timezone,omitempty"`
	DeadlineUTC      string   `json:"deadline_utc,omitempty"`
	Weekday          string   `json:"weekday,omitempty"`
	OriginalDeadline string   `json:"original_deadline,omitempty"`
	Description      string   `json:"description,omitempty"`
	Tags             []string `json:"tags"`
	CreatedAtUTC     string   `json:"created_at_utc"`
	UpdatedAtUTC     string   `json:"updated_at_utc"`
	Status           string   `json:"status" enum:"pending,overdue"`
	Overdue          bool     `json:"overdue"`
	// RemainingSeconds is negative once the deadline has passed.
	RemainingSeconds *int64 `json:"remaining_seconds,omitempty"`
	Remaining        string `json:"remaining,omitempty"`
	// Wake is set while the timer has a turn to start.
	Wake bool `json:"wake,omitempty"`
	// Acknowledged is set once the wake has run or the user has dismissed the timer.
	Acknowledged bool `json:"acknowledged,omitempty"`

	// A timer that repeats has Every. Next is its first occurrence after both
	// the deadline and the present, if it has one.
	Every string `json:"every,omitempty"`
	Until string `json:"until,omitempty"`
	Next  string `json:"next,omitempty"`

	Stopwatch      bool   `json:"stopwatch,omitempty"`
	ElapsedSeconds *int64 `json:"elapsed_seconds,omitempty"`
	Elapsed        string `json:"elapsed,omitempty"`
}

// describe returns r as it stands at the time of the call.
func (r *record) describe(call *tool.Call) Timer {
	t := Timer{
		Name: r.name, Description: r.description, Tags: r.tags, Status: "pending",
		CreatedAtUTC: datetime.FormatUTC(r.created), UpdatedAtUTC: datetime.FormatUTC(r.updated),
	}
	if r.isStopwatch() {
		seconds := max(call.Now.UnixMilli()-r.start.UnixMilli(), 0) / 1000
		t.Stopwatch, t.ElapsedSeconds, t.Elapsed = true, &seconds, inWords(seconds)
		return t
	}

	location := r.location(call)
	local := r.deadline.In(location)
	t.Deadline, t.Timezone, t.Weekday = datetime.Format(local), location.String(), local.Weekday().String()
	t.DeadlineUTC, t.OriginalDeadline = datetime.FormatUTC(r.deadline), r.original
	t.Wake, t.Acknowledged = r.willWake(), r.acknowledged

	millis := r.deadline.UnixMilli() - call.Now.UnixMilli()
	if millis <= 0 {
		t.Status, t.Overdue = "overdue", true
		t.RemainingSeconds, t.Remaining = new(millis/1000), "overdue by "+inWords(-millis/1000)
	} else {
		seconds := (millis + 999) / 1000 // a pending timer never shows 0
		t.RemainingSeconds, t.Remaining = &seconds, inWords(seconds)
	}

	next := r.next
	if !next.IsZero() && !next.After(call.Now) {
		next = r.occurrenceAfter(call, call.Now)
	}
	t.Every, t.Until, t.Next = r.every, formatOptional(r.until, location), formatOptional(next, location)
	return t
}

func formatOptional(t time.Time, location *time.Location) string {
	if t.IsZero() {
		return ""
	}
	return datetime.Format(t.In(location))
}

func inWords(seconds int64) string {
	const day = 24 * 60 * 60
	return datetime.Duration{Days: int(seconds / day), Seconds: seconds % day}.Human()
}

// named is the input of a tool that acts on one timer.
type named struct {
	Name string `json:"name" max:"128"`
}

func permission(action, name string) tool.Permission {
	return tool.Permission{Action: action, Resources: []string{"timer:" + name}, Save: []string{"timer:*"}}
}
