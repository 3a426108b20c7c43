package timer

import (
	"sort"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/recur"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

// A repetition is the key every, once read. It has either a rule or an interval.
type repetition struct {
	rule     *recur.Rule
	interval datetime.Duration
	// text is the form that is stored.
	text string
}

var intervalWords = map[string]string{
	"hourly": "1 hour", "daily": "1 day", "weekly": "1 week", "monthly": "1 month", "yearly": "1 year",
}

func readRepetition(call *tool.Call, text string) (repetition, error) {
	words := strings.TrimPrefix(strings.ToLower(text), "every ")
	for _, candidate := range []string{words, "1 " + words, intervalWords[words]} {
		interval, err := call.ReadDuration("every", candidate)
		if err != nil || strings.Contains(words, "*") {
			continue
		}
		if interval.Negative() || !interval.HasCalendar() && interval.Clock() < time.Second {
			return repetition{}, fault.At("every", fault.Invalid("must be a second or more"))
		}
		return repetition{interval: interval, text: interval.Human()}, nil
	}
	if cron, ok := cronFromWords(call, text); ok {
		text = cron
	}
	rule, err := recur.Parse(text)
	if err == nil && rule.Interval() > 0 {
		interval := datetime.Duration{Seconds: int64(rule.Interval())}
		return repetition{interval: interval, text: interval.Human()}, nil
	}
	// systemd reads a bare day as its midnight, which is seldom when a reminder is wanted.
	isBareDay := err == nil && rule.Dialect() == recur.Systemd && !strings.Contains(text, ":")
	if (err != nil || isBareDay) && !strings.ContainsAny(text, "*=@") {
		err = fault.Invalid("%s is not a duration, a cron expression or an RRULE", fault.Quote(text)).
			Next(`give one, such as "30m", "weekday at 9am" or "0 9 1 * *"`)
	}
	return repetition{rule: rule, text: text}, fault.At("every", err)
}

// begin returns the first occurrence after now, and the start that later ones count from.
func (p repetition) begin(now time.Time) (first, start time.Time, err error) {
	if p.rule == nil {
		first, _, err = datetime.Add(now, p.interval)
		return first, now, err
	}
	first, err = firstAfter(p.rule, recur.Query{Location: now.Location(), Now: now, Start: datetime.ExactStamp(now)}, now)
	if err == nil && first.IsZero() {
		err = fault.Invalid("has no occurrence after the present time, %s", datetime.Format(now))
	}
	return first, first, err
}

// after returns the first occurrence later than t, or zero if there is none.
// Both times are in the timer's zone.
func (p repetition) after(start, t time.Time) (time.Time, error) {
	if p.rule == nil {
		return p.intervalAfter(start, t), nil
	}
	rule := p.rule
	// An RRULE keeps its phase and its COUNT only if it says where it began.
	if rule.Dialect() == recur.RRULE && !strings.Contains(strings.ToUpper(p.text), "DTSTART") {
		separator := " "
		if strings.Contains(p.text, "\n") {
			separator = "\n"
		}
		anchored, err := recur.Parse(start.Format("DTSTART:20060102T150405") + separator + strings.Trim(p.text, "'\"`"))
		if err != nil {
			return time.Time{}, err
		}
		rule = anchored
	}
	return firstAfter(rule, recur.Query{Location: t.Location(), Start: datetime.ExactStamp(t)}, t)
}

func firstAfter(rule *recur.Rule, query recur.Query, t time.Time) (time.Time, error) {
	// An RRULE's list includes its start, so the second occurrence may be the one.
	for query.Count = 1; query.Count <= 2; query.Count++ {
		found, _, err := rule.List(query)
		if err != nil || len(found) < query.Count {
			return time.Time{}, err
		}
		if last := found[len(found)-1]; last.After(t) {
			return last, nil
		}
	}
	return time.Time{}, nil
}

// intervalAfter counts whole intervals from start rather than from the last
// occurrence, so that the 31st comes back after a shorter month.
func (p repetition) intervalAfter(start, t time.Time) time.Time {
	occurrence := func(n int) (time.Time, error) {
		d := p.interval
		nanoseconds := int64(n) * int64(d.Nanoseconds)
		at, _, err := datetime.Add(start, datetime.Duration{
			Years: n * d.Years, Months: n * d.Months, Weeks: n * d.Weeks, Days: n * d.Days,
			Seconds: int64(n)*d.Seconds + nanoseconds/1e9, Nanoseconds: int(nanoseconds % 1e9),
		})
		return at.Truncate(time.Millisecond), err
	}
	isPast := func(n int) bool {
		at, err := occurrence(n)
		return err == nil && !at.After(t)
	}
	bound := 1
	for isPast(bound) {
		bound *= 2
	}
	at, err := occurrence(sort.Search(bound, func(n int) bool { return !isPast(n) }))
	if err != nil {
		return time.Time{} // after the year 9999
	}
	return at
}

// occurrenceAfter returns r's first occurrence later than t. It is zero if r
// does not repeat, has ended, or has a rule that finds nothing within its limits.
func (r *record) occurrenceAfter(call *tool.Call, t time.Time) time.Time {
	if r.every == "" {
		return time.Time{}
	}
	repeats, err := readRepetition(call, r.every)
	if err != nil {
		return time.Time{}
	}
	location := r.location(call)
	next, err := repeats.after(r.start.In(location), t.In(location))
	if err != nil || !r.until.IsZero() && next.After(r.until) {
		return time.Time{}
	}
	return next
}

// schedule makes r pending until a deadline.
func (r *record) schedule(call *tool.Call, deadline time.Time) {
	r.deadline, r.acknowledged = deadline.Truncate(time.Millisecond), false
	r.next = r.occurrenceAfter(call, later(r.deadline, call.Now))
}

// acknowledge quiets a due timer. One that repeats moves on to its next
// occurrence, though not before earliest, so all that were missed count as one.
func (r *record) acknowledge(call *tool.Call, earliest time.Time) {
	if next := r.occurrenceAfter(call, call.Now); !next.IsZero() {
		r.schedule(call, later(next, earliest))
		return
	}
	r.acknowledged, r.next = true, time.Time{}
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
