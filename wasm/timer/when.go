package timer

import (
	"cmp"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

// when is the part of timer_set's input that says when the timer is due.
type when struct {
	Deadline  string `json:"deadline,omitempty" also:"number" max:"200"`
	In        string `json:"in,omitempty" max:"200" doc:"such as 20m"`
	Timezone  string `json:"timezone,omitempty"`
	Every     string `json:"every,omitempty" max:"2000" doc:"duration, cron or RRULE"`
	Until     string `json:"until,omitempty" also:"number" max:"200"`
	Stopwatch bool   `json:"stopwatch,omitempty"`
}

// setsDeadline reports whether the input gives the timer a new deadline.
func (w when) setsDeadline() bool { return w.Deadline != "" || w.In != "" || w.Every != "" }

// applyTo changes the times of r, which is blank for a new timer.
func (w when) applyTo(call *tool.Call, r *record) error {
	switch {
	case w.Stopwatch && (w.setsDeadline() || w.Until != ""):
		return fault.At("stopwatch", fault.Invalid("counts up from now, so it takes no deadline, in, every or until"))
	case w.Stopwatch:
		*r = record{
			name: r.name, description: r.description, tags: r.tags, created: r.created, updated: r.updated, version: r.version,
			deadline: never, start: call.Now,
		}
		return nil
	case w.Deadline != "" && w.In != "", !w.setsDeadline() && r.deadline.IsZero():
		return fault.Invalid("exactly one of deadline and in is required").Next(`give one, such as in: "20m"; or give every or stopwatch`)
	case w.Until != "" && w.Every == "" && r.every == "":
		return fault.At("until", fault.Invalid("ends a repetition, so it needs every").Next("add every, or give the time as deadline"))
	}

	location, err := w.readZone(call, r)
	if err != nil {
		return err
	}
	deadline, err := w.readDeadline(call, r, location)
	if err != nil {
		return err
	}
	if w.Every != "" {
		deadline, err = w.startRepeating(call, r, deadline)
		if err != nil {
			return err
		}
	}
	if w.Until != "" {
		r.until, err = readEnd(call, w.Until, r.location(call))
		if err != nil {
			return err
		}
	}
	if w.setsDeadline() {
		r.schedule(call, deadline)
	} else if w.Until != "" && r.acknowledged {
		r.acknowledge(call, call.Now) // a repetition that had ended goes on
	}
	return nil
}

// readZone returns the zone in which to read the input. Nil is the user's.
func (w when) readZone(call *tool.Call, r *record) (*time.Location, error) {
	given, err := call.ReadZone("timezone", w.Timezone)
	switch {
	case err != nil:
		return nil, err
	case given != nil:
		r.timezone = given.String()
		return given, nil
	case r.timezone == "":
		return nil, nil
	case w.setsDeadline() && r.every == "" && zone.IsFixed(r.location(call)):
		r.timezone = "" // an offset described the old deadline, not a place
		return nil, nil
	}
	return r.location(call), nil
}

// readDeadline reads deadline or in, and notes in r how it was put. With neither it returns zero.
func (w when) readDeadline(call *tool.Call, r *record, location *time.Location) (deadline time.Time, err error) {
	switch {
	case w.In != "":
		r.original = "in " + w.In
		deadline, err = readDelay(call, "in", w.In, call.Now, location)
	case w.Deadline != "":
		r.original = w.Deadline
		deadline, err = call.ReadTime("deadline", w.Deadline, tool.Reading{Zone: location, Upcoming: true})
		// Z marks an instant, and says nothing of where the user is.
		if err == nil && location == nil && deadline.Location() != time.UTC {
			r.timezone = deadline.Location().String()
		}
	}
	return deadline, err
}

// readDelay returns the time that lies a duration after from.
func readDelay(call *tool.Call, key, text string, from time.Time, location *time.Location) (time.Time, error) {
	duration, err := call.ReadDuration(key, text)
	if err != nil {
		return time.Time{}, err
	}
	if duration.Negative() {
		return time.Time{}, fault.At(key, fault.Invalid("must not be negative"))
	}
	if location == nil && duration.HasCalendar() { // days keep the clock time, so they need a zone
		location, err = call.UserZone()
		if err != nil {
			return time.Time{}, err
		}
	}
	t, _, err := datetime.Add(from.In(cmp.Or(location, time.UTC)), duration)
	return t, fault.At(key, err)
}

// startRepeating gives r a new repetition, and returns its first occurrence. That is first, unless first is zero.
func (w when) startRepeating(call *tool.Call, r *record, first time.Time) (time.Time, error) {
	repeats, err := readRepetition(call, w.Every)
	if err != nil {
		return time.Time{}, err
	}
	if repeats.rule != nil {
		call.Assume(repeats.rule.Notes()...)
	}
	if repeats.rule != nil && repeats.rule.Zone() != nil && w.Timezone == "" {
		r.timezone = repeats.rule.Zone().String()
	}
	if r.timezone == "" && (repeats.rule != nil || repeats.interval.HasCalendar()) {
		// The zone is stored, so that every process finds the same occurrences.
		user, err := call.UserZone()
		if err != nil {
			return time.Time{}, err
		}
		r.timezone = user.String()
	}
	if !r.until.After(call.Now) {
		r.until = time.Time{} // it ended the former repetition
	}
	r.every, r.start = repeats.text, first
	if first.IsZero() {
		r.original = "every " + repeats.text
		first, r.start, err = repeats.begin(call.Now.In(r.location(call)))
	}
	return first, fault.At("every", err)
}

// readEnd reads until, which is a duration from now, a time, or a day that is included whole.
func readEnd(call *tool.Call, text string, location *time.Location) (time.Time, error) {
	if end, err := readDelay(call, "until", text, call.Now, location); err == nil {
		return end, nil
	}
	read, err := call.Read("until", text, tool.Reading{Zone: location, Upcoming: true})
	if err != nil {
		return time.Time{}, err
	}
	_, end, err := read.Bounds(nil)
	if !read.Last().HasTime {
		end = end.Add(-time.Second)
	}
	return end, fault.At("until", err)
}
