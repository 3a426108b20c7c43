package recur

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

// parseSchedule reads any notation but iCalendar's. It finds the expression in
// the text, chooses a dialect unless one is given, and applies the settings around it.
func parseSchedule(text string, dialect Dialect) (*Rule, error) {
	pasted := readPasted(text)
	found, err := pasted.expression()
	if err != nil {
		return nil, err
	}
	rule, err := found.parse(dialect)
	if err != nil {
		return nil, err
	}
	s := schedulers[rule.dialect]
	inCrontab := rule.dialect == Cron && len(strings.Fields(found.text)) > len(rule.fields)
	if inCrontab && pasted.zoneKey == "CRON_TZ=" {
		rule.note("cronie follows CRON_TZ, but Debian's and Ubuntu's cron ignore it and run on the system's clock.")
	}
	switch {
	case inCrontab && pasted.zoneKey == "TZ=":
		rule.note("TZ in a crontab reaches only the command. The schedule runs on the system's clock.")
	case rule.dialect == GitHub && pasted.zoneKey == "TZ:":
		rule.note("TZ in a workflow's env reaches only its steps. The schedule runs in UTC.")
	case pasted.zone != "":
		rule.namedZone, err = zone.Load(pasted.zone)
		if err != nil {
			return nil, err
		}
	case s != nil && s.inUTC && rule.namedZone == time.UTC:
		rule.note(`%s runs in UTC. If the schedule sets a zone, add the line "timezone: NAME" to the rule.`, s.title)
	}
	if pasted.delay != "" {
		rule.note("RandomizedDelaySec delays each run by up to %s.", fault.Quote(pasted.delay))
	}
	if rule.dialect == GitHub && rule.hasMinutesWithin(5) {
		rule.note("GitHub Actions runs a workflow at most once in 5 minutes.")
	}
	return rule, nil
}

func (r *Rule) hasMinutesWithin(distance int) bool {
	minutes := r.minutes.between(0, 59)
	for i := 1; i < len(minutes); i++ {
		if minutes[i]-minutes[i-1] < distance {
			return true
		}
	}
	return false
}

func (e expression) parse(dialect Dialect) (*Rule, error) {
	// Any of the notations may be called cron, so that name decides only where they could be confused.
	if dialect == Cron {
		dialect, e.likely = "", Cron
	}
	dialect = cmp.Or(dialect, e.certain)
	function, argument := cutCall(e.text)
	words := strings.Fields(e.text)
	switch {
	case len(words) == 0:
	case function == "cron":
		return readCron(strings.Fields(strings.ToUpper(argument)), EventBridge)
	case function == "rate":
		return readRate(argument)
	case function == "at":
		return readAt(argument)
	case strings.EqualFold(words[0], "@every"):
		return readEvery(words[1:], cmp.Or(dialect, e.likely))
	case e.certain == Systemd, len(words) < 5 && isCalendarEvent(words[0]):
		return readCalendarEvent(words)
	case words[0][0] == '@':
		return e.readMacro(words[0], dialect)
	case len(words) >= 5 && isField(words[0]):
		return e.readLine(words, dialect)
	case len(words) > 1 && countFields(words) == len(words):
		return readCron(words, cmp.Or(dialect, Cron)) // to say how many fields it needs
	}
	return nil, fault.Invalid("is neither a cron expression, a systemd calendar event nor an RRULE").
		Next(`write it like "30 9 * * MON-FRI", "Mon..Fri 09:30" or "FREQ=MONTHLY;BYDAY=-1FR"`)
}

// cutCall takes apart EventBridge's cron(…), rate(…) and at(…). For other text it returns nothing.
func cutCall(text string) (function, argument string) {
	function, argument, found := strings.Cut(text, "(")
	function = strings.ToLower(strings.TrimSpace(function))
	if !found || function != "cron" && function != "rate" && function != "at" || strings.IndexAny(strings.TrimSpace(argument), quotes) == 0 {
		return "", ""
	}
	argument, _, _ = strings.Cut(argument, ")")
	return function, strings.TrimSpace(argument)
}

func countFields(words []string) int {
	if n := slices.IndexFunc(words, func(word string) bool { return !isField(word) }); n >= 0 {
		return n
	}
	return len(words)
}

// readLine reads cron fields, which a user and a command may follow.
func (e expression) readLine(words []string, dialect Dialect) (*Rule, error) {
	count := max(5, countFields(words))
	if count < len(words) && isMistypedField(words[count]) {
		count++
	}
	if rest := strings.Fields(strings.TrimLeft(strings.Join(words[count:], " "), "-, ")); len(rest) > 0 &&
		strings.ContainsAny(words[count][:1], "-,") && len(rest[0]) > 1 && isField(rest[0]) {
		return nil, fault.Invalid("has a space inside a field, before %s", fault.Quote(words[count])).Next("write ranges and lists like MON-FRI and 1,15")
	}
	// The sixth word of "0 5 * * * mon /bin/check" is a user, or else a day of the week.
	if count == 6 && startsWithLetter(words[5]) && !strings.ContainsAny(words[5], ",-#") && !isMistypedField(words[5]) {
		_, err := readCron(upper(words[:6]), Spring)
		hasCommand := len(words) > 6 && words[6][0] != '#'
		switch {
		case dialect != "":
		case err != nil, hasCommand && e.likely == Cron:
			count = 5
		case hasCommand:
			return nil, fault.Invalid("%s could be a user or command after five fields, or the last of six", fault.Quote(words[5])).
				Next("give dialect: cron for five fields, or spring for six")
		}
	}
	rule, err := e.readFields(upper(words[:count]), dialect)
	if err != nil || len(words) != count+1 {
		return rule, err
	}
	// People write a zone after the fields, and one other word there may be a slip.
	switch word := strings.Trim(words[count], "()[]"); {
	case !startsWithLetter(word):
	case word == "UTC", strings.Contains(word, "/") && zone.Known(word), word == strings.ToUpper(word) && datetime.IsAbbreviation(word):
		rule.namedZone, err = zone.Load(word)
	default:
		rule.note("%s is taken as the command.", fault.Quote(word))
	}
	return rule, err
}

// isMistypedField recognizes a word such as MON-FIR, which must not pass for a command.
func isMistypedField(word string) bool {
	const maxLength = 4
	parts := strings.Split(strings.ReplaceAll(word, ",", "-"), "-")
	isList := len(parts) > 1 && parts[0] != "" && isField(parts[0]) && len(parts[1]) <= maxLength
	return !isField(word) && (startsWithStar(word) || isList)
}

func upper(words []string) []string { return strings.Fields(strings.ToUpper(strings.Join(words, " "))) }

// readFields reads fields in the given dialect, or else in the likeliest one that accepts them.
func (e expression) readFields(fields []string, dialect Dialect) (*Rule, error) {
	if dialect != "" {
		return readCron(fields, dialect)
	}
	likely := schedulers[e.likely]
	if likely == nil || len(fields) != likely.minFields {
		return readCron(fields, dialectOf(fields))
	}
	rule, refusal := readCron(fields, e.likely)
	if refusal == nil {
		return rule, nil
	}
	rule, err := readCron(fields, dialectOf(fields))
	if err == nil {
		rule.note("%s would refuse this: %s.", likely.title, fault.From(refusal).Problem)
	}
	return rule, err
}

// dialectOf tells a dialect from five or more fields. A question mark stands only in a
// day field, so its place says whether seconds come first.
func dialectOf(fields []string) Dialect {
	switch {
	case len(fields) == 5:
		return Cron
	case len(fields) > 6, (fields[3] == "?") != (fields[5] == "?"):
		return Quartz
	case fields[2] == "?", fields[4] == "?", yearField.value(fields[5]) > 0:
		return EventBridge
	}
	return Spring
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

func (e expression) readMacro(name string, dialect Dialect) (*Rule, error) {
	name = strings.ToLower(name)
	text := macros[name]
	switch meant := cmp.Or(dialect, e.likely); {
	case text == "":
		return nil, fault.Invalid("%s names no times of the calendar", fault.Quote(name)).
			Next("use @hourly, @daily, @weekly, @monthly, @yearly, or an interval such as @every 90m")
	case meant == Jenkins && name == "@midnight":
		text, dialect = "H H(0-2) * * *", Jenkins
	case meant == Jenkins:
		text, dialect = strings.ReplaceAll(strings.ReplaceAll(text, "0", "H"), "1", "H"), Jenkins
	case dialect == GitHub, dialect == Quartz, dialect == EventBridge:
		return nil, fault.Invalid("%s has no macros such as %s", schedulers[dialect].title, name).Next("write out the fields")
	case meant == GitHub:
		e.likely = ""
	case meant == Spring:
		text = "0 " + text
	}
	return e.readFields(strings.Fields(text), dialect)
}

// readEvery reads what follows @every. robfig/cron rounds it down to whole seconds, and up to one.
func readEvery(words []string, dialect Dialect) (*Rule, error) {
	interval, err := time.ParseDuration(strings.Join(words[:min(1, len(words))], ""))
	if err != nil || interval <= 0 {
		return nil, fault.Invalid("@every takes hours, minutes and seconds with no space, such as @every 1h30m").Next("write a day as 24h")
	}
	if len(words) > 1 && strings.ContainsAny(words[1][:1], "0123456789") {
		return nil, fault.Invalid("@every takes no space inside its duration").Next("write it like @every 1h30m")
	}
	if dialect != Kubernetes {
		dialect = Robfig
	}
	return intervalRule(max(1, int(interval/time.Second)), dialect), nil
}

var rateUnits = map[string]int{"minute": 60, "hour": 3600, "day": secondsInDay}

func readRate(argument string) (*Rule, error) {
	const maxRate = 1_000_000
	value, unit, _ := strings.Cut(strings.ToLower(argument), " ")
	n, _ := strconv.Atoi(value)
	singular, plural := strings.CutSuffix(strings.TrimSpace(unit), "s")
	if n < 1 || n > maxRate || rateUnits[singular] == 0 {
		return nil, fault.Invalid("rate takes a whole number of minutes, hours or days, such as rate(5 minutes), not %s", fault.Quote(argument))
	}
	rule := intervalRule(n*rateUnits[singular], EventBridge)
	if plural == (n == 1) {
		rule.note("An EventBridge rule accepts this only as rate(%s).", counted(n, singular))
	}
	return rule, nil
}

func intervalRule(seconds int, dialect Dialect) *Rule {
	rule := &Rule{dialect: dialect, frequency: secondly, interval: seconds, elapsed: true}
	rule.note("The interval counts from when the schedule was started, which is taken to be start.")
	return rule
}

// readAt reads EventBridge's one-time schedule.
func readAt(argument string) (*Rule, error) {
	timestamp, err := datetime.Parse(argument, time.Time{})
	if err != nil || timestamp.Form != datetime.Local || yearField.value(strconv.Itoa(timestamp.Date.Year())) < 0 {
		return nil, fault.Invalid("at takes a time such as at(2027-01-31T09:00:00), not %s", fault.Quote(argument))
	}
	return onceAt(timestamp.Date.UTC().Add(timestamp.Clock), EventBridge), nil
}

// onceAt returns the rule that occurs only at t, which is in UTC and in the range of [yearField].
func onceAt(t time.Time, dialect Dialect) *Rule {
	rule := &Rule{dialect: dialect, frequency: daily, interval: 1, namedZone: time.UTC}
	rule.addYear(t.Year())
	rule.days.months.add(int(t.Month()))
	rule.days.monthDays.add(t.Day())
	rule.hours.add(t.Hour())
	rule.minutes.add(t.Minute())
	rule.seconds.add(t.Second())
	return rule
}
