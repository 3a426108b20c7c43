package timer

import (
	"encoding/json"
	"errors"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

// A record is a row of the table timers. An absent time is zero.
type record struct {
	name, description string
	tags              []string
	created, updated  time.Time

	deadline time.Time
	// original is the deadline as the caller put it.
	original string
	// timezone is empty for a timer from format 1, which takes the user's.
	timezone     string
	acknowledged bool
	// wakeSession is kept after the wake has run, so that a replace can arm it again.
	wakeSession string

	every string
	// start is what a repetition or a stopwatch counts from.
	start, until time.Time
	// next is when a timer that repeats is next announced, if nobody acknowledges it first.
	next time.Time

	// version is unique in the store, and changes whenever the row is saved.
	// It guards a write against a racing one, and identifies what has been
	// announced. It is 0 until the record is stored.
	version int64
}

// never is a stopwatch's deadline. It lies past every real one, so a query for
// what is due needs no further test.
var never = time.Date(10_000, time.January, 1, 0, 0, 0, 0, time.UTC)

func (r *record) isStopwatch() bool { return r.deadline.Equal(never) }

func (r *record) willWake() bool { return r.wakeSession != "" && !r.acknowledged }

func (r *record) location(call *tool.Call) *time.Location {
	if r.timezone != "" {
		if location, err := zone.Load(r.timezone); err == nil {
			return location
		}
	}
	if location, err := call.UserZone(); err == nil {
		return location
	}
	return time.UTC
}

const (
	// versionSQL stands in the rowid for a row that format 1 wrote.
	versionSQL = `CAST(coalesce(version, rowid) AS INTEGER)`

	recordColumns = `name, description, tags, created_ms, updated_ms, deadline_ms, original_deadline, timezone,
		acknowledged, wake_session, every, start_ms, until_ms, next_ms`
	selectRecords = `SELECT ` + recordColumns + `, ` + versionSQL + ` FROM timers`
)

// recordOf reads a row of selectRecords, and reports whether it is whole. Even
// of a damaged row it returns what can be read.
func recordOf(row Row) (record, bool) {
	in := rowReader{cells: row}
	r := record{
		name: in.text(), description: in.text(), tags: in.list(), created: in.time(), updated: in.time(),
		deadline: in.time(), original: in.text(), timezone: in.text(), acknowledged: in.integer() != 0,
		wakeSession: in.text(), every: in.text(), start: in.time(), until: in.time(), next: in.time(),
		version: in.integer(),
	}
	return r, !in.damaged && (!r.isStopwatch() || !r.start.IsZero())
}

// find returns the timer with a name. With [Damaged] it still returns what can be read.
func (db database) find(name string) (record, error) {
	rows, err := db.query(selectRecords+` WHERE name = ?`, name)
	if err != nil {
		return record{}, err
	}
	if len(rows) == 0 {
		return record{}, notFound(name)
	}
	r, whole := recordOf(rows[0])
	if !whole {
		return r, fault.New(Damaged, "the stored timer %s is damaged and was left as it is", fault.Quote(name)).
			Next("set it again with replace, or delete it")
	}
	return r, nil
}

func notFound(name string) error {
	return fault.New(NotFound, "this project has no timer named %s", fault.Quote(name)).
		Next("call timer_list; names are case-sensitive")
}

const (
	// The time of the update lifts a version above every rowid, and above those of a store that was deleted.
	nextVersionSQL = `(SELECT max(number + 1, ?5) FROM revision)`
	recordValues   = `?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, nullif(?10, ''), ?11, ?12, ?13, ?14, ` + nextVersionSQL

	insertSQL = `INSERT INTO timers (` + recordColumns + `, version) SELECT ` + recordValues + `
		WHERE (SELECT count(*) FROM timers) < ?15 ON CONFLICT DO NOTHING RETURNING version`
	updateSQL = `UPDATE timers SET (` + recordColumns + `, version) = (` + recordValues + `)
		WHERE name = ?1 AND ` + versionSQL + ` = ?15 RETURNING version`
)

// errConflict means that a write changed nothing, because another process
// changed the store after it was read.
var errConflict = errors.New("timer: the timer was changed meanwhile")

// save stores r and updates its version, or returns errConflict.
func (db database) save(r *record) error {
	sql, guard := updateSQL, r.version
	if r.version == 0 {
		sql, guard = insertSQL, maxTimers
	}
	tags, _ := json.Marshal(r.tags) // a list of strings always has a JSON form
	rows, err := db.change(sql, r.name, r.description, string(tags), r.created.UnixMilli(), r.updated.UnixMilli(),
		r.deadline.UnixMilli(), r.original, r.timezone, r.acknowledged, r.wakeSession, r.every,
		optionalMillis(r.start), optionalMillis(r.until), optionalMillis(r.next), guard)
	if err != nil {
		return err
	}
	if len(rows) == 0 {
		return errConflict
	}
	r.version = integerOf(rows[0][0])
	return nil
}

func optionalMillis(t time.Time) any {
	if t.IsZero() {
		return nil
	}
	return t.UnixMilli()
}

// retryConflicts repeats a function that reads a timer and saves it, for as long as others get in between.
func retryConflicts[Result any](attempt func() (Result, error)) (result Result, err error) {
	const maxAttempts = 100
	for range maxAttempts {
		result, err = attempt()
		if !errors.Is(err, errConflict) {
			return result, err
		}
	}
	return result, fault.New(StoreBusy, "other processes keep changing the timer").Next("call again")
}
