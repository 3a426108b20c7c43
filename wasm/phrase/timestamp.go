package phrase

import (
	"strconv"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

// isMachineWritten spots what must or may as well be read as a standard form: a
// long number, a time with seconds, ISO 8601 or "now".
func isMachineWritten(text string) bool {
	has := func(at int, choices string) bool {
		return at < len(text) && strings.IndexByte(choices, text[at]) >= 0
	}
	colon := strings.IndexByte(text, ':')
	switch isoYear := has(len("2006"), "-"); {
	case isoYear && (has(len("2006-01-02"), "Tt") || has(len("2006-"), "Ww") || len(text) <= len("2006-01-02")):
		return true
	case colon >= 0 && has(colon+len(":04"), ":"):
		return strings.Count(text, ":") < 4 // 14:30:00-15:00:00 is a span
	case isoYear && colon == len("2006-01-02 15"):
		return !strings.Contains(text[colon:], "-") // and so may 14:30-15:00 be
	}
	return text == "now" || has(0, "@") || len(text) >= len("123456789") && isDigits(text[:len("123456789")])
}

// parseTimestamp is the fast path, for a standard form that leaves nothing to
// assume. A place's name, as in "15:00 PST", may, and is left to the grammar.
func parseTimestamp(text string, context Context) (Result, bool) {
	if !isMachineWritten(text) {
		return Result{}, false
	}
	if t, epoch, ok := windowsTicks(text); ok {
		start := pointAt(t.In(context.Now.Location()))
		return Result{Start: start, Zoned: true, Location: context.Now.Location(), Assumed: []string{epoch}}, true
	}
	parsed, err := datetime.Parse(text, context.Now)
	if err != nil || namesPlace(text, parsed) || isOutOfSeason(text, parsed, context.Now) {
		return Result{}, false
	}
	result, err := fromTimestamp(text, parsed, context)
	return result, err == nil
}

func namesPlace(text string, parsed datetime.Stamp) bool {
	return parsed.Form == datetime.Local && parsed.Zone != nil && !strings.HasSuffix(text, "]")
}

// isOutOfSeason spots the MST of July: an offset that came from an abbreviation
// and that its place was not using. The CST of RFC 2822 has no place, unless the
// reader has a CST: programs in China print that layout too.
func isOutOfSeason(text string, parsed datetime.Stamp, now time.Time) bool {
	if strings.HasSuffix(text, "CST") {
		_, isOwn := zone.Nearest("CST", now)
		return isOwn
	}
	_, afterHour, found := strings.Cut(text, ":")
	return found && parsed.Form == datetime.WithOffset && parsed.Zone == nil && !strings.ContainsAny(afterHour, "+-−")
}

// fromTimestamp gives the meaning of a text that [datetime.Parse] has read.
func fromTimestamp(text string, parsed datetime.Stamp, context Context) (Result, error) {
	result := Result{Start: Point{Date: parsed.Date}, Zoned: !parsed.NeedsZone() && text != "now", Location: parsed.Home(context.Now.Location())}
	if parsed.Form == datetime.DateOnly {
		return result, nil
	}
	t, err := parsed.In(result.Location)
	if err != nil {
		return Result{}, err
	}
	result.Start = pointAt(t)
	switch {
	case namesPlace(text, parsed):
		result.Assumed = []string{"the text ends in a name of the zone " + parsed.Zone.String()}
	case hasUncheckedName(text, parsed):
		result.Assumed = []string{"the offset decides, whatever the name in brackets after it"}
	case parsed.Form == datetime.Exact && isNumber(strings.TrimPrefix(text, "@")) && (t.Year() < 1980 || strings.HasPrefix(text, "20")):
		// It is so early, or so like the date and hour 2026123014, that it may be something else.
		result.Assumed = []string{"a Unix time"}
	}
	return result, nil
}

// hasUncheckedName spots a name after JavaScript's GMT+0100 that is not known to
// agree with it. Browsers print that name in any language, so it is not refused.
func hasUncheckedName(text string, parsed datetime.Stamp) bool {
	before, name, found := strings.Cut(text, "(")
	return found && strings.Contains(before, "GMT") && datetime.CheckZoneName(strings.TrimSuffix(name, ")"), parsed.Offset, parsed.Date) != nil
}

func isNumber(text string) bool {
	return isDigits(strings.TrimPrefix(strings.Replace(text, ".", "", 1), "-"))
}

// windowsTicks reads a count of 100 ns that falls in 2000 to 2099 as a Windows
// FILETIME or as .NET ticks. As Unix nanoseconds it would be in 1974 or about 1990.
func windowsTicks(text string) (t time.Time, note string, ok bool) {
	if len(text) != 18 {
		return t, "", false
	}
	ticks, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return t, "", false
	}
	for _, epoch := range [...]struct {
		year int
		note string
	}{{1601, "a Windows FILETIME"}, {1, ".NET ticks, counted in UTC"}} {
		t = time.Unix(datetime.NewDate(epoch.year, time.January, 1).UTC().Unix()+ticks/1e7, ticks%1e7*100)
		if year := t.UTC().Year(); 2000 <= year && year < 2100 {
			return t, epoch.note, true
		}
	}
	return t, "", false
}

// logDate reads the dates that only logs have, before a time with seconds:
// klog's I0315, Android's 03-15 and MySQL's 260315.
func (p *parser) logDate() finder {
	start := p.at
	if start > 0 || !p.has(":") && len(p.peek(1)) != len("143045") {
		return nil
	}
	p.take("i", "w", "e", "f")
	digits := p.peek(0)
	if len(digits) == 2 && p.peek(1) == "-" && len(p.peek(2)) == 2 {
		digits += p.peek(2)
		p.at += 2
	}
	p.at = min(p.at+1, len(p.tokens))
	if !isDigits(digits) || len(digits) != 4 && len(digits) != 6 || p.touches() || !p.startsSeconds() {
		p.at = start
		return nil
	}
	number, _ := strconv.Atoi(digits)
	in := dayOfYear(time.Month(number/100%100), number%100, number%100)
	switch {
	case len(digits) == 6:
		return p.inYear(p.shortYear(number/10000), in)
	case number/100 > 12 || p.DayFirst != nil && *p.DayFirst && p.at == 3:
		p.at = start
		return nil
	case p.at == 3:
		p.assume("the month comes before the day")
	}
	return p.anyYear(in)
}

func isUUID(text string) bool {
	return len(text) == 36 && strings.Count(text, "-") == 4 && !strings.ContainsAny(text, " :")
}
