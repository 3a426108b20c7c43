package ics

import (
	"context"
	"iter"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/recur"
)

// A rule is an RRULE or EXRULE of one event.
type rule struct {
	*recur.Rule
	location *time.Location
	// until is the last instant that it may occur at, or zero.
	until time.Time
}

// rule reads a rule as calendar programs do, which accept more than RFC 5545:
// COUNT beside UNTIL, a COUNT of -1 for no limit, and empty or private parts.
func (r *reader) rule(e *event, text string) (parsed rule, err error) {
	parsed.location = e.begins.Location()
	var parts []string
	for part := range strings.SplitSeq(strings.ToUpper(text), ";") {
		name, value, _ := strings.Cut(strings.TrimSpace(part), "=")
		switch {
		case value == "", strings.HasPrefix(name, "X-"), part == "RSCALE=GREGORIAN", part == "SKIP=OMIT":
		case name == "COUNT" && (value == "0" || value[0] == '-'):
		case name == "UNTIL":
			parsed.until, err = r.until(e, value)
			if err != nil {
				return parsed, err
			}
		default:
			parts = append(parts, part)
		}
	}
	parsed.Rule, err = recur.Parse("DTSTART:" + e.written.Format("20060102T150405") + "\nRRULE:" + strings.Join(parts, ";"))
	return parsed, err
}

func (r *reader) until(e *event, value string) (time.Time, error) {
	until, err := r.moment(dates{name: "UNTIL"}, value, e.begins.Location())
	if err != nil || !until.dateOnly && !e.wholeDays {
		return until.Time, err
	}
	return (r.dateMeant(until, e.component) + 1).Start(e.begins.Location()).Add(-time.Second), nil
}

// between yields the rule's starts from first to last, inclusive. It asks for a
// page at a time, so that a caller who has enough can stop a rule that never ends.
func (r rule) between(ctx context.Context, first, last time.Time) iter.Seq2[time.Time, error] {
	const pageSize = 500
	if !r.until.IsZero() && r.until.Before(last) {
		last = r.until
	}
	return func(yield func(time.Time, error) bool) {
		for !last.Before(first) {
			if err := ctx.Err(); err != nil {
				yield(time.Time{}, err)
				return
			}
			page, complete, err := r.List(recur.Query{
				Location: r.location, Start: datetime.ExactStamp(first), Until: datetime.ExactStamp(last), Count: pageSize,
			})
			if err != nil {
				yield(time.Time{}, err)
				return
			}
			for _, start := range page {
				if !yield(start, nil) {
					return
				}
			}
			if complete {
				return
			}
			first = page[len(page)-1].Add(time.Second)
		}
	}
}

func anyOccursAt(ctx context.Context, rules []rule, t time.Time) bool {
	for _, rule := range rules {
		for _, err := range rule.between(ctx, t, t) {
			return err == nil
		}
	}
	return false
}
