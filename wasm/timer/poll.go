package timer

import (
	"cmp"

	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

type pollOutput struct {
	// State changes when a timer does or comes due. Only then is there news to ask for.
	State    string    `json:"state"`
	Sleepers []sleeper `json:"sleepers"`
	// Next is when a timer next comes due, in Unix milliseconds.
	Next int64 `json:"next,omitempty"`
}

// poll runs every few seconds, so its cost does not grow with the number of timers.
func (s Store) poll(call *tool.Call, _ struct{}) (out pollOutput, err error) {
	db, err := open(s, false)
	if err != nil {
		return out, err
	}
	// A store that cannot be written still has timers to show, and the next poll tries again.
	_ = db.renewRepeating(call)

	out.State, err = db.state(call.Now)
	if err != nil {
		return out, err
	}
	out.Sleepers, err = db.sleepers(call.Now)
	if err != nil {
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
