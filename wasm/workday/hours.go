package workday

import (
	"slices"
	"sort"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// DefaultHours apply where none are given.
const DefaultHours = "09:00-17:00"

const (
	day      = 24 * time.Hour
	maxSpans = 4
	maxText  = 200
)

// Hours are the spans of a working day, in order and within 24 hours.
type Hours []Span

// A Span is two times of day, counted from 00:00 on the working day. In a
// night shift they run past 24 hours.
type Span struct{ Start, End time.Duration }

// ParseHours reads up to four spans: "09:00-17:00", "9am-12pm, 1pm-6pm", or
// "22:00-06:00" for a night that belongs to the day on which it starts.
func ParseHours(text string) (Hours, error) {
	refuse := func(problem string) (Hours, error) {
		return nil, fault.Invalid("%s %s", fault.Quote(text), problem).
			Next("write 09:00-17:00, with a break 09:00-12:00,13:00-18:00, for nights 22:00-06:00, or all day 00:00-24:00")
	}
	clocks, ok := readClocks(text)
	switch {
	case !ok:
		return refuse("is not a list of clock times from and to")
	case len(clocks) > 2*maxSpans:
		return refuse("has more than four spans")
	case lacksMeridiem(clocks):
		return refuse("could be on a 12-hour or a 24-hour clock")
	}
	var hours Hours
	for i := 0; i < len(clocks); i += 2 {
		span := Span{clocks[i].reading % day, clocks[i+1].reading}
		if span.End == clocks[i].reading {
			return refuse("has a span that ends when it starts")
		}
		if span.End <= span.Start {
			span.End += day
		}
		hours = append(hours, span)
	}

	// A span that is written after a later one is either past midnight or out of
	// order. Whichever reading makes the shorter day is meant.
	sorted := slices.Clone(hours)
	sort.Slice(sorted, func(i, j int) bool { return sorted[i].Start < sorted[j].Start })
	for i := 1; i < len(hours); i++ {
		if hours[i].Start < hours[i-1].Start {
			hours[i] = Span{hours[i].Start + day, hours[i].End + day}
		}
	}
	if sorted.extent() < hours.extent() {
		hours = sorted
	}
	if hours.extent() > day {
		return refuse("has spans that overlap")
	}
	return hours, nil
}

// extent is the time from the first start to the last end, or more than a day if spans overlap.
func (h Hours) extent() time.Duration {
	for i := 1; i < len(h); i++ {
		if h[i].Start < h[i-1].End {
			return 2 * day
		}
	}
	return h[len(h)-1].End - h[0].Start
}

// total is the working time of a day on which the clocks do not change.
func (h Hours) total() (total time.Duration) {
	for _, span := range h {
		total += span.End - span.Start
	}
	return total
}

// A clock is a time of day as it was written.
type clock struct {
	reading time.Duration
	// marked has am or pm; military can only be on a 24-hour clock, like 09 or 17.
	marked, military bool
}

// lacksMeridiem reports whether clocks may run backwards only for want of a pm,
// as 9-5 and 09:00-5:00 do, but 22-6 does not.
func lacksMeridiem(clocks []clock) bool {
	for i := 1; i < len(clocks); i++ {
		c, before := clocks[i], clocks[i-1]
		bare := !c.marked && !c.military && (c.reading < 10*time.Hour || !before.military)
		if bare && c.reading < before.reading && c.reading+day/2 > before.reading {
			return true
		}
	}
	return false
}

// readClocks returns the start and the end of each span in text.
func readClocks(text string) (clocks []clock, ok bool) {
	if len(text) > maxText {
		return nil, false
	}
	text = strings.ToLower(text)
	for _, swap := range [][2]string{{"24/7", "00-24"}, {"–", "-"}, {"—", "-"}, {"to", "-"}, {";", ","}, {"and", ","}, {".m.", "m"}} {
		text = strings.ReplaceAll(text, swap[0], swap[1])
	}
	for span := range strings.SplitSeq(strings.Join(strings.Fields(text), ""), ",") {
		from, to, _ := strings.Cut(span, "-")
		start, startOK := readClock(from)
		end, endOK := readClock(to)
		if !startOK || !endOK {
			return nil, false
		}
		if end.marked && !start.marked && !start.military { // 1-5pm, 9-5pm
			start.reading, start.marked = start.reading%(day/2), true
			if start.reading+day/2 < end.reading || start.reading >= end.reading {
				start.reading += day / 2
			}
		}
		clocks = append(clocks, start, end)
	}
	return clocks, true
}

func readClock(text string) (c clock, ok bool) {
	switch text {
	case "noon":
		text = "12pm"
	case "midnight":
		text = "24:00"
	}
	written, rest, err := datetime.CutClock(text)
	if err != nil || text == "" || rest != "" {
		return clock{}, false
	}
	military := !written.Meridiem && (written.Reading >= 13*time.Hour || text[0] == '0')
	return clock{written.Reading, written.Meridiem, military}, true
}
