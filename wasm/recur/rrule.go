package recur

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

const maxNumber = 1_000_000_000

var (
	frequencyNames = []string{"SECONDLY", "MINUTELY", "HOURLY", "DAILY", "WEEKLY", "MONTHLY", "YEARLY"}
	weekdayNames   = []string{"SU", "MO", "TU", "WE", "TH", "FR", "SA"}
	partNames      = []string{
		"FREQ", "INTERVAL", "COUNT", "UNTIL", "WKST", "BYMONTH", "BYWEEKNO", "BYYEARDAY", "BYMONTHDAY", "BYDAY",
		"BYHOUR", "BYMINUTE", "BYSECOND", "BYSETPOS",
	}
)

// readParts reads the value of an RRULE line.
func (r *Rule) readParts(text string) error {
	if r.frequency != 0 {
		return fault.Invalid("has more than one RRULE").Next("list each in a call of its own")
	}
	r.dialect, r.onGap, r.interval, r.weekStart = RRULE, shiftByGap, 1, time.Monday
	var seen []string
	for part := range strings.SplitSeq(strings.ToUpper(strings.Join(strings.Fields(text), "")), ";") {
		name, value, _ := strings.Cut(part, "=")
		if part == "" {
			continue
		}
		if slices.Contains(seen, name) {
			return fault.Invalid("%s is given twice", name).Next("join its values with commas")
		}
		seen = append(seen, name)
		if err := r.readPart(name, value); err != nil {
			return err
		}
	}
	return r.checkParts()
}

func (r *Rule) readPart(name, value string) (err error) {
	var index int
	switch name {
	case "FREQ":
		index, err = oneOf(name, value, frequencyNames)
		r.frequency = secondly + frequency(index)
	case "WKST":
		index, err = oneOf(name, value, weekdayNames)
		r.weekStart = time.Weekday(index)
	case "INTERVAL":
		r.interval, err = number(name, value, 1, maxNumber)
	case "COUNT":
		r.count, err = number(name, value, 1, maxNumber)
	case "UNTIL":
		r.until, err = ParseTimestamp(name, value, nil)
	case "DTSTART": // as some libraries write it
		err = r.readStart(value, nil)
	case "BYMONTH":
		err = r.days.months.read(name, value, 1, 12)
	case "BYWEEKNO":
		err = r.days.weeks.read(name, value, -53, 53)
	case "BYYEARDAY":
		err = r.days.yearDays.read(name, value, -maxOrdinal, maxOrdinal)
	case "BYMONTHDAY":
		err = r.days.monthDays.read(name, value, -31, 31)
	case "BYDAY":
		err = r.days.readWeekdays(value)
	case "BYHOUR":
		err = r.hours.read(name, value, 0, 23)
	case "BYMINUTE":
		err = r.minutes.read(name, value, 0, 59)
	case "BYSECOND":
		err = r.seconds.read(name, value, 0, 60) // a leap second is allowed, and never comes
	case "BYSETPOS":
		err = r.positions.read(name, value, -maxOrdinal, maxOrdinal)
	default:
		nearest, _ := fault.Nearest(name, partNames)
		err = fault.Invalid("%s is not a part of an RRULE; the nearest is %s", fault.Quote(name), nearest)
	}
	return err
}

// checkParts refuses what RFC 5545 forbids, as a calendar would.
func (r *Rule) checkParts() error {
	days := &r.days
	switch {
	case r.frequency == 0:
		return fault.Invalid("an RRULE needs FREQ").Next("add one, such as FREQ=WEEKLY")
	case r.count > 0 && r.until.Date != 0:
		return fault.Invalid("an RRULE cannot have both COUNT and UNTIL").Next("move one of them to the key count or until")
	case days.weeks.given && r.frequency != yearly:
		return fault.Invalid("BYWEEKNO needs FREQ=YEARLY")
	case days.yearDays.given && r.frequency >= daily && r.frequency <= monthly:
		return fault.Invalid("BYYEARDAY cannot go with FREQ=DAILY, WEEKLY or MONTHLY")
	case days.monthDays.given && r.frequency == weekly:
		return fault.Invalid("BYMONTHDAY cannot go with FREQ=WEEKLY")
	case days.byNthWeekday && (r.frequency < monthly || days.weeks.given):
		return fault.Invalid("a numbered BYDAY needs FREQ=MONTHLY, or FREQ=YEARLY without BYWEEKNO")
	}
	days.nthInMonth = r.frequency == monthly || days.months.given
	return nil
}

func (t *dayTest) readWeekdays(list string) error {
	for item := range strings.SplitSeq(list, ",") {
		at := max(0, len(item)-len("MO"))
		day, nth := slices.Index(weekdayNames, item[at:]), 0
		var err error
		if at > 0 {
			nth, err = number("BYDAY", item[:at], -53, 53)
		}
		if day < 0 || err != nil {
			return fault.Invalid("BYDAY takes days such as MO, 2TU or -1FR, not %s", fault.Quote(item))
		}
		t.addWeekday(day, nth)
	}
	return nil
}

func (s *set) read(name, list string, low, high int) error {
	for item := range strings.SplitSeq(list, ",") {
		n, err := number(name, item, low, high)
		if err != nil {
			return err
		}
		s.add(n)
	}
	return nil
}

// number reads a part's number. A part that counts from both ends has no zero.
func number(name, text string, low, high int) (int, error) {
	n, err := strconv.Atoi(text)
	switch {
	case err != nil || n < low || n > high:
		return 0, fault.Invalid("%s must be from %d to %d, not %s", name, low, high, fault.Quote(text))
	case n == 0 && low < 0:
		return 0, fault.Invalid("%s cannot be 0: the first is 1 and the last is -1", name)
	}
	return n, nil
}

func oneOf(name, text string, choices []string) (int, error) {
	index := slices.Index(choices, text)
	if index < 0 {
		return 0, fault.Invalid("%s must be one of %s, not %s", name, strings.Join(choices, ", "), fault.Quote(text))
	}
	return index, nil
}
