package recur

import (
	"strconv"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

var systemdShorthands = map[string]string{
	"minutely": "*:*", "hourly": "*:00", "daily": "00:00", "weekly": "Mon", "monthly": "*-01",
	"quarterly": "01,04,07,10-01", "yearly": "01-01", "annually": "01-01",
	"semiannually": "01,07-01", "semi-annually": "01,07-01", "biannually": "01,07-01", "bi-annually": "01,07-01",
}

// isCalendarEvent reports whether a word can begin what systemd calls a calendar event, the value of OnCalendar.
func isCalendarEvent(word string) bool {
	if startsWithLetter(word) {
		name := word[:strings.IndexAny(word+",", ",.-")]
		_, isWeekday := datetime.WeekdayNamed(name)
		return isWeekday || systemdShorthands[strings.ToLower(word)] != ""
	}
	_, err := strconv.Atoi(strings.TrimPrefix(word, "@"))
	return word[0] == '@' && err == nil || strings.ContainsAny(word, ":-~") && strings.ContainsAny(word[:1], "*0123456789")
}

// readCalendarEvent reads days of the week, a date, a time and a zone, of which any may be left out.
func readCalendarEvent(words []string) (rule *Rule, err error) {
	if seconds, err := strconv.ParseUint(strings.TrimPrefix(words[0], "@"), 10, 32); err == nil && words[0][0] == '@' && len(words) == 1 {
		return onceAt(time.Unix(int64(seconds), 0).UTC(), Systemd), nil
	}
	rule = &Rule{dialect: Systemd, frequency: daily, interval: 1}
	if last := len(words) - 1; last > 0 && startsWithLetter(words[last]) {
		name := words[last]
		if !strings.Contains(name, "/") && !datetime.IsAbbreviation(name) && !zone.Known(name) || isCalendarEvent(name) {
			return nil, notCalendarEvent(name)
		}
		rule.namedZone, err = zone.Load(name)
		if err != nil {
			return nil, err
		}
		words = words[:last]
	}
	if text := systemdShorthands[strings.ToLower(words[0])]; text != "" && len(words) == 1 {
		words = []string{text}
	}
	if startsWithLetter(words[0]) {
		if err := rule.readSystemdWeekdays(words[0]); err != nil {
			return nil, err
		}
		words = words[1:]
	}
	if len(words) > 0 && !strings.Contains(words[0], ":") {
		if err := rule.readSystemdDate(words[0]); err != nil {
			return nil, err
		}
		words = words[1:]
	}
	switch len(words) {
	case 0:
		return rule, rule.readSystemdTime("00:00")
	case 1:
		return rule, rule.readSystemdTime(words[0])
	}
	return nil, notCalendarEvent(words[1])
}

func notCalendarEvent(part string) error {
	return fault.Invalid("%s does not fit in a systemd calendar event", fault.Quote(part)).
		Next(`write days of the week, date, time and zone in that order, like "Mon..Fri *-*-* 09:30 Europe/Berlin"`)
}

func (r *Rule) readSystemdWeekdays(list string) error {
	for item := range strings.SplitSeq(strings.TrimSuffix(list, ","), ",") {
		firstName, lastName, ranged := strings.Cut(strings.Replace(item, "..", "-", 1), "-")
		if !ranged {
			lastName = firstName
		}
		if !startsWithLetter(lastName) {
			return notCalendarEvent(item)
		}
		first, last := mondayFirst.value(firstName), mondayFirst.value(lastName)
		if first < 0 || last < 0 {
			return notCalendarEvent(item)
		}
		if last < first {
			return fault.Invalid("systemd's week runs from Monday to Sunday, so it refuses %s", fault.Quote(item)).Next("write it as two ranges")
		}
		mondayFirst.each(cronRange{first, last, 1}, func(day int) { r.days.addWeekday(day, 0) })
	}
	return nil
}

// fromEndField is the day after a ~, which counts back from the month's end.
var fromEndField = cronField{name: "day from the month's end", low: 1, high: 28}

func (r *Rule) readSystemdDate(text string) error {
	at := strings.LastIndexAny(text, "-~")
	if at < 0 {
		return notCalendarEvent(text)
	}
	year, month, hasYear := strings.Cut(text[:at], "-")
	if !hasYear {
		year, month = "*", year
	}
	if err := yearField.readSystemd(year, r.addYear); err != nil {
		return err
	}
	if err := monthField.readSystemd(month, r.days.months.add); err != nil {
		return err
	}
	if text[at] == '~' {
		return fromEndField.readSystemd(text[at+1:], func(n int) { r.days.monthDays.add(-n) })
	}
	return dayField.readSystemd(text[at+1:], r.days.monthDays.add)
}

func (r *Rule) readSystemdTime(text string) error {
	parts := strings.Split(text, ":")
	if len(parts) == 2 {
		parts = append(parts, "0")
	}
	if len(parts) != 3 {
		return notCalendarEvent(text)
	}
	fields, sets := []cronField{hourField, minuteField, secondField}, []*set{&r.hours, &r.minutes, &r.seconds}
	for i, field := range fields {
		if parts[i] == "*" {
			field.each(cronRange{0, field.high, 1}, sets[i].add)
		} else if err := field.readSystemd(parts[i], sets[i].add); err != nil {
			return err
		}
	}
	return nil
}

// readSystemd reads a list of values and ranges, each with an optional repetition. A star adds nothing.
func (f cronField) readSystemd(list string, add func(int)) error {
	if list == "*" {
		return nil
	}
	for item := range strings.SplitSeq(list, ",") {
		span, stepText, stepped := strings.Cut(item, "/")
		firstText, lastText, ranged := strings.Cut(span, "..")
		r := cronRange{f.systemdValue(firstText), f.high, 1}
		if stepped {
			r.step, _ = strconv.Atoi(stepText)
		}
		switch {
		case span == "*" && stepped:
			return fault.Invalid("systemd takes no star before a repetition").Next("write %d/%s", f.low, stepText)
		case ranged:
			r.last = f.systemdValue(lastText)
		case !stepped:
			r.last = r.first
		case f == fromEndField && r.first > 0 && r.step > 0: // it repeats towards the month's end
			r.first, r.last = (r.first-1)%r.step+1, r.first
		}
		if r.first < 0 || r.last < r.first {
			return fault.Invalid("the %s must be a whole number from %d to %d, or a list or rising range (a..b) of those, not %s", f.name, f.low, f.high, fault.Quote(item))
		}
		if r.step < 1 || r.step > maxNumber || stepped && !ranged && r.step > r.last-r.first {
			return fault.Invalid("systemd refuses a repetition that does not fit in the %s's range, in %s", f.name, fault.Quote(item))
		}
		f.each(r, add)
	}
	return nil
}

// systemdValue reads a number, and a year of two digits as one from 1970 to 2069. It returns -1 for anything else.
func (f cronField) systemdValue(text string) int {
	n, err := strconv.ParseUint(text, 10, 16)
	if err != nil {
		return -1
	}
	if f == yearField && n < 100 {
		n = 1970 + (n+30)%100
	}
	return f.value(strconv.FormatUint(n, 10))
}
