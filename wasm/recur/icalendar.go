package recur

import (
	"slices"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

var (
	// timingProperties are the iCalendar properties that bear on when an event occurs.
	timingProperties = []string{"DTSTART", "RRULE", "EXRULE", "EXDATE", "RDATE", "RECURRENCE-ID"}
	// ignoredProperties are often copied along with them.
	ignoredProperties = []string{"DTEND", "DURATION", "DTSTAMP", "SUMMARY", "UID"}
)

// parseCalendar reads iCalendar lines, of which one is the rule.
func parseCalendar(text string) (*Rule, error) {
	rule := &Rule{}
	inComponent := false
	lines, zones := cutTimezones(contentLines(text))
	for _, line := range lines {
		name := propertyName(line)
		parameters, value := splitValue(line[len(name):])
		name = strings.ToUpper(name)
		var err error
		switch {
		case name == "BEGIN", name == "END":
			inComponent = true
		case name == "RRULE":
			err = rule.readParts(value)
		case slices.Contains(timingProperties, name):
			err = rule.readDates(name, parameters, value, zones)
		case inComponent, slices.Contains(ignoredProperties, name):
		case name == "" && strings.Contains(line, "="):
			err = rule.readParts(line)
		default:
			err = fault.Invalid("the line %s is not DTSTART, RRULE, EXDATE or RDATE", fault.Quote(line))
		}
		if err != nil {
			return nil, err
		}
	}
	return rule, rule.checkParts()
}

// cutTimezones takes the VTIMEZONE components out of lines.
func cutTimezones(lines []string) (others []string, zones *Timezones) {
	zones = &Timezones{}
	inZone := false
	for _, line := range lines {
		inZone = inZone || strings.EqualFold(line, "BEGIN:VTIMEZONE")
		if !inZone {
			others = append(others, line)
			continue
		}
		name := propertyName(line)
		_, value := splitValue(line[len(name):])
		zones.Add(strings.ToUpper(name), strings.ReplaceAll(value, `\`, ""))
		inZone = !strings.EqualFold(line, "END:VTIMEZONE")
	}
	return others, zones
}

// contentLines undoes iCalendar's folding, and what pasting does: indents, lines
// run together, and line breaks written as \n.
func contentLines(text string) (lines []string) {
	if !strings.ContainsAny(text, "\r\n") {
		text = strings.ReplaceAll(strings.ReplaceAll(text, `\r`, ""), `\n`, "\n")
	}
	if !strings.ContainsAny(text, "\r\n") {
		words := strings.Fields(text)
		for i, word := range words {
			if startsLine(word) && (i == 0 || !strings.ContainsAny(words[i-1][len(words[i-1])-1:], ":;")) {
				words[i] = "\n" + word
			}
		}
		text = strings.Join(words, " ")
	}
	var pieces []string // of the line being unfolded
	finish := func() {
		if line := strings.TrimSpace(strings.Join(pieces, "")); line != "" {
			lines = append(lines, line)
		}
		pieces = pieces[:0]
	}
	for _, line := range strings.FieldsFunc(text, func(r rune) bool { return r == '\r' || r == '\n' }) {
		if trimmed := strings.TrimLeft(line, " \t"); trimmed == line || startsLine(trimmed) {
			finish()
			pieces = append(pieces, trimmed)
		} else {
			pieces = append(pieces, line[1:])
		}
	}
	finish()
	return lines
}

func startsLine(text string) bool {
	name := strings.ToUpper(propertyName(text))
	if name == "" {
		return len(text) > len("FREQ=") && strings.EqualFold(text[:len("FREQ=")], "FREQ=")
	}
	return name == "BEGIN" || name == "END" || slices.Contains(timingProperties, name) || slices.Contains(ignoredProperties, name)
}

// propertyName returns the name that a line opens with, or "" for a bare rule.
func propertyName(line string) string {
	if end := strings.IndexAny(line, ":;="); end > 0 && line[end] != '=' {
		return line[:end]
	}
	return ""
}

// splitValue cuts at the first colon that is outside quotes and brackets. Some
// programs leave a TZID such as (UTC+01:00) Amsterdam unquoted.
func splitValue(text string) (parameters, value string) {
	quoted, bracketed := false, false
	for at, c := range text {
		switch {
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '(', c == ')':
			bracketed = c == '('
		case c == ':' && !bracketed:
			return text[:at], strings.TrimSpace(text[at+1:])
		}
	}
	return text, ""
}

func (r *Rule) readDates(name, parameters, list string, zones *Timezones) (err error) {
	var location *time.Location
	for parameter := range strings.SplitSeq(parameters, ";") {
		if key, value, _ := strings.Cut(parameter, "="); strings.EqualFold(strings.TrimSpace(key), "TZID") {
			location, err = zones.Load(value)
			if err != nil {
				return err
			}
		}
	}
	dates := &r.exdates
	switch name {
	case "DTSTART":
		return r.readStart(list, location)
	case "RDATE":
		dates = &r.rdates
	case "EXRULE", "RECURRENCE-ID":
		return fault.Invalid("%s is not supported", name).Next("name the changed dates with EXDATE and RDATE")
	}
	for item := range strings.SplitSeq(list, ",") {
		begins, _, _ := strings.Cut(item, "/") // a period counts by its start
		date, err := ParseTimestamp(name, begins, location)
		if err != nil {
			return err
		}
		*dates = append(*dates, date)
	}
	return nil
}

func (r *Rule) readStart(text string, location *time.Location) (err error) {
	if r.start.Date != 0 {
		return fault.Invalid("has more than one DTSTART").Next("list each event in a call of its own")
	}
	r.start, err = ParseTimestamp("DTSTART", text, location)
	r.namedZone = r.start.Zone
	if r.namedZone == nil && !r.start.NeedsZone() {
		r.namedZone = zone.Fixed(r.start.Offset)
	}
	return err
}

// ParseTimestamp reads the date or date-time of the iCalendar property with a
// name. location is its TZID, or nil.
func ParseTimestamp(name, text string, location *time.Location) (datetime.Stamp, error) {
	text = strings.TrimSpace(text)
	parsed, err := datetime.Parse(text, time.Time{})
	// A date with a digit too many must not pass as a Unix time.
	if err != nil || parsed.Form == datetime.Exact && !parsed.Zulu {
		return datetime.Stamp{}, fault.Invalid("%s must be a date or date-time such as 20270131 or 20270131T090000, not %s", name, fault.Quote(text))
	}
	if location != nil {
		parsed.Zone = location
	}
	return parsed, nil
}
