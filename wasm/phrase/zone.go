package phrase

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

// A writtenZone is all that a text says about its zone. That can be several
// things, which must agree: "PST-08", "(UTC+01:00) Amsterdam, Berlin".
type writtenZone struct {
	// offset is set if the text gives one, or says UTC.
	offset *time.Location
	// nominal is set for an offset that heads a name as in Outlook's list of
	// zones. It is then the place's standard offset, which summer time overrides.
	nominal bool
	// places are the names of places and their abbreviations.
	places []string
	// location is the zone to read the time in, and place is its written name
	// unless it is the offset. [parser.settleZone] sets both.
	location *time.Location
	place    string
}

// isAnywhereOnEarth spots the zone that is only ever named for the last day of a deadline.
func (z *writtenZone) isAnywhereOnEarth() bool {
	return strings.EqualFold(z.place, "AoE") || strings.EqualFold(z.place, "Anywhere on Earth")
}

// everydayWords are also the names of places or zones. They count as such only
// in "in Nice" and "Nice time", so that a stray word never moves a result.
var everydayWords = []string{
	"act", "art", "bath", "bay", "bole", "bush", "cat", "center", "chad", "cork", "cot", "delta", "easter",
	"eat", "enterprise", "gulf", "independence", "jersey", "male", "march", "mary", "met", "midway", "mobile", "muse", "nice",
	"orange", "pest", "pet", "reading", "resolute", "reunion", "saga", "sale", "split", "surprise", "troll", "turkey", "tyre",
	"universal", "van", "vet", "wake", "wat", "west", "wet", "wit",
}

// zonePart reads "CET", "Tokyo time", "in New York", "(Europe/Paris)", "UTC+2" or "-0500".
func (p *parser) zonePart(t *parts) bool {
	start, z := p.at, &t.zone
	bracketed := p.peek(-1) == "(" || p.peek(-1) == "["
	marked := bracketed
	if z.offset == nil && z.places == nil { // "3pm CET in London" asks for a conversion
		marked = p.take("in", "time zone :", "timezone :") || bracketed
	} else if p.peek(0) == "-" && p.peek(1) != "" && !isDigit(p.peek(1)[0]) { // Eastern Time - New York
		p.at++
	}
	p.take("the")
	name := p.zoneName(t, marked)
	if name == "" {
		p.at = start
		return z.offset != nil && datetime.IsAbbreviation(p.written(0)) && p.take(p.peek(0))
	}
	location, err := zone.Load(name)
	switch {
	case err != nil || !isOffsetName(name):
		z.places = append(z.places, name)
	case z.offset == nil:
		z.offset, z.nominal = location, bracketed && z.places == nil
	case offsetAt(z.offset, p.Now) != offsetAt(location, p.Now):
		p.fail(fault.New(datetime.OffsetMismatch, "%s has two offsets from UTC", fault.Quote(p.text)).Next("give one"))
	}
	return true
}

func isOffsetName(name string) bool {
	rest := strings.TrimSpace(strings.TrimPrefix(strings.TrimPrefix(strings.ToUpper(name), "UTC"), "GMT"))
	return rest == "" || rest == "Z" || strings.IndexAny(rest, "+-−") == 0
}

func offsetAt(location *time.Location, t time.Time) int {
	_, offset := t.In(location).Zone()
	return offset
}

// zoneName reads the longest run of tokens that names a zone, and returns it as written.
func (p *parser) zoneName(t *parts, marked bool) string {
	const maxTokens = 9
	for end := min(p.at+maxTokens, len(p.tokens)); end > p.at; end-- {
		name := p.text[p.tokens[p.at].start:p.tokens[end-1].end]
		if p.couldBeZone(t, end, marked) && zone.Known(name) {
			p.at = end
			return name
		}
	}
	return ""
}

// couldBeZone rules out the tokens up to end where they are better read otherwise.
// A zone's name is matched without its punctuation, "the" and "and", so the
// tokens must not begin or end with those.
func (p *parser) couldBeZone(t *parts, end int, marked bool) bool {
	first, last := p.tokens[p.at], p.tokens[end-1]
	after := p.peek(end - p.at)
	if isDigit(last.text[0]) && (after == ":" || after == "am" || after == "pm" || after == "h" || p.hasLooseDash(end)) {
		return false // "9:00 UTC - 10:00" is a span
	}
	switch {
	case first.text == "+" || first.text == "-":
		return isDigit(last.text[0]) && p.couldBeOffset(t, p.text[first.start:last.end])
	case !isAlphanumeric(first.text) || !isAlphanumeric(last.text) || first.text == "and" || last.text == "and" || last.text == "the":
		return false
	case end == p.at+1:
		return marked || !slices.Contains(everydayWords, first.text) || strings.ToUpper(first.text) == p.written(0)
	}
	return true
}

// couldBeOffset tells the offset of "14:00 -0500" from the end of "14:00-15:00".
func (p *parser) couldBeOffset(t *parts, written string) bool {
	offset, ok := zone.ParseOffset(written)
	hours := p.peek(1)
	switch {
	case !ok:
		return false
	case p.peek(0) == "+":
		return t.hasClock || len(written) >= len("+0500")
	case offset < -12*3600 || strings.Count(written, ":") > 1:
		return false
	case t.clock.hasSeconds, len(hours) == 4 && (t.clock.hasColon || !p.touches()):
		return true
	case p.touches() && t.zone.places != nil: // PST-08
		return datetime.CheckZoneName(t.zone.places[0], offset, datetime.DateOf(p.Now)) == nil
	case p.touches() || len(hours) != 2 || hours[0] != '0' && len(written) < len("-10:00"):
		return false
	}
	if hours[0] != '0' {
		p.assume(written + " is an offset from UTC")
	}
	return true
}

// hasLooseDash reports whether a dash with a space after it comes before end.
func (p *parser) hasLooseDash(end int) bool {
	for i := p.at; i+1 < end; i++ {
		if p.tokens[i].text == "-" && p.tokens[i].end < p.tokens[i+1].start {
			return true
		}
	}
	return false
}

func isAlphanumeric(text string) bool {
	return len(text) > 1 || isDigit(text[0]) || 'a' <= text[0] && text[0] <= 'z'
}

// settleZone picks the zone that the time is read in: a written offset, or else
// the last place, which in "Eastern Time - Toronto" is the more exact.
func (p *parser) settleZone(z *writtenZone) {
	if z.places == nil || z.offset != nil && !z.nominal {
		z.location = z.offset
		return
	}
	if z.offset != nil { // Windows files Urumqi under +08:00, which is not its offset
		agreeing := slices.DeleteFunc(slices.Clone(z.places), func(name string) bool {
			return datetime.CheckZoneName(name, offsetAt(z.offset, p.Now), datetime.DateOf(p.Now)) != nil
		})
		if len(agreeing) > len(z.places)/2 {
			z.places = agreeing
		}
	}
	z.place = z.places[len(z.places)-1]
	if len(z.places) == 2 && datetime.IsAbbreviation(z.place) && !datetime.IsAbbreviation(z.places[0]) {
		z.place = z.places[0] // as in "Phoenix (MST)"
	}
	z.location = p.placeNamed(z.place)
}

// placeNamed loads a zone, with the reader's own in mind: CST has several
// meanings, and the MST of someone in Phoenix is not Denver's summer time.
func (p *parser) placeNamed(name string) *time.Location {
	location, err := zone.Load(name)
	if nearest, ok := zone.Nearest(name, p.Now); ok && (err != nil || nearest.String() != location.String()) {
		p.assume(name + " is " + nearest.String())
		return nearest
	}
	p.fail(err)
	return cmp.Or(location, time.UTC)
}

// impliedOffset returns the offset that the place's name implies, as EDT and
// "Eastern Standard Time" do. Only an abbreviation is fixed to it: Windows says
// "Eastern Standard Time" all year.
func (z *writtenZone) impliedOffset(date datetime.Date) (offset int, fixed, ok bool) {
	if z.place == "" {
		return 0, false, false
	}
	if offset, ok := datetime.AbbreviationOffset(z.place, z.location, date); ok {
		return offset, true, true
	}
	january := offsetAt(z.location, datetime.NewDate(date.Year(), time.January, 1).UTC())
	july := offsetAt(z.location, datetime.NewDate(date.Year(), time.July, 1).UTC())
	name := strings.ToLower(z.place)
	if strings.Contains(name, "daylight") || strings.Contains(name, "summer") {
		return max(january, july), false, true
	}
	return min(january, july), false, strings.Contains(name, "standard")
}

// onClock returns the instant at which the clocks of location show a reading,
// and checks it against all else that the text says about the zone.
func (p *parser) onClock(t *parts, date datetime.Date, reading time.Duration, location *time.Location) time.Time {
	z := &t.zone
	instant, err := datetime.Resolve(date, reading, location).Strict()
	if offset, fixed, ok := z.impliedOffset(date); ok {
		literal := datetime.Resolve(date, reading, zone.Fixed(offset)).Earlier
		switch {
		case offsetAt(location, literal) == offset: // EDT or EST also says which 1:30 is meant
			instant, err = literal.In(location), nil
		case fixed && t.clock.hasSeconds:
			instant, err = literal, nil
			p.assume(z.place + " is a fixed " + zone.FormatOffset(offset) + ", although " + location.String() + " is at " +
				zone.FormatOffset(offsetAt(location, literal)) + " then")
		case err == nil:
			p.assume(z.place + " is the clock of " + location.String() + ", which is at " +
				zone.FormatOffset(offsetAt(location, instant)) + " then, rather than a fixed " + zone.FormatOffset(offset))
		}
	}
	p.fail(err)
	if err == nil {
		p.checkZone(z, instant)
	}
	return instant
}

// checkZone refuses names and offsets that contradict each other.
func (p *parser) checkZone(z *writtenZone, instant time.Time) {
	abbreviation, actual := instant.Zone() // Phoenix's MST agrees with it, although MST alone is Denver
	date := datetime.DateOf(instant)
	for _, name := range z.places {
		place, err := zone.Load(name)
		exact := z.offset == nil || !z.nominal && strings.Contains(name, "/")
		switch {
		case !exact:
			p.fail(datetime.CheckZoneName(name, offsetAt(z.offset, instant), date))
		case err == nil && name != z.place && offsetAt(place, instant) != actual && !strings.EqualFold(name, abbreviation):
			p.fail(fault.New(datetime.OffsetMismatch, "%s names two zones whose clocks differ then", fault.Quote(p.text)).Next("give one"))
		}
	}
	if z.offset != nil && offsetAt(z.offset, instant) != actual {
		p.assume(z.place + " is at " + zone.FormatOffset(actual) + " then, and " + z.offset.String() + " is only part of the zone's name")
	}
}
