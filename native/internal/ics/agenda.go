package ics

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

const (
	maxSummaryLength = 200
	maxProblems      = 5
)

// An agenda gathers the earliest occurrences in a range, and what could not be read.
type agenda struct {
	// to moves earlier once there are more than count occurrences, so that later ones are not searched for.
	from, to    time.Time
	count       int
	occurrences []occurrence
	cancelled   int

	problems     []string
	problemCount int
}

type occurrence struct {
	start, end   time.Time
	summary      string
	allDay, free bool
}

func newAgenda(from, to time.Time, count int) *agenda {
	return &agenda{from: from, to: to, count: count}
}

// overlaps reports whether an occurrence is in the range. An occurrence or a range of zero
// length is treated as the instant at which it starts.
func (a *agenda) overlaps(start, end time.Time) bool {
	return start.Equal(a.from) || start.Before(a.to) && (start.After(a.from) || end.After(a.from))
}

func (a *agenda) add(e *event, start, end time.Time) {
	if e.cancelled || e.cancels {
		a.cancelled++
		return
	}
	if end.After(lastInstant) {
		end = lastInstant
	}
	location := a.from.Location()
	a.occurrences = append(a.occurrences, occurrence{start.In(location), end.In(location), e.title(), e.wholeDays, e.free})
	if len(a.occurrences) > 2*a.count {
		if _, next := a.list(); next.start.After(a.from) {
			a.to = next.start.Add(time.Second)
		} else {
			a.to = a.from
		}
		a.occurrences = a.occurrences[:a.count+1]
	}
}

// list returns the occurrences in order, and the first that does not fit, if any.
func (a *agenda) list() (listed []occurrence, next *occurrence) {
	slices.SortFunc(a.occurrences, func(a, b occurrence) int {
		return cmp.Or(a.start.Compare(b.start), a.end.Compare(b.end), strings.Compare(a.summary, b.summary))
	})
	if len(a.occurrences) > a.count {
		return a.occurrences[:a.count], &a.occurrences[a.count]
	}
	return a.occurrences, nil
}

// title returns the summary as one line of limited length, with no control characters.
// Anyone who can send an invitation writes it, and it reaches a terminal or a model.
func (c *component) title() string {
	words := strings.FieldsFunc(text("SUMMARY", c.summary), func(r rune) bool {
		return r == ' ' || unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp)
	})
	title := strings.ToValidUTF8(strings.Join(words, " "), "\uFFFD")
	if utf8.RuneCountInString(title) > maxSummaryLength {
		return fmt.Sprintf("%.*s…", maxSummaryLength, title)
	}
	return title
}

func (a *agenda) report(problem string) {
	a.problemCount++
	if len(a.problems) < maxProblems {
		a.problems = append(a.problems, problem)
	}
}

func (a *agenda) reportEvent(c *component, consequence string, err error) {
	a.report(fmt.Sprintf("The event %s at line %d %s: %s.", fault.Quote(c.title()), c.line, consequence, fault.From(err).Problem))
}

func (a *agenda) notes() []string {
	if more := a.problemCount - len(a.problems); more > 0 {
		return append(a.problems, fmt.Sprintf("There are %d more such problems.", more))
	}
	return a.problems
}
