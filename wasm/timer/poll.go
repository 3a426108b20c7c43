package timer

import (
	"cmp"
	"hash/fnv"
	"strconv"

	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

type pollInput struct {
	State string `json:"state,omitempty" doc:"from the last poll"`
	Seen  string `json:"seen,omitempty" doc:"from the last poll that had one"`
}

type pollOutput struct {
	State string `json:"state"`
	// Seen, Summary and Alert are left out if State is as it was. Seen lists the
	// versions of the due timers, so that the next Alert can leave those out.
	Seen    string   `json:"seen,omitempty"`
	Summary *summary `json:"summary,omitempty"`
	Alert   *alert   `json:"alert,omitempty"`

	Sleepers []sleeper `json:"sleepers"`
	// Next is when a timer next comes due, in Unix milliseconds.
	Next int64 `json:"next,omitempty"`
}

// An alert announces the timers that have come due since the last poll.
type alert struct {
	// ID is the same in every process that announces these timers.
	ID    string   `json:"id"`
	Names []string `json:"names"`
	Count int      `json:"count"`
	Toast string   `json:"toast"`
	// Ring is unset if all are wakes that repeat, which nobody needs to be called for.
	Ring bool `json:"ring"`
}

func (s Store) poll(call *tool.Call, in pollInput) (out pollOutput, err error) {
	db, err := open(s, false)
	if err != nil {
		return out, err
	}
	// A store that cannot be written still has timers to show, and the next poll tries again.
	_ = db.renewRepeating(call)

	if out.State, err = db.state(call.Now); err != nil {
		return out, err
	}
	if out.State != in.State {
		if err := db.reportChanges(call, cmp.Or(in.Seen, "[]"), &out); err != nil {
			return out, err
		}
	}
	if out.Sleepers, err = db.sleepers(call.Now); err != nil {
		return out, err
	}
	out.Next, err = db.number(`SELECT min(at) FROM (
		SELECT min(deadline_ms) AS at FROM timers WHERE acknowledged = 0 AND deadline_ms > ?1 AND deadline_ms < ?2
		UNION ALL SELECT min(next_ms) FROM timers WHERE wake_session IS NULL AND next_ms > ?1)`, call.Now.UnixMilli(), never.UnixMilli())
	return out, err
}

// renewRepeating saves each repeating timer whose next occurrence has come while
// it was still due. The new version has it announced again.
func (db database) renewRepeating(call *tool.Call) error {
	const maxPerPoll = 5 // each waits for the disk
	rows, err := db.query(selectRecords+` WHERE wake_session IS NULL AND next_ms <= ? ORDER BY next_ms LIMIT ?`, call.Now.UnixMilli(), maxPerPoll)
	for _, row := range rows {
		if r, whole := recordOf(row); whole {
			r.next = r.occurrenceAfter(call, call.Now)
			err = cmp.Or(err, db.save(&r))
		}
	}
	return err
}

func (db database) reportChanges(call *tool.Call, seen string, out *pollOutput) error {
	const maxToastDescription = 160 // characters
	all, err := db.findDue(call.Now, `true`)
	if err != nil {
		return err
	}
	out.Seen = all.versions
	if out.Summary, err = db.summarize(call); err != nil {
		return err
	}

	// A timer that was written since the first query is left to the next poll.
	const isNew = versionSQL + ` IN (SELECT value FROM json_each(?2) EXCEPT SELECT value FROM json_each(?3))`
	fresh, err := db.findDue(call.Now, isNew, all.versions, seen)
	if fresh.count == 0 {
		return err
	}
	loops, err := db.findDue(call.Now, `wake_session IS NOT NULL AND every <> '' AND `+versionSQL+` IN (SELECT value FROM json_each(?2))`, fresh.versions)
	id := fnv.New64a()
	id.Write([]byte(fresh.versions))
	out.Alert = &alert{
		ID: strconv.FormatUint(id.Sum64(), 36), Names: fresh.names, Count: fresh.count,
		Toast: fresh.sentence(maxToastDescription), Ring: loops.count < fresh.count,
	}
	return err
}
