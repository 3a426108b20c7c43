package timer

import "github.com/opencode-utilities/opencode-utilities/wasm/tool"

// A summary is what the prompt's footer shows.
type summary struct {
	// Due counts the timers that wait to be acknowledged, of which Latest is the newest.
	Due    int    `json:"due"`
	Latest string `json:"latest,omitempty"`
	// Running is the next timer to come due, or else the newest stopwatch.
	Running *running `json:"running,omitempty"`
}

type running struct {
	Name string `json:"name"`
	// At is the deadline, or a stopwatch's start, in Unix milliseconds.
	At        int64 `json:"at"`
	Stopwatch bool  `json:"stopwatch,omitempty"`
}

func (s Store) summary(call *tool.Call, _ struct{}) (*summary, error) {
	db, err := open(s, false)
	if err != nil {
		return nil, err
	}
	return db.summarize(call)
}

func (db database) summarize(call *tool.Call) (*summary, error) {
	out, now := &summary{}, call.Now.UnixMilli()
	rows, err := db.query(`SELECT name, (SELECT count(*)`+dueSQL+`)`+dueSQL+` ORDER BY deadline_ms DESC LIMIT 1`, now)
	if err != nil {
		return nil, err
	}
	if len(rows) > 0 {
		out.Latest, out.Due = textOf(rows[0][0]), int(integerOf(rows[0][1]))
	}

	rows, err = db.query(selectRecords+` INDEXED BY timers_unacknowledged
		WHERE acknowledged = 0 AND deadline_ms > ? AND deadline_ms <= ? ORDER BY deadline_ms, version DESC LIMIT 1`, now, never.UnixMilli())
	if len(rows) == 0 {
		return out, err
	}
	r, _ := recordOf(rows[0])
	out.Running = &running{Name: r.name, At: r.deadline.UnixMilli()}
	if r.isStopwatch() {
		out.Running.At, out.Running.Stopwatch = r.start.UnixMilli(), true
	}
	return out, nil
}
