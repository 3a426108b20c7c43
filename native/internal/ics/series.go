package ics

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
)

// addFile adds every occurrence in a file. It fails only when ctx ends.
func (a *agenda) addFile(ctx context.Context, file *calendar, assume func(...string)) error {
	switch {
	case file.cutShort:
		a.report("The file stops before its END:VCALENDAR, so events may be missing.")
	case file.freeBusy:
		a.report("The file has free/busy times (VFREEBUSY), which are not events and are not listed.")
	}
	r := &reader{calendar: file, shown: a.from.Location(), assume: assume, unknown: map[string]bool{}}
	for _, group := range groupByUID(file.components) {
		a.addSeries(ctx, r, group)
	}
	return ctx.Err()
}

func groupByUID(components []*component) (groups [][]*component) {
	index := map[string]int{}
	for _, c := range components {
		uid := strings.TrimSpace(c.uid)
		at, seen := index[uid]
		if !seen || len(uid) <= len(":") {
			at, index[uid] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], c)
	}
	return groups
}

// A series is the events that share a UID, while they are added to an agenda.
type series struct {
	*agenda
	reader    *reader
	overrides map[slot]override
	// onward holds the overrides with RANGE=THISANDFUTURE, in order.
	onward   []override
	excluded map[slot]bool
	rules    []rule
	added    map[identity]bool
}

// An identity tells apart the occurrences of a series, before any is moved.
type identity struct {
	start   int64
	summary string
}

func (a *agenda) addSeries(ctx context.Context, r *reader, components []*component) {
	var masters, changes []*event
	for _, c := range components {
		if ctx.Err() != nil {
			return
		}
		e, err := r.event(c)
		switch {
		case err != nil:
			a.reportEvent(c, "is left out", err)
		case c.replaces.value != "":
			changes = append(changes, e)
		case len(masters) > 0 && c.sequence > masters[0].sequence:
			masters = []*event{e}
		case len(masters) == 0 || c.sequence == masters[0].sequence:
			// Some generators give unrelated events one UID, so only a revision replaces another.
			masters = append(masters, e)
		}
	}
	s := series{agenda: a, reader: r, overrides: map[slot]override{}, excluded: map[slot]bool{}, added: map[identity]bool{}}
	for _, change := range changes {
		if ctx.Err() != nil {
			return
		}
		master := change // an invitation to one occurrence comes without its series
		if len(masters) > 0 {
			master = masters[0]
		}
		s.readOverride(master, change)
	}
	overrides := slices.SortedFunc(maps.Values(s.overrides), func(a, b override) int {
		return cmp.Or(a.original.Compare(b.original), cmp.Compare(a.line, b.line))
	})
	for _, o := range overrides {
		if o.replaces.thisAndFuture {
			s.onward = append(s.onward, o)
		}
	}
	for _, master := range masters {
		s.addMaster(ctx, master)
	}
	for _, o := range overrides {
		if end := o.endOf(o.begins); s.overlaps(o.begins, end) {
			o.cancelled = o.cancelled || len(masters) > 0 && s.hasDropped(ctx, masters[0], o)
			s.add(o.event, o.begins, end)
		}
	}
}

func (s *series) addMaster(ctx context.Context, master *event) {
	for property, value := range eachValue(ctx, master.exdates) {
		if key, _, err := s.slot(master, property, value); err != nil {
			s.reportEvent(master.component, "may be listed too often", err)
		} else {
			s.excluded[key] = true
		}
	}
	exrules := s.readRules(master, master.exrules, "may be listed too often")
	offer := func(start, end time.Time) {
		if !s.isExcluded(start) && !s.isOverridden(start) && !anyOccursAt(ctx, exrules, start) {
			s.addChanged(master, start, end)
		}
	}

	// An RDATE comes first, since it may give another end to a start that the rule has too.
	for property, value := range eachValue(ctx, master.rdates) {
		if start, end, err := s.readPeriod(master, property, value); err != nil {
			s.reportEvent(master.component, "lacks a date", err)
		} else {
			offer(start, end)
		}
	}
	rules := s.readRules(master, master.rrules, "is listed without its repeats")
	s.rules = rules
	// A series that was cut back to nothing keeps an UNTIL before its start.
	if len(rules) == 0 || slices.ContainsFunc(rules, func(r rule) bool { return r.until.IsZero() || !r.until.Before(master.begins) }) {
		offer(master.begins, master.endOf(master.begins))
	}
	for _, rule := range rules {
		if err := s.expand(ctx, master, rule, offer); err != nil {
			s.reportEvent(master.component, "lacks some repeats", err)
		}
	}
}

func (s *series) readRules(master *event, texts []string, consequence string) (rules []rule) {
	for _, text := range texts {
		if parsed, err := s.reader.rule(master, text); err != nil {
			s.reportEvent(master.component, consequence, err)
		} else {
			rules = append(rules, parsed)
		}
	}
	return rules
}

// readPeriod reads one value of an RDATE, which may bring its own end or duration.
func (s *series) readPeriod(master *event, property dates, value string) (start, end time.Time, err error) {
	first, last, isPeriod := strings.Cut(value, "/")
	location := master.begins.Location()
	begins, err := s.reader.moment(property, first, location)
	if err != nil {
		return start, end, err
	}
	start = begins.In(location)
	if !isPeriod && (begins.dateOnly || master.wholeDays) {
		start = master.startOn(s.reader.dateMeant(begins, master.component))
	}
	switch {
	case !isPeriod:
		return start, master.endOf(start), nil
	case strings.Contains(last, "P"):
		duration, err := readDuration(strings.TrimLeft(last, "+-"))
		return start, duration.after(start), err
	}
	ends, err := s.reader.moment(property, last, location)
	if ends.Before(start) {
		return start, start, err
	}
	return start, ends.Time, err
}

// expand calls offer for each occurrence of a rule that may fall in the agenda's range. Each
// THISANDFUTURE override moves the occurrences after it, so the rule is searched once for each
// override, in a range that is moved back by as much.
func (s *series) expand(ctx context.Context, master *event, rule rule, offer func(start, end time.Time)) error {
	// slack widens the search, in seconds, since a clock change can lengthen an event or a move.
	const slack = 2 * 3600
	for i := -1; i < len(s.onward) && ctx.Err() == nil; i++ {
		current, first, last := override{master, master.begins}, master.begins, lastInstant
		if i >= 0 {
			current, first = s.onward[i], s.onward[i].original
		}
		if i+1 < len(s.onward) {
			last = s.onward[i+1].original.Add(-time.Second)
		}
		moved := current.begins.Unix() - current.original.Unix()
		first = time.Unix(max(first.Unix(), s.from.Unix()-moved-current.length.wall-current.length.elapsed-slack), 0)
		last = time.Unix(min(last.Unix(), s.to.Unix()-moved+slack), 0)
		for start, err := range rule.between(ctx, first, last) {
			if err != nil {
				return err
			}
			if start.Unix() > s.to.Unix()-moved+slack { // the agenda has filled up
				break
			}
			offer(start, master.endOf(start))
		}
	}
	return nil
}

// lastInstant is before the end of the year 9999 in every zone.
var lastInstant = (datetime.MaxDate - 1).UTC()

// addChanged adds an occurrence of master, as changed by the last THISANDFUTURE override before it.
func (s *series) addChanged(master *event, start, end time.Time) {
	e, id := master, identity{start.Unix(), master.summary}
	count, _ := slices.BinarySearchFunc(s.onward, start, func(o override, t time.Time) int { return o.original.Compare(t) })
	if count > 0 {
		o := s.onward[count-1]
		// Move the occurrence by as much wall-clock time as the override moved its own.
		start = length{wall: wallClock(start).Unix() - wallClock(o.original).Unix()}.after(o.inZoneOf(master))
		e, end = o.event, o.endOf(start)
	}
	// Several rules, dates or copies of an event may give one occurrence.
	if s.overlaps(start, end) && !s.added[id] {
		s.added[id] = true
		s.add(e, start, end)
	}
}
