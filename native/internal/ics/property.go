package ics

import (
	"cmp"
	"strconv"
	"strings"

	ical "github.com/arran4/golang-ical"
)

func (h *header) set(name, rest string) {
	switch name {
	case "X-WR-CALNAME":
		h.name = text(name, rest)
	case "X-WR-TIMEZONE":
		h.tzid = text(name, rest)
	case "METHOD":
		h.cancels = is(rest, "CANCEL")
	}
}

// set takes one property. rest is the line after its name.
func (c *component) set(name, rest string) {
	switch name {
	case "UID":
		c.uid = rest
	case "SUMMARY":
		c.summary = cmp.Or(c.summary, rest)
	case "SEQUENCE":
		c.sequence, _ = strconv.Atoi(strings.TrimSpace(rest[1:]))
	case "DURATION":
		c.duration = text(name, rest)
	case "DTSTART":
		c.start = c.dates(name, rest)
	case "DTEND":
		c.end = c.dates(name, rest)
	case "RECURRENCE-ID":
		c.replaces = c.dates(name, rest)
	case "RDATE":
		c.rdates = append(c.rdates, c.dates(name, rest))
	case "EXDATE":
		c.exdates = append(c.exdates, c.dates(name, rest))
	case "RRULE":
		if rule := text(name, rest); rule != "" {
			c.rrules = append(c.rrules, rule)
		}
	case "EXRULE":
		c.exrules = append(c.exrules, text(name, rest))
	case "STATUS":
		c.cancelled = is(rest, "CANCELLED")
	case "TRANSP":
		c.free = c.free || is(rest, "TRANSPARENT")
	case "X-MICROSOFT-CDO-BUSYSTATUS":
		c.free = c.free || is(rest, "FREE") || is(rest, "WORKINGELSEWHERE")
	case "X-MICROSOFT-CDO-ALLDAYEVENT":
		c.allDay = is(rest, "TRUE")
	case "ATTENDEE":
		// Google names a calendar after its owner's address, and exports the invitations that they declined.
		c.free = c.free || strings.Contains(rest, "PARTSTAT=DECLINED") && is(rest, "mailto:"+c.name)
	}
}

// is reports whether the rest of a line ends in a value, in any letter case.
func is(rest, value string) bool {
	rest = strings.TrimSpace(rest)
	at := len(rest) - len(value)
	return at > 0 && rest[at-1] == ':' && strings.EqualFold(rest[at:], value)
}

// parseLoosely keeps a property's value even if its parameters are malformed.
var parseLoosely = ical.FallbackParser(ical.LooseParser)

// text returns a property's value, unescaped.
func text(name, rest string) string {
	property := parseProperty(parseLoosely, name+rest)
	if property == nil {
		return ""
	}
	return property.Value
}

// parseProperty returns nil for a malformed line.
func parseProperty(parser ical.PropertyParser, line string) *ical.BaseProperty {
	cut := min(len(line), maxLineLength)
	property, err := parser(ical.ContentLine(line[:cut]))
	if err != nil || property == nil {
		return nil
	}
	property.Value = strings.TrimSpace(property.Value + line[cut:])
	return property
}

func (c *component) dates(name, rest string) dates {
	if rest[0] == ':' { // most lines have no parameters, and the library is slow to find that out
		return dates{name: name, value: strings.TrimSpace(rest[1:])}
	}
	property := parseProperty(ical.ParseProperty, name+rest)
	if property == nil {
		c.unreadable = name
		return dates{}
	}
	d := dates{name: name, value: property.Value}
	for key, values := range property.ICalParameters {
		value := strings.Join(values, ",") // an unquoted TZID may have commas
		switch strings.ToUpper(strings.TrimSpace(key)) {
		case "TZID":
			d.tzid = value
		case "VALUE":
			d.dateOnly = strings.EqualFold(value, "DATE")
		case "RANGE":
			d.thisAndFuture = strings.EqualFold(value, "THISANDFUTURE")
		}
	}
	// An unquoted TZID such as (UTC+01:00) Amsterdam is split at its own colon, which leaves a
	// value that starts "00)". A date's third character is a digit, so detect that and rejoin the
	// TZID.
	if last := strings.LastIndexByte(d.value, ':'); d.tzid != "" && last >= 2 && (d.value[2] < '0' || d.value[2] > '9') {
		d.tzid, d.value = d.tzid+":"+d.value[:last], d.value[last+1:]
	}
	return d
}
