// Package vevent writes events as the text of an .ics file, in the part of RFC
// 5545 that Google Calendar, Outlook and Apple Calendar all import.
package vevent

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

const (
	dateLayout  = "20060102"
	localLayout = "20060102T150405"
	utcLayout   = "20060102T150405Z"
)

// An Event is one appointment, or a series of them.
type Event struct {
	Summary string
	// A series keeps Start's clock time in Start's zone. End is not included.
	Start, End time.Time
	// AllDay writes only the dates of Start and End.
	AllDay bool

	// Rule makes the event a series. It is the value of an RRULE, without COUNT or UNTIL.
	Rule string
	// Last is the start of a series' last occurrence, or zero if it does not end.
	Last time.Time
	// Excluded holds the starts of the occurrences that do not take place.
	Excluded []time.Time
}

// Encode returns a calendar that holds the events. now is when they were made.
func Encode(now time.Time, events ...Event) string {
	w := &writer{}
	w.line("BEGIN:VCALENDAR")
	w.line("VERSION:2.0")
	w.line("PRODID:-//opencode-utilities//EN")
	w.line("METHOD:PUBLISH")
	defined := map[string]bool{}
	for _, e := range events {
		if id := e.tzid(); id != "" && !defined[id] {
			defined[id] = true
			w.timezone(id, e.Start, e.Last)
		}
	}
	for _, e := range events {
		w.event(e, now)
	}
	w.line("END:VCALENDAR")
	return w.String()
}

// tzid names the zone that the event is written in, or is "" for UTC. Only a
// series needs a zone, and every program reads UTC alike, even in a repeated hour.
func (e Event) tzid() string {
	if e.Rule == "" || e.AllDay {
		return ""
	}
	if _, offset := e.Start.Zone(); zone.IsFixed(e.Start.Location()) || e.Start.Location() == time.UTC {
		if offset == 0 {
			return ""
		}
		return "UTC" + formatOffset(offset)
	}
	// These characters would need quotes in a parameter, which Outlook does not match with the VTIMEZONE.
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(`:;,"\`, r) || unicode.IsControl(r) {
			return -1
		}
		return r
	}, e.Start.Location().String())
}

// timestamp returns what follows the name of a property whose value is t.
func (e Event) timestamp(t time.Time) string {
	t = t.In(e.Start.Location())
	if e.AllDay {
		return ";VALUE=DATE:" + t.Format(dateLayout)
	}
	if id := e.tzid(); id != "" {
		return ";TZID=" + id + ":" + t.Format(localLayout)
	}
	return ":" + t.UTC().Format(utcLayout)
}

type writer struct{ strings.Builder }

func (w *writer) event(e Event, now time.Time) {
	uid := fnv.New128a()
	_, _ = fmt.Fprint(uid, now.UnixMilli(), e.Start.Unix(), e.End.Unix(), e.Rule, e.Summary) // a hash takes every write
	w.line("BEGIN:VEVENT")
	w.line(fmt.Sprintf("UID:%x", uid.Sum(nil)))
	w.line("DTSTAMP:" + now.UTC().Format(utcLayout))
	w.line("SUMMARY:" + escape(cmp.Or(e.Summary, "Event")))
	w.line("DTSTART" + e.timestamp(e.Start))
	w.line("DTEND" + e.timestamp(e.End))
	switch {
	case e.Rule == "":
	case e.Last.IsZero():
		w.line("RRULE:" + e.Rule)
	case e.AllDay:
		w.line("RRULE:" + e.Rule + ";UNTIL=" + e.Last.In(e.Start.Location()).Format(dateLayout))
	default:
		w.line("RRULE:" + e.Rule + ";UNTIL=" + e.Last.UTC().Format(utcLayout))
	}
	for _, t := range e.Excluded {
		w.line("EXDATE" + e.timestamp(t))
	}
	w.line("END:VEVENT")
}

// line writes a content line, folded at 75 bytes but never inside a character.
func (w *writer) line(text string) {
	const maxBytes = 75
	for len(text) > maxBytes {
		cut := maxBytes
		for !utf8.RuneStart(text[cut]) {
			cut--
		}
		w.WriteString(text[:cut] + "\r\n")
		text = " " + text[cut:]
	}
	w.WriteString(text + "\r\n")
}

// escape makes text a TEXT value, which cannot hold control characters.
func escape(text string) string {
	var escaped strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		switch {
		case r == '\n', r == '\r':
			escaped.WriteString(`\n`)
		case r == '\\', r == ';', r == ',':
			escaped.WriteString(`\` + string(r))
		case r == '\t', !unicode.IsControl(r):
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}
