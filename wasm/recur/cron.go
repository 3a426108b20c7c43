package recur

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

const (
	maxFieldsLength = 1000
	maxNotes        = 5
)

// A cronReader fills a rule from the fields of a cron expression, as one scheduler does.
type cronReader struct {
	*Rule
	*scheduler
}

// readCron reads fields that are in upper case.
func readCron(fields []string, dialect Dialect) (*Rule, error) {
	s := schedulers[dialect]
	if s == nil {
		return nil, fault.Invalid("is a cron expression, which %s does not read", dialect).Next("leave out dialect")
	}
	if len(fields) < s.minFields || len(fields) > s.maxFields {
		return nil, fault.Invalid("has %d fields where %s has %s", len(fields), s.title, s.layout)
	}
	if len(strings.Join(fields, " ")) > maxFieldsLength {
		return nil, fault.New(fault.InputLimit, "a cron expression has at most %d characters", maxFieldsLength).Next("use ranges and steps")
	}
	rule := &Rule{dialect: dialect, fields: fields, frequency: daily, interval: 1, onGap: s.gap, onOverlap: s.overlap}
	if len(fields) == 5 || dialect == EventBridge {
		fields = append([]string{"0"}, fields...)
	}
	c := cronReader{rule, s}
	if err := c.refusePicked(fields); err != nil {
		return nil, err
	}
	if err := c.readFields(fields); err != nil {
		return nil, err
	}
	// Cron makes up for a clock change only in jobs at fixed times. The others follow the clock.
	if minute, hour := fields[1], fields[2]; s.gap == runAsGapEnds && (startsWithStar(minute) || startsWithStar(hour)) {
		rule.onGap, rule.onOverlap = skipGap, bothPasses
	}
	if s.inUTC {
		rule.namedZone = time.UTC
	}
	return rule, c.combineDays(fields[3], fields[5])
}

func (c cronReader) columns() [7]cronField {
	return [...]cronField{secondField, minuteField, hourField, dayField, monthField, c.weekdays, yearField}
}

// readFields reads fields that begin with the second.
func (c cronReader) readFields(fields []string) error {
	days := &c.days
	days.nthInMonth = true
	adders := [...]func(int){c.seconds.add, c.minutes.add, c.hours.add, nil, days.months.add, nil, c.addYear}
	for i, text := range fields {
		field := c.columns()[i]
		if isLimit := i >= 3; isLimit && (text == "*" || text == "?") {
			continue
		}
		for item := range strings.SplitSeq(text, ",") {
			var err error
			switch field {
			case dayField:
				err = c.readDay(item)
			case c.weekdays:
				err = c.readWeekday(item)
			default:
				err = c.expand(field, item, adders[i])
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (c cronReader) expand(field cronField, item string, add func(int)) error {
	if c.dialect == Quartz && startsWithLetter(item) && strings.Contains(item, "/") {
		c.note("Quartz ignores the step after a name, in %s.", fault.Quote(item))
		item, _, _ = strings.Cut(item, "/")
	}
	r, err := field.readRange(item)
	if err != nil {
		return err
	}
	if r.last > field.high && !c.wraps {
		return fault.Invalid("%s takes no range that runs backwards, such as %s", c.title, fault.Quote(item)).Next("write it as two ranges")
	}
	if r.step > field.cycle() {
		c.note("A step does not carry over, so %s is a single %s. For a longer interval use an RRULE with INTERVAL.", fault.Quote(item), field.name)
	}
	field.each(r, add)
	return nil
}

// readDay also reads L, the month's last day, L-2, two days before it, and W, the nearest weekday.
func (c cronReader) readDay(item string) error {
	into := &c.days.monthDays
	day, nearest := strings.CutSuffix(item, "W")
	if !c.letters || !nearest && !strings.HasPrefix(day, "L") {
		return c.expand(dayField, item, into.add)
	}
	if nearest {
		into = &c.days.nearestWeekdays
	}
	offset, fromEnd := strings.CutPrefix(day, "L-")
	switch {
	case day == "L":
		into.add(-1)
	case fromEnd && dayField.value(offset) > 0:
		into.add(-1 - dayField.value(offset))
	case dayField.value(day) > 0:
		into.add(dayField.value(day))
	default:
		return fault.Invalid("L and W are written like L, L-2, LW and 15W, not %s", fault.Quote(item))
	}
	return nil
}

// readWeekday also reads FRIL, the month's last Friday, and FRI#2, its second.
func (c cronReader) readWeekday(item string) error {
	nth := 0
	day, ordinal, numbered := strings.Cut(item, "#")
	switch {
	case !c.letters:
	case numbered:
		nth, _ = strconv.Atoi(ordinal)
		if nth < 1 || nth > 5 {
			return fault.Invalid("the number after # must be from 1 to 5, in %s", fault.Quote(item))
		}
		item = day
	case item == "L" && c.weekdays == sunday1:
		item = "SAT" // the last day of the week
	case item != "L" && strings.HasSuffix(item, "L"):
		item, nth = strings.TrimSuffix(item, "L"), -1
	}
	return c.expand(c.weekdays, item, func(day int) { c.days.addWeekday(day, nth) })
}

func (c cronReader) combineDays(day, weekday string) error {
	switch c.dayFields {
	case eitherUnlessStarFirst:
		c.days.eitherDay = !startsWithStar(day) && !startsWithStar(weekday)
	case eitherUnlessStar:
		c.days.eitherDay = !hasPlainStar(day) && !hasPlainStar(weekday)
	case oneDayField:
		if (day == "?") == (weekday == "?") {
			return fault.Invalid("%s needs ? in either the day of the month or the day of the week, and not in both", c.title).
				Next("put ? in the one that does not matter")
		}
	}
	return nil
}

func startsWithStar(field string) bool { return field[0] == '*' || field[0] == '?' }

func hasPlainStar(field string) bool {
	return slices.ContainsFunc(strings.Split(field, ","), func(item string) bool {
		item = strings.TrimSuffix(item, "/1")
		return item == "*" || item == "?"
	})
}

// refusePicked refuses fields whose values the scheduler picks, and says within which window it does.
func (c cronReader) refusePicked(fields []string) error {
	if !slices.ContainsFunc(fields, func(field string) bool { return strings.ContainsAny(field, "H~") }) {
		return nil
	}
	var windows, earliest []string
	for i, text := range fields {
		items := strings.Split(text, ",")
		for j, item := range items {
			if window, lowest := c.columns()[i].window(item); window != "" {
				windows, items[j] = append(windows, window), lowest
			}
		}
		earliest = append(earliest, strings.Join(items, ","))
	}
	if windows == nil {
		return nil
	}
	who := "Jenkins picks each H from the job's name and then keeps it"
	if strings.Contains(strings.Join(fields, ""), "~") {
		who = "cron picks each ~ at random when it loads the crontab"
	}
	return fault.Invalid("has no exact times, because %s: %s", who, strings.Join(windows, "; ")).
		Next("for the start of that window, call again with %q", strings.Join(earliest[len(fields)-len(c.fields):], " "))
}

func (r *Rule) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); len(r.notes) < maxNotes && !slices.Contains(r.notes, note) {
		r.notes = append(r.notes, note)
	}
}
