package recur

import (
	"strconv"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

const maxCronLength = 1000

// A cronField is one of the five columns of a cron expression.
type cronField struct {
	name      string
	low, high int
}

var (
	minuteField  = cronField{"minute", 0, 59}
	hourField    = cronField{"hour", 0, 23}
	dayField     = cronField{"day of the month", 1, 31}
	monthField   = cronField{"month", 1, 12}
	weekdayField = cronField{"day of the week", 0, 7} // Sunday is at both ends
)

func parseCron(text string) (rule *Rule, err error) {
	rule = &Rule{notation: cronAtFixedTimes, frequency: daily, interval: 1}
	if len(text) > maxCronLength {
		return nil, fault.New(fault.InputLimit, "a cron expression has at most %d characters", maxCronLength).Next("use ranges and steps")
	}
	fields := strings.Fields(text)
	if len(fields) > 0 {
		if variable, name, _ := strings.Cut(strings.ToUpper(fields[0]), "="); variable == "CRON_TZ" || variable == "TZ" {
			rule.namedZone, err = zone.Load(strings.Trim(name, `"'`))
			if err != nil {
				return nil, err
			}
			fields = fields[1:]
		}
	}
	fields, err = fiveFields(fields)
	if err != nil {
		return nil, err
	}
	minute, hour, day, month, weekday := fields[0], fields[1], fields[2], fields[3], fields[4]
	if isWildcard(minute) || isWildcard(hour) {
		rule.notation = cronWildcard
	}
	rule.seconds.add(0)
	rule.days.eitherDay = !isWildcard(day) && !isWildcard(weekday)
	rule.days.nthInMonth = true

	for _, column := range []struct {
		text string
		add  func(item string) error
	}{
		{minute, func(item string) error { return minuteField.expand(item, rule.minutes.add) }},
		{hour, func(item string) error { return hourField.expand(item, rule.hours.add) }},
		{day, rule.days.addCronDay},
		{month, func(item string) error { return monthField.expand(item, rule.days.months.add) }},
		{weekday, rule.days.addCronWeekday},
	} {
		for item := range strings.SplitSeq(strings.ToUpper(column.text), ",") {
			if err := column.add(item); err != nil {
				return nil, err
			}
		}
	}
	return rule, nil
}

// isWildcard reports whether cron takes a field for a wildcard. Vixie cron and
// its descendants look only at the first character, so */2 is one.
func isWildcard(field string) bool { return field[0] == '*' || field[0] == '?' }

// fiveFields spells out a macro, and drops the command of a pasted crontab line.
func fiveFields(fields []string) ([]string, error) {
	if len(fields) > 0 && fields[0][0] == '@' {
		expression := macros[strings.ToLower(fields[0])]
		if expression == "" {
			return nil, fault.Invalid("%s names no times of the calendar", fault.Quote(fields[0])).
				Next("use @hourly, @daily, @weekly, @monthly, @yearly, or an RRULE such as FREQ=MINUTELY;INTERVAL=90")
		}
		fields = append(strings.Fields(expression), fields[1:]...)
	}
	switch {
	case len(fields) == 5, len(fields) > 5 && strings.ContainsAny(fields[5][:1], "/.~$#"):
		return fields[:5], nil
	case len(fields) > 5:
		return nil, fault.Invalid("has %d fields where cron has five, and a sixth could be seconds, a year or a command", len(fields)).
			Next("give only minute, hour, day of the month, month and day of the week; for seconds use an RRULE")
	}
	return nil, fault.Invalid("is neither five cron fields nor an RRULE").
		Next(`write it like "30 9 * * MON-FRI" or "FREQ=MONTHLY;BYDAY=-1FR"`)
}

var macros = map[string]string{
	"@hourly":   "0 * * * *",
	"@daily":    "0 0 * * *",
	"@midnight": "0 0 * * *",
	"@weekly":   "0 0 * * 0",
	"@monthly":  "0 0 1 * *",
	"@yearly":   "0 0 1 1 *",
	"@annually": "0 0 1 1 *",
}

// addCronDay also reads L, the month's last day.
func (t *dayTest) addCronDay(item string) error {
	if item == "L" {
		t.monthDays.add(-1)
		return nil
	}
	return dayField.expand(item, t.monthDays.add)
}

// addCronWeekday also reads 5L, the month's last Friday, and 5#2, its second.
func (t *dayTest) addCronWeekday(item string) error {
	nth := 0
	if day, ordinal, found := strings.Cut(item, "#"); found {
		nth, _ = strconv.Atoi(ordinal)
		if nth < 1 || nth > 5 {
			return fault.Invalid("the number after # must be from 1 to 5, in %s", fault.Quote(item))
		}
		item = day
	} else if day, found := strings.CutSuffix(item, "L"); found && day != "" {
		item, nth = day, -1
	}
	return weekdayField.expand(item, func(day int) { t.addWeekday(day, nth) })
}

// expand reads a value, a range or a star, each with an optional step.
func (f cronField) expand(item string, add func(int)) error {
	span, stepText, stepped := strings.Cut(item, "/")
	firstText, lastText, ranged := strings.Cut(span, "-")
	first, last, step := f.value(firstText), f.high, 1
	switch {
	case span == "*", span == "?":
		first = f.low
	case ranged:
		last = f.value(lastText)
	case !stepped:
		last = first
	}
	if first < 0 || last < 0 {
		return fault.Invalid("the %s must be from %d to %d, or a range, list or step of those, not %s", f.name, f.low, f.high, fault.Quote(item))
	}
	if stepped {
		// A longer step does not do what it seems to: */90 runs every hour.
		step, _ = strconv.Atoi(stepText)
		if step < 1 || step > f.high+1 {
			return fault.Invalid("the %s's step must be from 1 to %d, in %s", f.name, f.high+1, fault.Quote(item)).
				Next("for a longer interval use an RRULE, such as FREQ=MINUTELY;INTERVAL=90")
		}
	}
	cycle := f.high - f.low + 1
	if f == weekdayField {
		cycle = 7
	}
	if last < first { // FRI-MON and 22-2 wrap around
		last += cycle
	}
	for n := first; n <= last; n += step {
		add(f.low + (n-f.low)%cycle)
	}
	return nil
}

// value reads a number or a name. It returns -1 for anything else.
func (f cronField) value(text string) int {
	if n, err := strconv.Atoi(text); err == nil && n >= f.low && n <= f.high {
		return n
	}
	if month, ok := datetime.MonthNamed(text); ok && f == monthField {
		return int(month)
	}
	if day, ok := datetime.WeekdayNamed(text); ok && f == weekdayField {
		return int(day)
	}
	return -1
}
