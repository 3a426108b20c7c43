package recur

import (
	"slices"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

// rivals holds, by the number of fields, the common schedulers that take an expression of that length.
var rivals = map[int][]Dialect{5: {Cron, Kubernetes, Jenkins}, 6: {Quartz, Spring, Robfig}}

// Disagreements returns a sentence for each way in which other schedulers, given
// the same cron fields, would depart from listed, which [Rule.List] returned for q.
func (r *Rule) Disagreements(q Query, listed []time.Time, complete bool) (sentences []string) {
	if r.dialect == EventBridge || len(listed) == 0 && !complete {
		return nil
	}
	q.OnDayOff = nil
	if !complete {
		q.Until = datetime.ExactStamp(listed[len(listed)-1])
	}
	var differences []string
	titles := map[string][]string{}
	for _, dialect := range rivals[len(r.fields)] {
		if dialect == r.dialect {
			continue
		}
		rival, err := readCron(r.fields, dialect)
		if err != nil || rival.days == r.days && (len(listed) == 0 || !r.meetsClockChange(q)) {
			continue
		}
		rival.namedZone = r.namedZone
		theirs, _, err := rival.List(q)
		if difference := firstDifference(listed, theirs); err == nil && difference != "" {
			if titles[difference] == nil {
				differences = append(differences, difference)
			}
			titles[difference] = append(titles[difference], schedulers[dialect].title)
		}
	}
	for _, difference := range differences {
		sentences = append(sentences, "Schedulers disagree: the list follows "+schedulers[r.dialect].title+", but "+
			strings.Join(titles[difference], " and ")+" would "+difference+".")
	}
	return sentences
}

// meetsClockChange reports whether the clocks skip or repeat one of the rule's
// hours in the time that q covers, or just before it.
func (r *Rule) meetsClockChange(q Query) bool {
	q = r.withDefaults(q)
	start, startErr := q.start()
	until, untilErr := q.until()
	if startErr != nil || untilErr != nil {
		return false
	}
	const maxChanges = 100 // past which it is as quick to compare the lists
	change := start.Add(-24 * time.Hour).In(r.runsIn(q))
	for range maxChanges {
		next, found := zone.NextTransition(change)
		if !found || next.Add(-24*time.Hour).Unix() > until {
			return false
		}
		change = next.In(change.Location())
		_, before := change.Add(-time.Second).Zone()
		_, after := change.Zone()
		for offset := min(before, after); offset < max(before, after); offset += 15 * 60 {
			if r.hours.has(change.UTC().Add(time.Duration(offset) * time.Second).Hour()) {
				return true
			}
		}
	}
	return true
}

// firstDifference says what theirs does at the first place where it departs from ours, or is "".
func firstDifference(ours, theirs []time.Time) string {
	i := 0
	for i < len(ours) && i < len(theirs) && ours[i].Equal(theirs[i]) {
		i++
	}
	format := func(t time.Time) string { return t.Weekday().String() + " " + datetime.Format(t) }
	switch {
	case i == len(ours) && i == len(theirs):
		return ""
	case i == len(theirs):
		return "not run on " + format(ours[i])
	case i == len(ours), theirs[i].Before(ours[i]):
		return "run on " + format(theirs[i])
	case !slices.ContainsFunc(ours, theirs[i].Equal):
		return "run on " + format(theirs[i]) + " and not on " + format(ours[i])
	}
	return "not run on " + format(ours[i])
}
