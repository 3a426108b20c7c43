package phrase

import (
	"slices"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// A daypart is a stretch of the day, in hours. A clock time in it lies between from and
// to. Without one, the hours early, usual and late stand for it. As a
// span of its own it is narrower, and runs from start to end.
type daypart struct {
	name               string
	words              []string
	from, to           int
	early, usual, late int
	start, end         int
}

var (
	morning   = daypart{"morning", []string{"morning", "morn", "forenoon"}, 0, 12, 7, 9, 11, 6, 12}
	afternoon = daypart{"afternoon", []string{"afternoon", "afternoonish"}, 12, 20, 13, 15, 17, 12, 18}
	evening   = daypart{"evening", []string{"evening"}, 15, 24, 18, 18, 21, 18, 23}
	night     = daypart{"night", []string{"night", "nite"}, 17, 30, 20, 21, 23, 20, 30}
	lunchHour = daypart{"lunch hour", []string{"lunchtime", "lunch time"}, 11, 15, 12, 12, 13, 12, 14}
	dayparts  = [...]*daypart{
		&morning, &afternoon, &evening, &night, &lunchHour,
		{"early hours", []string{"early hours of the morning", "early hours", "small hours", "wee hours"}, 0, 7, 1, 3, 5, 0, 6},
		{"start of work", []string{"first thing in the morning", "first thing"}, 5, 11, 8, 9, 9, 8, 10},
	}
)

func (p *parser) daypart() *daypart {
	for _, part := range dayparts {
		if p.take(part.words...) {
			return part
		}
	}
	return nil
}

// daypartWords reads "morning", "in the late evening", "this afternoon", "tonight" or "last night".
func (p *parser) daypartWords(t *parts) bool {
	start := p.at
	switch {
	case p.peek(2) == ":" && p.take("am"), p.take("in the am", "in the a . m .", "in the a . m"):
		t.daypart = &morning
	case p.peek(2) == ":" && p.take("pm"), p.take("in the pm", "in the p . m .", "in the p . m"):
		t.daypart = &daypart{"afternoon", nil, 12, 24, 13, 15, 17, 12, 24}
	case p.peek(-1) == "at" && p.take("lunch time", "lunch"):
		t.daypart = &lunchHour
	case len(t.days) < maxDays && p.take("tonight", "tonite"):
		t.daypart, t.days = &night, append(t.days, daysFromToday(0))
	case len(t.days) < maxDays && p.nextIs("this", "last", "next", "the next", "the following"):
		p.take("the")
		steps, _ := p.direction()
		t.daypart = p.daypart()
		if t.daypart != nil {
			t.days = append(t.days, daysFromToday(steps))
		}
	default:
		p.take("in", "at", "on", "during")
		p.take("the")
		t.daypart = p.daypart()
		if t.daypart == nil && t.stage == wholePeriod {
			stage := p.stageWord()
			t.daypart = p.daypart()
			if t.daypart != nil {
				t.stage = stage
			}
		}
	}
	if t.daypart == nil {
		p.at = start
	}
	return t.daypart != nil
}

// usualReading returns the time that stands for a daypart, and says so.
func (p *parser) usualReading(part *daypart, stage stage) time.Duration {
	hour := part.usual
	switch stage {
	case early, earlier:
		hour = part.early
	case late, later:
		hour = part.late
	case mid:
		hour = (part.usual + part.late) / 2
	case remainder:
		p.failToRead()
	}
	p.vague = vagueTime{part.start, part.end, hoursAndMinutes(hours(hour)) + " for the " + part.name}
	if stage != wholePeriod {
		p.vague.start, p.vague.end = hour-1, hour+1
	}
	p.assume(p.vague.clause)
	return hours(hour)
}

// A vagueTime is a daypart that had no clock time beside it: the hours that it
// spans, and the clause that says which time was taken for it.
type vagueTime struct {
	start, end int
	clause     string
}

// widen turns a result that is the usual time of a daypart into the whole daypart.
func (v vagueTime) widen(result Result) Result {
	at := slices.Index(result.Assumed, v.clause)
	if at < 0 || result.End.Date != 0 {
		return result
	}
	onDay := func(hour int) Point {
		day := result.Start.Date + datetime.Date(hour/24)
		return pointAt(datetime.Resolve(day, hours(hour%24), result.Location).Compatible())
	}
	result.Start, result.End = onDay(v.start), onDay(v.end)
	_, name, _ := strings.Cut(v.clause, " ")
	result.Assumed[at] = hoursAndMinutes(hours(v.start)) + " to " + hoursAndMinutes(hours(v.end%24)) + " " + name
	return result
}

// during returns the reading of c that lies in a daypart. "1am tonight" is 25:00.
func (p *parser) during(part *daypart, c clock) time.Duration {
	step := fullDay
	if !c.hasMeridiem && time.Hour <= c.reading && c.reading < 13*time.Hour {
		step = halfDay
	}
	for reading := c.reading % step; reading <= hours(part.to); reading += step {
		if reading < hours(part.from) {
			continue
		}
		if reading > fullDay {
			p.assume("the night that follows that day")
		}
		return reading
	}
	p.fail(fault.Invalid("%s is not in the %s", hoursAndMinutes(c.reading), part.name))
	return c.reading
}

func hours(count int) time.Duration { return time.Duration(count) * time.Hour }
