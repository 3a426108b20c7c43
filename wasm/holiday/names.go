package holiday

import (
	"slices"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/wasm/country"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/fold"
	"github.com/opencode-utilities/opencode-utilities/wasm/internal/rows"
)

// A nameKind says when a name in names.txt applies.
type nameKind string

const (
	// A plainName needs no country: Bavaria, Munich.
	plainName nameKind = ""
	// A namesake is much smaller than another place of that name, and needs its country or region: London, Ontario.
	namesake nameKind = "namesake"
	// A regionCode is too short to be read as anything but a region: NSW, TX.
	regionCode nameKind = "code"
)

// A meaning is a region or a large city that a name may stand for.
type meaning struct {
	kind nameKind
	// code is that of the calendar that applies: DE-BY for Munich, JP for Tokyo.
	code string
	// zone is a city's own time zone. It is empty for a region, and where the calendar has no other.
	zone string
}

// meaningsOf returns what a name may stand for.
func meaningsOf(name string) (found []meaning) {
	for _, row := range rows.Find(namesText, fold.Name(name)) {
		row = append(row, "", "")
		found = append(found, meaning{code: row[0], zone: row[1], kind: nameKind(row[2])})
	}
	return found
}

// lookUp returns the places that a name such as "Bavaria" or "Austin, TX" may
// stand for. If within is a country's code, they are all in that country.
func lookUp(text, within string, withCodes bool) []meaning {
	named := func(name string) []meaning {
		if found := meaningsOf(name); found != nil {
			return found
		}
		return meaningsOf(withoutRegionType(name))
	}
	found, qualifiers := named(text), []string(nil)
	if len(found) == 0 {
		parts := strings.Split(text, ",")
		found, qualifiers = named(parts[0]), parts[1:]
	}
	for _, qualifier := range qualifiers {
		code, regions := country.Lookup(qualifier), named(qualifier)
		found = slices.DeleteFunc(found, func(m meaning) bool {
			return m.code[:2] != code && !slices.ContainsFunc(regions, func(region meaning) bool { return region.code == m.code })
		})
	}
	found = slices.DeleteFunc(found, func(m meaning) bool {
		return within != "" && m.code[:2] != within || m.kind == regionCode && !withCodes && len(qualifiers) == 0
	})
	if within == "" && len(qualifiers) == 0 || slices.ContainsFunc(found, func(m meaning) bool { return m.kind == plainName }) {
		found = slices.DeleteFunc(found, func(m meaning) bool { return m.kind == namesake })
	}
	return found
}

// openNamed returns the calendar of the one place that [lookUp] finds, or nil if it finds none.
func openNamed(text, within string, withCodes bool) (*Calendar, error) {
	found := lookUp(text, within, withCodes)
	if len(found) == 0 {
		return nil, nil
	}
	var calendar *Calendar
	var candidates []string
	for _, m := range found {
		code, subdivision, _ := strings.Cut(m.code, "-")
		p, err := load(code, country.Name(code))
		if err != nil {
			return nil, err
		}
		calendar = p.region(subdivision)
		if calendar == nil {
			return nil, damaged("names.txt")
		}
		calendar.cityZone = m.zone
		if candidate := m.code + " (" + calendar.Name() + ")"; !slices.Contains(candidates, candidate) {
			candidates = append(candidates, candidate)
		}
	}
	// CA is California and Canada, and UK is Uttarakhand too.
	if within == "" && found[0].kind == regionCode {
		if code := country.Lookup(text); code != "" {
			candidates = append(candidates, code+" ("+country.Name(code)+")")
		}
	}
	if len(candidates) > 1 {
		return nil, fault.Invalid("%s could mean %s", fault.Quote(text), strings.Join(candidates, " or ")).
			Next("give the code of the one that is meant as country")
	}
	return calendar, nil
}
