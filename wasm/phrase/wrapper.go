package phrase

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

// An unwrapper finds the date inside one layer of what gets pasted along with
// it. note says what was set aside, unless that was only punctuation or a key.
type unwrapper func(text string, context Context) (inner, note string, ok bool)

// unwrap removes the outermost layer, if there is one.
func unwrap(text string, context Context) (inner, note string, ok bool) {
	for _, try := range [...]unwrapper{withoutPunctuation, fromMarkup, withoutCall, withoutKey, fromFileName} {
		if inner, note, ok := try(text, context); ok {
			return strings.TrimSpace(inner), note, true
		}
	}
	return "", "", false
}

var enclosures = [...]struct{ open, close string }{
	{"[", "]"}, {"(", ")"}, {"{", "}"}, {"<", ">"}, {`\"`, `\"`}, {`"`, `"`}, {"'", "'"}, {"`", "`"},
	{"“", "”"}, {"‘", "’"}, {"«", "»"}, {"*", "*"},
}

// withoutPunctuation removes brackets, quotes, or the comma after a field.
func withoutPunctuation(text string, _ Context) (inner, note string, ok bool) {
	if inner := strings.TrimRight(text, ",;:."); inner != text {
		return inner, "", true
	}
	for _, marks := range enclosures {
		inner, opened := strings.CutPrefix(text, marks.open)
		inner, closed := strings.CutSuffix(inner, marks.close)
		if opened && closed && (marks.open != `"` || !strings.Contains(inner, `"`)) {
			return inner, "", true
		}
	}
	return "", "", false
}

// fromMarkup reads iCalendar's DTSTART;TZID=Europe/Paris:20260315T143000,
// Discord's <t:1773581400:R> and the /Date(1773581400000+0100)/ of .NET.
func fromMarkup(text string, _ Context) (inner, note string, ok bool) {
	if _, zoned, found := strings.Cut(text, "TZID="); found {
		name, local, _ := strings.Cut(zoned, ":")
		return local + "[" + strings.Trim(name, `"`) + "]", "", true
	}
	if tagged, found := strings.CutPrefix(text, "t:"); found {
		seconds, style, _ := strings.Cut(tagged, ":")
		return "@" + seconds, "", isDigits(seconds) && len(style) <= 1
	}
	call, opened := strings.CutPrefix(strings.ReplaceAll(text, `\`, ""), "/Date(")
	milliseconds, closed := strings.CutSuffix(call, ")/")
	if !opened || !closed {
		return "", "", false
	}
	// The milliseconds are UTC whatever the offset, which only says how to show them.
	offset := ""
	if at := strings.LastIndexAny(milliseconds, "+-"); at > 0 {
		milliseconds, offset = milliseconds[:at], milliseconds[at:]
	}
	count, err := strconv.ParseInt(milliseconds, 10, 48)
	seconds, isOffset := zone.ParseOffset(cmp.Or(offset, "+00"))
	return datetime.Format(time.UnixMilli(count).In(zone.Fixed(seconds))), "", err == nil && isOffset
}

// withoutCall removes the name from ISODate("…"), new Date(…) or TIMESTAMP '…'.
func withoutCall(text string, _ Context) (inner, note string, ok bool) {
	at := strings.IndexAny(text, `("'`)
	if at < 0 {
		return "", "", false
	}
	name := strings.ToLower(strings.TrimSpace(text[:at]))
	known := []string{"date", "new date", "isodate", "datetime", "timestamp", "timestamptz"}
	return text[at:], "", slices.Contains(known, name)
}

// withoutKey removes `time=`, `"created_at":` or `Date:`. A key that could be
// part of the date stays, and so does a zone's name, so the text is then refused.
func withoutKey(text string, context Context) (inner, note string, ok bool) {
	at := strings.IndexAny(text, "=:")
	if at < 0 {
		return "", "", false
	}
	key, value := strings.Trim(text[:at], `"' `), text[at+1:]
	words := strings.FieldsFunc(strings.ToLower(key), func(r rune) bool { return !unicode.IsLetter(r) })
	if len(words) == 0 || strings.Count(key, " ") > 2 || strings.ContainsAny(key, "0123456789") {
		return "", "", false
	}
	if slices.Contains(words, "utc") || slices.Contains(words, "gmt") || strings.HasSuffix(key, "Utc") || key == "Universal time" {
		value = strings.Trim(value, `"', `)
		if result, err := parseBare(value, context); err == nil && !result.Zoned {
			value += " UTC"
		}
		return value, "", true
	}
	return value, "", !zone.Known(key) && !slices.ContainsFunc(words, func(word string) bool {
		_, err := parseBare(word, context)
		return err == nil || zone.Known(word) && !slices.Contains(everydayWords, word)
	})
}

// fromFileName finds the timestamp in backup_2026-03-15_14-30-45.tar.gz.
func fromFileName(text string, _ Context) (inner, note string, ok bool) {
	first, last := strings.IndexFunc(text, unicode.IsDigit), strings.LastIndexByte(text, '.')
	if first < 0 || last < first || !isExtension(text[last+1:]) {
		return "", "", false
	}
	inner = text[first:last]
	if dot := strings.LastIndexByte(inner, '.'); dot >= 0 && isExtension(inner[dot+1:]) {
		inner = inner[:dot]
	}
	startsWithYear := len(inner) >= len("20260315") && isDigits(inner[:4]) && (inner[:2] == "19" || inner[:2] == "20")
	return inner, "the rest is a file's name", startsWithYear
}

func isExtension(text string) bool {
	return 2 <= len(text) && len(text) <= 7 && unicode.IsLetter(rune(text[0])) && !strings.ContainsAny(text, " :-") && !zone.Known(text)
}

// cutAge removes the "(3 days ago)" that Gmail, or the "; 2h ago" that systemd,
// puts after a full timestamp. It was true when the text was printed.
func cutAge(text string) (timestamp, note string) {
	if !strings.Contains(text, " ago") && !strings.Contains(text, " left") {
		return text, ""
	}
	at := strings.LastIndexAny(text, "(;")
	if at < len("Jan 2, 3:04") || !strings.Contains(text[:at], ":") {
		return text, ""
	}
	age := strings.Trim(text[at+1:], " )")
	if !strings.HasSuffix(age, " ago") && !strings.HasSuffix(age, " left") {
		return text, ""
	}
	if _, err := datetime.ParseDuration(strings.TrimSuffix(age, " left")); err != nil {
		return text, ""
	}
	return strings.TrimSpace(text[:at]), fault.Quote(age) + " only repeats the time before it"
}
