package holiday

import (
	"slices"
	"strings"
	"sync"

	"github.com/opencode-utilities/opencode-utilities/wasm/country"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/fold"
)

// A nameKind says when a name in names.txt applies.
type nameKind string

const (
	// A plainName needs no country: Bavaria, Munich.
	plainName nameKind = "name"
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
	// zone is a city's own time zone. It is empty for a region.
	zone string
}

// A nameIndex groups names by the first and last byte of their folded forms, and
// folds a group only when it is first searched. To fold all 7,000 names at once
// would hold OpenCode's thread for too long.
type nameIndex map[[2]byte]*nameGroup

type nameGroup struct {
	// names[i] stands for meanings[i]. It is as names.txt spells it until foldOnce has run.
	names    []string
	meanings []*meaning
	foldOnce sync.Once
}

var loadNames = sync.OnceValues(func() (nameIndex, error) { return parseNames(namesText) })

func parseNames(text string) (nameIndex, error) {
	const firstName = 3
	rows, err := splitRows("names.txt", text, firstName+1)
	if err != nil {
		return nil, err
	}
	index := nameIndex{}
	for _, row := range rows {
		m := &meaning{code: row[0], zone: row[1], kind: nameKind(row[2])}
		if len(m.code) < 2 || m.kind != plainName && m.kind != namesake && m.kind != regionCode {
			return nil, damaged("names.txt")
		}
		for _, name := range row[firstName:] {
			ends := foldedEnds(name)
			group := index[ends]
			if group == nil {
				group = &nameGroup{}
				index[ends] = group
			}
			group.names, group.meanings = append(group.names, name), append(group.meanings, m)
		}
	}
	return index, nil
}

// foldedEnds returns the first and last byte that a name in names.txt has once it is folded.
func foldedEnds(name string) [2]byte {
	isPlain := func(b byte) bool { return 'a' <= b && b <= 'z' }
	if ends := endsOf(name); isPlain(ends[0]) && isPlain(ends[1]) && !strings.HasPrefix(name, "The ") {
		return ends
	}
	return endsOf(fold.Name(name))
}

// endsOf returns the first and last byte of a text, with ASCII letters in lower case.
func endsOf(text string) (ends [2]byte) {
	if text == "" {
		return ends
	}
	for i, b := range [...]byte{text[0], text[len(text)-1]} {
		if 'A' <= b && b <= 'Z' {
			b += 'a' - 'A'
		}
		ends[i] = b
	}
	return ends
}

// find returns what a name may stand for, in a new slice.
func (index nameIndex) find(name string) (found []meaning) {
	key := fold.Name(name)
	group := index[endsOf(key)]
	if group == nil {
		return nil
	}
	group.foldOnce.Do(func() {
		for i, written := range group.names {
			group.names[i] = fold.Name(written)
		}
	})
	for i, folded := range group.names {
		if folded == key && !slices.Contains(found, *group.meanings[i]) {
			found = append(found, *group.meanings[i])
		}
	}
	return found
}

// lookUp returns the places that a name such as "Bavaria" or "Austin, TX" may
// stand for. If within is a country's code, they are all in that country.
func lookUp(text, within string, withCodes bool) ([]meaning, error) {
	names, err := loadNames()
	if err != nil {
		return nil, err
	}
	named := func(name string) []meaning {
		if found := names.find(name); found != nil {
			return found
		}
		return names.find(withoutRegionType(name))
	}
	found, qualifiers := named(text), []string(nil)
	if len(found) == 0 {
		parts := strings.Split(text, ",")
		found, qualifiers = named(parts[0]), parts[1:]
	}
	for _, qualifier := range qualifiers {
		code, _ := country.Code(strings.TrimSpace(qualifier))
		regions := named(qualifier)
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
	return found, nil
}

// openNamed returns the calendar of the one place that [lookUp] finds, or nil if it finds none.
func openNamed(text, within string, withCodes bool) (*Calendar, error) {
	found, err := lookUp(text, within, withCodes)
	if err != nil || len(found) == 0 {
		return nil, err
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
		if code, err := country.Code(text); err == nil {
			candidates = append(candidates, code+" ("+country.Name(code)+")")
		}
	}
	if len(candidates) > 1 {
		return nil, fault.Invalid("%s could mean %s", fault.Quote(text), strings.Join(candidates, " or ")).
			Next("give the code of the one that is meant as country")
	}
	return calendar, nil
}
