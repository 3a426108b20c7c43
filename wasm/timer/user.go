package timer

// The operations behind /timers and /timer. A script may be able to reach them,
// so none of them creates a wake, rewords one or brings one forward.

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

// overview lists what is due or running, soonest first, and then what has been acknowledged, latest first.
func (s Store) overview(call *tool.Call, _ struct{}) (page, error) {
	const maxEach = 100
	if err := call.Require(tool.Permission{Action: "utilities_timer_list", Resources: []string{"*"}, Implied: true}); err != nil {
		return page{}, err
	}
	db, err := open(s, false)
	if err != nil {
		return page{}, err
	}
	const unacknowledged = `SELECT rowid FROM timers INDEXED BY timers_unacknowledged WHERE acknowledged = 0`
	result := page{Timers: []Timer{}}
	for _, selection := range []string{
		`(` + unacknowledged + ` ORDER BY deadline_ms LIMIT ?) ORDER BY +deadline_ms`,
		`(SELECT rowid FROM timers WHERE rowid NOT IN (` + unacknowledged + `) ORDER BY deadline_ms DESC LIMIT ?) ORDER BY +deadline_ms DESC`,
	} {
		rows, err := db.query(selectRecords+` WHERE rowid IN `+selection, maxEach)
		if err != nil {
			return page{}, err
		}
		result.add(call, rows)
	}
	total, err := db.number(`SELECT count(*) FROM timers`)
	result.Total = int(total)
	return result, err
}

// update changes a stored timer.
func (s Store) update(call *tool.Call, name string, change func(*record) error) (Timer, error) {
	db, err := open(s, false)
	if err != nil {
		return Timer{}, err
	}
	return retryConflicts(func() (Timer, error) {
		r, err := db.find(name)
		if err != nil {
			return Timer{}, err
		}
		if err := call.Require(permission(tool.SetTimer, name)); err != nil {
			return Timer{}, err
		}
		if err := change(&r); err != nil {
			return Timer{}, err
		}
		if err := db.save(&r); err != nil {
			return Timer{}, err
		}
		return r.describe(call), nil
	})
}

func (s Store) dismiss(call *tool.Call, in named) (Timer, error) {
	return s.update(call, in.Name, func(r *record) error {
		if r.deadline.After(call.Now) {
			return fault.Invalid("the timer %s is not due", fault.Quote(in.Name)).Next("delete it instead")
		}
		if !r.acknowledged {
			r.acknowledge(call, call.Now)
		}
		return nil
	})
}

type snoozeInput struct {
	named
	For string `json:"for" max:"200"`
}

// snooze puts a timer off, counting from its deadline if that is still ahead.
func (s Store) snooze(call *tool.Call, in snoozeInput) (Timer, error) {
	return s.update(call, in.Name, func(r *record) error {
		if r.isStopwatch() {
			return fault.Invalid("a stopwatch is never due").Next("delete it instead")
		}
		deadline, err := readDelay(call, "for", withUnit(in.For), later(r.deadline, call.Now), r.location(call))
		if err != nil {
			return err
		}
		if r.willWake() {
			err = call.Require(permission(tool.WakeSession, r.name))
		} else {
			r.wakeSession = "" // a wake that has run comes back as a reminder
		}
		r.updated, r.original = call.Now, "snoozed for "+withUnit(in.For)
		r.schedule(call, deadline)
		return err
	})
}

// withUnit reads a bare number as minutes, as on a kitchen timer.
func withUnit(text string) string {
	if text != "" && len(text) <= 3 && strings.Trim(text, "0123456789") == "" {
		return text + "m"
	}
	return text
}

type commandInput struct {
	Text string `json:"text" max:"2000" doc:"what follows /timer"`
}

// command sets a reminder from text such as "20m check the deploy". If the name
// belongs to a timer that is still of use, the new one gets a number after it.
func (s Store) command(call *tool.Call, in commandInput) (setOutput, error) {
	times, label, err := splitCommand(call, in.Text)
	if err != nil {
		return setOutput{}, err
	}
	const roomForNumber = len(" 10000")
	set := setInput{when: times}
	name := strings.TrimSpace(fmt.Sprintf("%.*s", maxName-roomForNumber, label))
	if name != label {
		set.Description = label
	}
	db, err := open(s, false)
	if err != nil {
		return setOutput{}, err
	}
	for number := 1; ; number++ {
		set.Name = name
		if number > 1 {
			set.Name = fmt.Sprintf("%s %d", name, number)
		}
		if err := set.check(call); err != nil {
			return setOutput{}, err
		}
		out, err := s.setIfFree(call, db, set)
		if !fault.Is(err, Exists) && !errors.Is(err, errConflict) {
			return out, err
		}
	}
}

// setIfFree sets a new timer, or restarts a plain reminder of that name that has gone off.
func (s Store) setIfFree(call *tool.Call, db database, in setInput) (setOutput, error) {
	old, err := db.find(in.Name)
	in.Replace = err == nil && old.wakeSession == "" && old.every == "" && !old.deadline.After(call.Now)
	in.Wake = new(false) // in case one was added since that look
	return s.trySet(call, in)
}

// splitCommand finds the longest time at the start of text, or else at its end.
// The rest is the label. With no rest, the time is its own label.
func splitCommand(call *tool.Call, text string) (times when, label string, err error) {
	const maxTimeWords = 8
	words := strings.Fields(text)
	for n := min(len(words), maxTimeWords); n > 0; n-- {
		if times, ok := readTimes(call, words[:n], true); ok {
			return times, labelOf(words[n:], words), nil
		}
	}
	for n := min(len(words), maxTimeWords); n > 0; n-- {
		if times, ok := readTimes(call, words[len(words)-n:], false); ok {
			return times, labelOf(words[:len(words)-n], words), nil
		}
	}
	return when{}, "", fault.Invalid("%s has no time at its start or end", fault.Quote(text)).
		Next("try /timer 20m check the deploy, or /timer 5pm go home")
}

// readTimes reports whether words are a duration, a time to come, "every" and a
// duration, or "stopwatch". A bare number counts only at the start of the command.
func readTimes(call *tool.Call, words []string, isStart bool) (when, bool) {
	text := strings.TrimRight(strings.Join(words, " "), ",:")
	if isStart {
		text = withUnit(text)
	}
	candidates := []when{{In: text}, {Deadline: text}}
	switch first := strings.ToLower(words[0]); {
	case strings.EqualFold(text, "stopwatch"):
		return when{Stopwatch: true}, true
	case strings.Trim(text, "0123456789") == "":
		return when{}, false // an issue's number, say, rather than a Unix time
	case first == "every":
		candidates = []when{{Every: text}}
	case first == "for" && len(words) > 1:
		candidates = []when{{In: strings.Join(words[1:], " ")}}
	}
	for _, times := range candidates {
		// A trial must not add to the call's assumptions.
		trial, r := tool.Call{Now: call.Now, Options: call.Options, SystemZone: call.SystemZone}, record{}
		if times.applyTo(&trial, &r) == nil && r.deadline.After(call.Now.Add(time.Millisecond)) {
			return times, true
		}
	}
	return when{}, false
}

func labelOf(rest, all []string) string {
	if len(rest) > 1 && (rest[0] == "to" || rest[0] == "-") {
		rest = rest[1:]
	}
	if len(rest) == 0 {
		rest = all
	}
	return strings.Join(rest, " ")
}
