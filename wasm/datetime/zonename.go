package datetime

import (
	"slices"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

// AbbreviationOffset returns the fixed offset, in seconds east of UTC, that an
// abbreviation stands for in a place around a date. MST in Denver is -07:00 even
// in July. It reports false for any other name, and for MT, which has two.
func AbbreviationOffset(name string, place *time.Location, date Date) (offset int, ok bool) {
	name = strings.ToUpper(name)
	for _, t := range seasons(place, date) {
		if abbreviation, offset := t.Zone(); strings.ToUpper(abbreviation) == name {
			return offset, true
		}
	}
	hours, ok := unlistedAbbreviations[name]
	return hours * 3600, ok
}

// unlistedAbbreviations are not in the IANA database, although their places have
// or had summer time. The values are hours east of UTC.
var unlistedAbbreviations = map[string]int{"MEZ": 1, "MESZ": 2, "BRT": -3, "CLT": -4, "CLST": -3}

// homonyms are offsets for which the IANA database prints an abbreviation that
// usually means another place: the Philippines' PST and Cuba's CDT.
var homonyms = map[string]int{"PST": 8 * 3600, "CDT": -4 * 3600}

// seasons returns times at which to look up a place's abbreviations: the date itself, then
// January and July of its year. It adds those months of 2020, in case the abbreviation was not
// in use in the date's year.
func seasons(place *time.Location, date Date) (times [5]time.Time) {
	year := date.Year()
	for i, day := range [...]Date{date, NewDate(year, 1, 1), NewDate(year, 7, 1), NewDate(2020, 1, 1), NewDate(2020, 7, 1)} {
		times[i] = day.UTC().In(place)
	}
	return times
}

// CheckZoneName returns an [OffsetMismatch] error if a zone's name contradicts
// the offset that was written beside it, as in "+0100 PST". The name may be that
// of the place's other season, since programs and people often confuse the two.
func CheckZoneName(name string, offset int, date Date) error {
	place, err := zone.Load(name)
	if err != nil && !zone.Known(name) {
		return err
	}
	if homonym, ok := homonyms[strings.ToUpper(name)]; place == nil || ok && homonym == offset {
		return nil // the offset says which meaning of a name such as CST applies
	}
	times := seasons(place, date)
	if slices.ContainsFunc(times[:], func(t time.Time) bool { return offsetOf(t) == offset }) {
		return nil
	}
	return fault.New(OffsetMismatch, "%s is not at %s", fault.Quote(name), zone.FormatOffset(offset)).
		Next("leave out either the offset or the zone")
}

// zoneSuffix reads what follows the time of day, up to any annotations in square
// brackets: an offset, a zone's name, or an offset and then a name.
func (s *scanner) zoneSuffix(timestamp *Stamp, clock Clock) error {
	s.spaces()
	ahead := *s
	prefix := strings.ToUpper(ahead.letters())
	ahead.spaces()
	universal := prefix == "Z" || prefix == "UT" || prefix == "UTC" || prefix == "GMT"
	if universal && (ahead.rest == "" || ahead.rest[0] != '/' && !startsWithLetter(ahead.rest)) { // GMT Standard Time is London
		*s, timestamp.Form, timestamp.Zulu = ahead, Exact, true
		if prefix == "Z" && strings.IndexAny(s.rest, "+-") == 0 { // unlike UTC, Z takes no offset
			return errSyntax
		}
	}
	if err := s.offset(timestamp); err != nil {
		return err
	}
	name, _, _ := strings.Cut(s.rest, "[")
	s.cut(len(name))
	name = strings.TrimSpace(name)
	bare := strings.TrimSuffix(strings.TrimPrefix(name, "("), ")")
	switch {
	case name == "":
		return nil
	case len(name)-len(bare) == 1 && !strings.Contains(bare, "("):
		return errSyntax
	case timestamp.Form == Local:
		return timestamp.setZone(bare, clock)
	case prefix == "GMT" && timestamp.Form == WithOffset && bare != name && !strings.ContainsAny(bare, "0123456789") && !zone.Known(bare):
		return nil // JavaScript names the offset in the user's language
	case prefix == "GMT" && bare != name && strings.HasSuffix(bare, " Time"):
		return nil
	}
	return timestamp.checkLabel(bare)
}

// setZone gives a local timestamp the zone that was named after it. A time with seconds
// probably comes from a program, so there an abbreviation such as PST means a fixed offset.
func (s *Stamp) setZone(name string, clock Clock) (err error) {
	if !zone.Known(name) || !startsWithLetter(name) {
		return errSyntax
	}
	s.Zone, err = zone.Load(name)
	if err != nil || !clock.HasSeconds {
		return err
	}
	if offset, ok := AbbreviationOffset(name, s.Zone, s.Date); ok {
		s.Form, s.Offset = WithOffset, offset
		if s.CheckOffset(s.Zone) != nil {
			s.Zone = nil
		}
	}
	return nil
}

// checkLabel checks a name that follows an offset, such as the CET of "+0100 CET".
func (s *Stamp) checkLabel(name string) (err error) {
	switch {
	case zone.Known(name) && strings.Contains(name, "/"):
		s.Zone, err = zone.Load(name)
		return err
	case zone.Known(name):
		return CheckZoneName(name, s.Offset, s.Date)
	case IsAbbreviation(name):
		return nil
	}
	return errSyntax
}

// IsAbbreviation reports whether a word has the form of a zone's abbreviation,
// as LMT and NZMT have. Few of those in the IANA database name a zone alone.
func IsAbbreviation(word string) bool {
	s := scanner{word}
	return 3 <= len(word) && len(word) <= 5 && strings.ToUpper(s.letters()) == word && strings.HasSuffix(word, "T")
}

// offset reads +01:00 and its like, if one is next.
func (s *scanner) offset(timestamp *Stamp) error {
	start := s.rest
	if !s.take("+-") && !s.takePrefix("−") {
		return nil
	}
	s.rest = strings.TrimLeft(s.rest, "0123456789:")
	written := start[:len(start)-len(s.rest)]
	offset, ok := zone.ParseOffset(written)
	if len(written) == len("+120") && !strings.Contains(written, ":") && offset%(15*60) != 0 {
		ok = false // Windows' WMI counts minutes, so this is not 1:20
	}
	if !ok {
		return fault.Invalid("%s is not an offset from UTC", fault.Quote(written)).Next("write it like +05:30")
	}
	timestamp.Form, timestamp.Offset, timestamp.Zulu = WithOffset, offset, false
	if offset == 0 && written[0] != '+' { // -00:00 says that the local offset is unknown
		timestamp.Form = Exact
	}
	return nil
}
