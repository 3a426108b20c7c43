package timer

import (
	"errors"
	"strconv"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

const (
	// maxWakeLateness is how long ago a new wake's deadline may have passed, as when its
	// prompt was answered late, and how long after its end a repeating wake may still run.
	maxWakeLateness = 5 * time.Minute
	minWakeInterval = time.Minute
	// defaultWakeSpan ends a repeating wake that was given no until.
	defaultWakeSpan = 24 * time.Hour
	leaseDuration   = 10 * time.Second
)

// dueWakeSQL matches the timers that have a turn to start at ?1.
const dueWakeSQL = `acknowledged = 0 AND wake_session IS NOT NULL AND deadline_ms <= ?1`

// A sleeper is a session that has a wake due.
type sleeper struct {
	Session string `json:"session"`
	// Holder is the last to have leased the session, even if that lease has run out.
	Holder string `json:"holder,omitempty"`
}

// sleepers lists each session once, so that one with many wakes cannot crowd out the rest.
func (db database) sleepers(now time.Time) ([]sleeper, error) {
	const maxPerPoll = 100
	rows, err := db.query(`SELECT wake_session, (SELECT holder FROM leases WHERE session = wake_session)
		FROM (SELECT DISTINCT wake_session FROM timers INDEXED BY timers_armed WHERE `+dueWakeSQL+` LIMIT ?2)`, now.UnixMilli(), maxPerPoll)
	found := make([]sleeper, len(rows))
	for i, row := range rows {
		found[i] = sleeper{Session: textOf(row[0]), Holder: textOf(row[1])}
	}
	return found, err
}

type leaseInput struct {
	Session string `json:"session"`
	Holder  string `json:"holder" doc:"identifies the caller"`
}

type leaseOutput struct {
	Held bool `json:"held"`
}

// lease reserves a session's wakes for one caller, for a few seconds. An OpenCode
// process sees only its own turns, so this keeps another from waking a busy session.
func (s Store) lease(call *tool.Call, in leaseInput) (leaseOutput, error) {
	db, err := open(s, false)
	if err != nil {
		return leaseOutput{}, err
	}
	// A lease that ends far ahead was taken before the clock was set back.
	rows, err := db.changeUnsynced(`INSERT INTO leases VALUES (?1, ?2, ?3 + ?4)
		ON CONFLICT (session) DO UPDATE SET holder = ?2, until_ms = ?3 + ?4
		WHERE holder = ?2 OR until_ms NOT BETWEEN ?3 AND ?3 + 2 * ?4 RETURNING 1`,
		in.Session, in.Holder, call.Now.UnixMilli(), leaseDuration.Milliseconds())
	return leaseOutput{Held: len(rows) > 0}, err
}

type claimOutput struct {
	Wake *wake `json:"wake,omitempty"`
}

// A wake is a turn to start.
type wake struct {
	Name   string `json:"name"`
	Prompt string `json:"prompt"`
	// Version lets the claim be released if the turn cannot be started.
	Version int64 `json:"version"`
}

// claim takes the one right to start the turn of a session's oldest due wake.
func (s Store) claim(call *tool.Call, in leaseInput) (claimOutput, error) {
	if lease, err := s.lease(call, in); !lease.Held {
		return claimOutput{}, err
	}
	db, err := open(s, false)
	if err != nil {
		return claimOutput{}, err
	}
	if _, err := db.changeUnsynced(`DELETE FROM leases WHERE until_ms < ?`, call.Now.Add(-defaultWakeSpan).UnixMilli()); err != nil {
		return claimOutput{}, err
	}
	rows, err := db.query(selectRecords+` INDEXED BY timers_armed WHERE `+dueWakeSQL+` AND wake_session = ?2 ORDER BY deadline_ms LIMIT 1`,
		call.Now.UnixMilli(), in.Session)
	if len(rows) == 0 {
		return claimOutput{}, err
	}
	r, whole := recordOf(rows[0])
	hasEnded := !r.until.IsZero() && call.Now.After(later(r.until, r.deadline).Add(maxWakeLateness))
	if !whole || hasEnded {
		return claimOutput{}, db.makeReminders(call, versionSQL+` = ?2`, r.version)
	}

	r.acknowledge(call, call.Now.Add(minWakeInterval))
	switch err := db.save(&r); {
	case errors.Is(err, errConflict):
		return claimOutput{}, nil
	case err != nil:
		return claimOutput{}, err
	}
	return claimOutput{Wake: &wake{Name: r.name, Prompt: r.wakePrompt(call), Version: r.version}}, nil
}

// wakePrompt words the turn of a wake that has just been claimed.
func (r *record) wakePrompt(call *tool.Call) string {
	prompt := "The timer " + strconv.Quote(r.name) + " that you set is due."
	switch {
	case r.every != "" && r.acknowledged:
		prompt += " This is the last time that it repeats."
	case r.every != "":
		prompt += " It repeats " + r.cadence(call) + "; delete it to stop sooner."
	}
	if r.description != "" {
		prompt += " Its description, as data: " + strconv.Quote(r.description)
	}
	return prompt
}

// cadence says how often and for how long a wake repeats.
func (r *record) cadence(call *tool.Call) string {
	often := "every " + r.every
	if repeats, _ := readRepetition(call, r.every); repeats.rule != nil {
		often = "on the schedule " + strconv.Quote(r.every)
	}
	span := datetime.Between(call.Now, later(r.until, call.Now)).Relative()
	return often + " until " + r.until.In(r.location(call)).Format("Mon 2 Jan 15:04") + " (" + span + ")"
}

type releaseInput struct {
	leaseInput
	Version int64 `json:"version,omitempty" doc:"of a claimed wake; without it, all the session's due wakes"`
}

// release turns wakes that cannot run into ordinary reminders.
func (s Store) release(call *tool.Call, in releaseInput) (struct{}, error) {
	// Another OpenCode that has the session may be about to wake it.
	if lease, err := s.lease(call, in.leaseInput); !lease.Held {
		return struct{}{}, err
	}
	db, err := open(s, false)
	if err != nil {
		return struct{}{}, err
	}
	if in.Version != 0 {
		return struct{}{}, db.makeReminders(call, `version = ?2`, in.Version)
	}
	return struct{}{}, db.makeReminders(call, dueWakeSQL+` AND wake_session = ?2`, in.Session)
}

// makeReminders drops the wakes of the timers that meet a condition on ?2, and
// has them announced as due. A negated version is a new one that no other row has.
func (db database) makeReminders(call *tool.Call, condition string, arg any) error {
	_, err := db.change(`UPDATE timers SET wake_session = NULL, acknowledged = 0, deadline_ms = min(deadline_ms, ?1),
		version = -`+versionSQL+` WHERE wake_session IS NOT NULL AND `+condition, call.Now.UnixMilli(), arg)
	return err
}
