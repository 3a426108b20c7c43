package timer

import (
	"cmp"
	"encoding/json"
	"hash/fnv"
	"strconv"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

type newsInput struct {
	Seen string `json:"seen,omitempty" doc:"from the last call"`
}

type newsOutput struct {
	// Seen lists the versions of the due timers, so that the next Alert can leave those out.
	Seen    string   `json:"seen"`
	Summary *summary `json:"summary,omitempty"`
	Alert   *alert   `json:"alert,omitempty"`
}

// An alert announces the timers that have come due since the last call.
type alert struct {
	// ID is the same in every process that announces these timers.
	ID    string   `json:"id"`
	Names []string `json:"names"`
	Count int      `json:"count"`
	Toast string   `json:"toast"`
	// Ring is unset if all are wakes that repeat, which nobody needs to be called for.
	Ring bool `json:"ring"`
}

func (s Store) news(call *tool.Call, in newsInput) (out newsOutput, err error) {
	const maxToastDescription = 160 // characters
	seen := cmp.Or(in.Seen, "[]")
	if !json.Valid([]byte(seen)) { // SQLite's own error would be reported as a damaged store
		return out, fault.At("seen", fault.Invalid("is not what the last call returned").Next("leave it out"))
	}
	db, err := open(s, false)
	if err != nil {
		return out, err
	}
	all, err := db.findDue(call.Now, `true`)
	if err != nil {
		return out, err
	}
	out.Seen = all.versions
	out.Summary, err = db.summarize(call)
	if err != nil {
		return out, err
	}

	// A timer that was written since the first query is left to the next call.
	const isNew = versionSQL + ` IN (SELECT value FROM json_each(?2) EXCEPT SELECT value FROM json_each(?3))`
	fresh, err := db.findDue(call.Now, isNew, all.versions, seen)
	if fresh.count == 0 {
		return out, err
	}
	loops, err := db.findDue(call.Now, `wake_session IS NOT NULL AND every <> '' AND `+versionSQL+` IN (SELECT value FROM json_each(?2))`, fresh.versions)
	id := fnv.New64a()
	id.Write([]byte(fresh.versions))
	out.Alert = &alert{
		ID: strconv.FormatUint(id.Sum64(), 36), Names: fresh.names, Count: fresh.count,
		Toast: fresh.sentence(maxToastDescription), Ring: loops.count < fresh.count,
	}
	return out, err
}
