package tool

import (
	"strings"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/phrase"
)

// ReadRange reads the keys from and to as one span. A span in from, such as
// "next week", needs no to. Otherwise an empty to leaves End zero, and an empty
// from means now. An end that could be one of several days, such as "Friday",
// is chosen so that the span runs forward. If both are fixed, it may run backward.
func (c *Call) ReadRange(from, to string, how Reading) (When, error) {
	if to == "" {
		return c.Read("from", from, how)
	}
	first, err := c.parse(from, how)
	if err != nil {
		return When{}, fault.At("from", err)
	}
	last, err := c.parse(to, how)
	isOneDay := strings.EqualFold(from, to) && !first.Start.HasTime // from "Friday" to "Friday"
	if from != "" && !isOneDay && (err != nil || len(last.Assumed) > 0 || last.Last().Before(first.Start)) {
		following, ok := c.endAfter(first, from, to, how)
		isSameDaypart := last.End.HasTime && following.Start.Date == last.Start.Date // to "Saturday morning"
		if ok && !isSameDaypart && following.Start.String() != last.Last().String() {
			last, err = following, nil
		}
	}
	if err != nil {
		return When{}, fault.At("to", err)
	}
	if last.Last().Before(first.Start) {
		if earlier, ok := c.startBefore(last, from, how); ok {
			first = earlier
		}
	}

	c.assumeAt("from", first.Assumed)
	c.assumeAt("to", last.Assumed)
	if first.IsSpan() && first.End.String() != last.Last().String() {
		c.Assume("from: the start of " + fault.Quote(from))
	}
	if last.IsSpan() && last.Start.String() != first.Start.String() {
		c.Assume("to: the end of " + fault.Quote(to))
	}
	return first.Until(last), nil
}

// endAfter reads an end such as "Friday" or "5pm" as the one that follows the
// start rather than the one nearest to now, by reading both texts as one span.
func (c *Call) endAfter(start When, from, to string, how Reading) (When, bool) {
	// After a start long ago, such as a date of birth, "Christmas" is the coming one.
	const maxDaysAgo = 366
	if _, err := datetime.Parse(to, c.now()); err == nil || datetime.DateOf(c.now())-start.Start.Date > maxDaysAgo {
		return When{}, false
	}
	if !start.Start.HasTime {
		from = start.Start.String()
	}
	span, err := c.parse(from+" to "+to, how)
	if err != nil || !span.IsSpan() || span.Start.String() != start.Start.String() {
		return When{}, false
	}
	span.Start, span.End = span.End, phrase.Point{}
	span.Assumed = []string{span.Start.String() + ", the first after from"}
	return span, true
}

// startBefore reads a start such as "Monday" or "December 1" as the last one
// rather than the next, if that puts it before the end.
func (c *Call) startBefore(end When, from string, how Reading) (When, bool) {
	how.Past = true
	start, err := c.parse(from, how)
	start.Assumed = []string{start.Start.String() + ", the last before to"}
	return start, err == nil && !end.Last().Before(start.Start)
}
