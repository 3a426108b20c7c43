package workday

import (
	"iter"
	"slices"
	"sort"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/schema"
)

// An override opens or closes a range of days, whatever else is true of them.
type override struct {
	from, to datetime.Date
	open     bool
}

// overrides are in order and do not overlap.
type overrides []override

// with lays a calendar's closed and open dates over o. Where those overlap, the
// shorter range is the exception and wins; between equals, closed does.
func (o overrides) with(closed, open []string) (overrides, error) {
	layers, err := parseRanges(nil, open, true)
	if err != nil {
		return nil, fault.At("open", err)
	}
	layers, err = parseRanges(layers, closed, false)
	if err != nil {
		return nil, fault.At("closed", err)
	}
	sort.Slice(layers, func(i, j int) bool {
		a, b := layers[i], layers[j]
		return a.to-a.from > b.to-b.from || a.to-a.from == b.to-b.from && a.open && !b.open
	})
	for _, layer := range layers {
		o = o.cover(layer)
	}
	return o, nil
}

// cover puts top in, cutting back whatever it overlaps.
func (o overrides) cover(top override) overrides {
	start := o.firstReaching(top.from)
	end := start
	for end < len(o) && o[end].from <= top.to {
		end++
	}
	pieces := make([]override, 0, 3)
	if start < end && o[start].from < top.from {
		pieces = append(pieces, override{o[start].from, top.from - 1, o[start].open})
	}
	pieces = append(pieces, top)
	if start < end && o[end-1].to > top.to {
		pieces = append(pieces, override{top.to + 1, o[end-1].to, o[end-1].open})
	}
	return slices.Replace(o, start, end, pieces...)
}

func (o overrides) opensAny() bool {
	return slices.ContainsFunc(o, func(one override) bool { return one.open })
}

// Closures yields the days of a range that are off only because they are among
// c's closed dates. A [Joint] calendar has none of its own; see [Calendar.Members].
func (c *Calendar) Closures(from, to datetime.Date) iter.Seq[datetime.Date] {
	return func(yield func(datetime.Date) bool) {
		usual := *c
		usual.overrides = nil
		for _, next := range c.overrides[c.overrides.firstReaching(from):] {
			for date := max(next.from, from); !next.open && date <= min(next.to, to); date++ {
				if usual.worked(date, date) != 0 && !yield(date) {
					return
				}
			}
		}
	}
}

func (o overrides) firstReaching(date datetime.Date) int {
	return sort.Search(len(o), func(i int) bool { return o[i].to >= date })
}

// apply sets and clears the bits that [Calendar.worked] has for a range.
func (o overrides) apply(days uint64, from, to datetime.Date) uint64 {
	for _, next := range o[o.firstReaching(from):] {
		if next.from > to {
			break
		}
		covered := mask(max(next.from, from)-from, min(next.to, to)-from)
		if next.open {
			days |= covered
		} else {
			days &^= covered
		}
	}
	return days
}

func parseRanges(ranges []override, texts []string, open bool) ([]override, error) {
	for i, text := range texts {
		from, to, err := parseRange(text)
		if err != nil {
			return nil, fault.At(schema.Item(i), err)
		}
		ranges = append(ranges, override{from, to, open})
	}
	return ranges, nil
}

// parseRange reads a date, or two with both included.
func parseRange(text string) (from, to datetime.Date, err error) {
	first, last, lower := text, text, strings.ToLower(text)
	for _, separator := range []string{"/", "..", "--", "–", "—", " to ", " - "} {
		if before, after, found := strings.Cut(lower, separator); found && !strings.Contains(after, separator) {
			first, last = before, after
			break
		}
	}
	from, err = datetime.ParseDate(strings.TrimSpace(first))
	if err == nil {
		to, err = datetime.ParseDate(strings.TrimSpace(last))
	}
	switch {
	case err != nil:
		return 0, 0, fault.From(err).Next("write a date as 2026-12-24, or a range as 2026-12-24/2026-12-31")
	case to < from:
		return 0, 0, fault.Invalid("%s ends before it starts", fault.Quote(text))
	}
	return from, to, nil
}
