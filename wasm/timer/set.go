package timer

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/schema"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

const (
	maxTimers      = 10_000
	maxName        = 128     // characters, as in the tag of named.Name
	maxDescription = 2 << 10 // bytes
	maxTag         = 128     // characters
)

type setInput struct {
	named
	when
	Description string   `json:"description,omitempty"`
	Tags        []string `json:"tags,omitempty" max:"16"`
	Replace     bool     `json:"replace,omitempty" doc:"keeps the keys left out"`
	Wake        *bool    `json:"wake,omitempty" doc:"start a turn in this session when due"`
}

type setOutput struct {
	Timer
	// Note says that a wake was dropped.
	Note string `json:"note,omitempty"`
	tool.Assumptions
}

func (in setInput) asksForWake() bool { return in.Wake != nil && *in.Wake }

func (in setInput) check(call *tool.Call) error {
	if strings.ContainsRune(in.Name, 0) {
		return fault.At("name", fault.Invalid("must not hold a NUL character"))
	}
	if len(in.Description) > maxDescription {
		return fault.At("description", fault.Invalid("must be at most %d KiB", maxDescription>>10))
	}
	for i, tag := range in.Tags {
		if tag == "" || utf8.RuneCountInString(tag) > maxTag {
			return fault.At("tags"+schema.Item(i), fault.Invalid("must have 1 to %d characters", maxTag))
		}
	}
	if in.asksForWake() && call.Session == "" {
		return fault.At("wake", fault.Invalid("works only inside an OpenCode session").Next("leave it out"))
	}
	return nil
}

func (s Store) set(call *tool.Call, in setInput) (setOutput, error) {
	if err := in.check(call); err != nil {
		return setOutput{}, err
	}
	return retryConflicts(func() (setOutput, error) { return s.trySet(call, in) })
}

// trySet works out the whole timer before it asks, so that a call that must fail asks nothing.
func (s Store) trySet(call *tool.Call, in setInput) (setOutput, error) {
	r, err := s.recordToSet(call, in)
	if err != nil {
		return setOutput{}, err
	}
	note, err := in.applyTo(call, &r)
	if err != nil {
		return setOutput{}, err
	}
	if err := call.Require(r.permissions(call)...); err != nil {
		return setOutput{}, err
	}
	db, err := open(s, true)
	if err != nil {
		return setOutput{}, err
	}
	if err := db.save(&r); err != nil {
		return setOutput{}, err
	}
	return setOutput{Timer: r.describe(call), Note: note}, nil
}

// recordToSet returns the timer that is being replaced, or a blank one.
func (s Store) recordToSet(call *tool.Call, in setInput) (record, error) {
	db, err := open(s, false)
	if err != nil {
		return record{}, err
	}
	blank := record{name: in.Name, tags: []string{}, created: call.Now}
	old, err := db.find(in.Name)
	switch {
	case fault.Is(err, NotFound):
		return blank, db.checkQuota()
	case fault.Is(err, Damaged):
		blank.version = old.version
		old = blank // nothing of it is kept
	case err != nil:
		return record{}, err
	}
	if !in.Replace {
		return record{}, fault.New(Exists, "there is already a timer named %s", fault.Quote(in.Name)).
			Next("choose another name, or set replace to true")
	}
	return old, nil
}

func (db database) checkQuota() error {
	count, err := db.number(`SELECT count(*) FROM timers`)
	if count >= maxTimers {
		return fault.New(Quota, "the project already has %d timers", maxTimers).Next("delete some; timer_check lists those that are due")
	}
	return err
}

// applyTo changes what the input gives, and keeps the rest of r.
func (in setInput) applyTo(call *tool.Call, r *record) (note string, err error) {
	hadWake := r.wakeSession != ""
	r.updated, r.description = call.Now, cmp.Or(in.Description, r.description)
	if len(in.Tags) > 0 {
		r.tags = distinct(in.Tags)
	}
	if err := in.when.applyTo(call, r); err != nil {
		return "", err
	}

	switch {
	case in.asksForWake():
		r.wakeSession, r.acknowledged = call.Session, false
	case in.Wake != nil:
		r.wakeSession = ""
	case hadWake && r.isStopwatch():
		note = "The wake was dropped, since a stopwatch is never due."
	case hadWake && call.Session == "":
		r.wakeSession = ""
		note = "The wake was dropped, since only an OpenCode session can keep one."
	}
	if r.willWake() && (in.asksForWake() || in.setsDeadline()) {
		if err := r.checkWake(call); err != nil {
			return "", err
		}
	}
	if (in.Every != "" || in.Until != "") && !r.until.IsZero() && r.until.Before(later(r.deadline, call.Now)) && !r.acknowledged {
		return "", fault.At("until", fault.Invalid("the timer would end at %s, before it is next due",
			formatOptional(r.until, r.location(call))).Next("give a later until"))
	}
	if !r.acknowledged {
		r.next = r.occurrenceAfter(call, later(r.deadline, call.Now)) // until or the zone may have changed
	}
	return note, nil
}

// checkWake refuses a wake that would start turns by surprise, and gives one that repeats an end.
func (r *record) checkWake(call *tool.Call) error {
	location := r.location(call)
	switch {
	case r.isStopwatch():
		return fault.At("wake", fault.Invalid("a stopwatch is never due").Next("leave out wake or stopwatch"))
	case r.deadline.Before(call.Now.Add(-maxWakeLateness)):
		return fault.At("deadline", fault.Invalid("%s has passed, so the wake would fire at once; it is now %s",
			datetime.Format(r.deadline.In(location)), datetime.Format(call.Now.Truncate(time.Second).In(location))).
			Next("give a later deadline, or use in"))
	case r.every == "":
		return nil
	case r.repeatsWithin(call, minWakeInterval):
		return fault.At("every", fault.Invalid("a wake's turns must be at least a minute apart").Next("repeat less often, or set wake to false"))
	case r.until.IsZero():
		r.until = call.Now.Add(defaultWakeSpan)
		call.Assume("until: 24 hours from now, as for every wake that repeats")
	}
	return nil
}

// repeatsWithin looks for two occurrences that are closer than gap among the first few.
// A rule that hides such a pair further on is slowed down when its wake is claimed.
func (r *record) repeatsWithin(call *tool.Call, gap time.Duration) bool {
	const sampled = 4
	endless := *r
	endless.until = time.Time{}
	at := endless.occurrenceAfter(call, r.deadline.Add(-time.Millisecond))
	for i := 0; i < sampled && !at.IsZero(); i++ {
		next := endless.occurrenceAfter(call, at)
		if !next.IsZero() && next.Sub(at) < gap {
			return true
		}
		at = next
	}
	return false
}

// permissions returns what saving r needs. A wake takes one prompt, its own,
// which covers setting the timer unless a rule denies that.
func (r *record) permissions(call *tool.Call) []tool.Permission {
	set := permission(tool.SetTimer, r.name)
	if r.wakeSession == "" {
		return []tool.Permission{set}
	}
	set.Implied = true
	wake := permission(tool.WakeSession, r.name)
	wake.Metadata = map[string]any{"summary": r.wakeSummary(call)}
	return []tool.Permission{set, wake}
}

// wakeSummary completes "Asking to …".
func (r *record) wakeSummary(call *tool.Call) string {
	if r.acknowledged {
		return "change the timer " + strconv.Quote(r.name) + ", which starts a turn if it is set again"
	}
	summary := "start a turn " + datetime.Between(call.Now, later(r.deadline, call.Now)).Relative()
	if !r.next.IsZero() {
		summary += ", and then " + r.cadence(call)
	}
	return summary + ", for the timer " + strconv.Quote(r.name)
}

func distinct(tags []string) []string {
	var kept []string
	for _, tag := range tags {
		if !slices.Contains(kept, tag) {
			kept = append(kept, tag)
		}
	}
	return kept
}
