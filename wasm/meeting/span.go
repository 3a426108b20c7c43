package meeting

import (
	"sort"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/workday"
)

// A span is a window in Unix seconds.
type span struct{ start, end int64 }

// spans are in order, with gaps between them.
type spans []span

func spanOf(start, end time.Time) span {
	return span{start.Unix() + int64(min(start.Nanosecond(), 1)), end.Unix()}
}

func seconds(length time.Duration) int64 { return int64((length + time.Second - 1) / time.Second) }

func (s span) window() Window { return Window{time.Unix(s.start, 0).UTC(), time.Unix(s.end, 0).UTC()} }

// join makes one span of shifts that touch or overlap.
func join(shifts []workday.Shift) spans {
	all := make(spans, len(shifts))
	for i, shift := range shifts {
		all[i] = spanOf(shift.Start, shift.End)
	}
	sort.Slice(all, func(i, j int) bool { return all[i].start < all[j].start })
	joined := all[:0]
	for _, next := range all {
		if last := len(joined) - 1; last >= 0 && next.start <= joined[last].end {
			joined[last].end = max(joined[last].end, next.end)
		} else {
			joined = append(joined, next)
		}
	}
	return joined
}

// free returns what is left of a range once the busy windows are taken out.
func free(within Window, busy []Window) spans {
	taken := make([]workday.Shift, 0, len(busy))
	for _, window := range busy {
		if window.End.After(window.Start) {
			taken = append(taken, workday.Shift(window))
		}
	}
	rest := spanOf(within.Start, within.End)
	var gaps spans
	for _, s := range join(taken).intersect(spans{rest}) {
		if s.start > rest.start {
			gaps = append(gaps, span{rest.start, s.start})
		}
		rest.start = s.end
	}
	if rest.start < rest.end {
		gaps = append(gaps, rest)
	}
	return gaps
}

func (a spans) intersect(b spans) (both spans) {
	for len(a) > 0 && len(b) > 0 {
		if s := (span{max(a[0].start, b[0].start), min(a[0].end, b[0].end)}); s.start < s.end {
			both = append(both, s)
		}
		if a[0].end < b[0].end {
			a = a[1:]
		} else {
			b = b[1:]
		}
	}
	return both
}

// overhang returns how far a meeting sticks out of the span that suits it best.
// It drops the spans that are past, so meetings must come in order.
func (a *spans) overhang(meeting span) int64 {
	for len(*a) > 1 && (*a)[1].start <= meeting.start {
		*a = (*a)[1:]
	}
	least := int64(1) << 32
	for _, s := range *a {
		early := max(s.start-meeting.start, 0)
		if early >= least {
			break
		}
		least = min(least, early+max(meeting.end-s.end, 0))
	}
	return least
}
