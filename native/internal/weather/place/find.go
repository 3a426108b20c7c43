package place

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/opencode-utilities/opencode-utilities/native/internal/weather/meteo"
	"github.com/opencode-utilities/opencode-utilities/wasm/country"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/fold"
)

// NotFound is the code for a location that matches no place.
const NotFound fault.Code = "LOCATION_NOT_FOUND"

const (
	// A place that is this many times larger than another is what people mean.
	dominanceRatio = 50
	// defaultPopulation is the population assumed for a place that has none on record.
	defaultPopulation = 1000
	maxMatches        = 10
	maxAlternatives   = 4
)

// A Search asks the geocoder.
type Search func(meteo.PlaceQuery) ([]meteo.Place, error)

// A Result is the part of a look-up that is cached.
type Result struct {
	// Matches are likeliest first. Alternatives are those after the first that
	// may well have been meant.
	Matches, Alternatives []meteo.Place
	// Namesakes, when nothing matches, have the right name in the wrong area.
	Namesakes []meteo.Place
	Searches  int
}

// Find looks a query up. Its errors are those of search; see [Query.Check].
func (q Query) Find(search Search) (result Result, err error) {
	if q.point != nil {
		return Result{Matches: []meteo.Place{*q.point}}, nil
	}
	counted := func(query meteo.PlaceQuery) ([]meteo.Place, error) {
		result.Searches++
		return search(query)
	}
	for _, s := range q.splits {
		matches, namesakes, err := s.find(counted, q.countryCode)
		if err != nil {
			return result, err
		}
		if len(matches) > 0 {
			result.Matches, result.Alternatives = matches[:min(len(matches), maxMatches)], s.alternatives(matches)
			return result, nil
		}
		result.Namesakes = append(result.Namesakes, namesakes...)
	}
	if query, ok := q.splits[0].respelled(q.countryCode); ok {
		found, err := counted(query)
		matches := q.splits[0].rank(found, q.countryCode)
		result.Matches, result.Alternatives = matches[:min(len(matches), maxMatches)], q.splits[0].alternatives(matches)
		return result, err
	}
	return result, nil
}

// find returns the places that s may mean, likeliest first. If its areas
// needed a second search, namesakes are some places of that name elsewhere.
func (s split) find(search Search, countryCode string) (matches, namesakes []meteo.Place, err error) {
	found, err := search(meteo.PlaceQuery{Name: s.name, CountryCode: countryCode})
	if err != nil {
		return nil, nil, err
	}
	matches = s.rank(found, countryCode)
	if s.guessed { // with a guessed comma, require the whole name: "Port Maine" is not Portland
		matches = slices.DeleteFunc(matches, s.isPrefixMatch)
	} else if len(s.areas) > 0 && s.mayHaveMissed(found, matches) {
		namesakes = found[:min(len(found), maxAlternatives)]
		narrowed, err := s.searchWithin(search, countryCode)
		if err != nil {
			return nil, nil, err
		}
		if len(narrowed) > 0 {
			matches = narrowed
		}
	}
	matches, err = s.withKnownCity(search, countryCode, matches)
	return matches, namesakes, err
}

// mayHaveMissed reports whether the geocoder's own filter could do better: it
// knows more names of areas, and it sees past the end of a full list.
func (s split) mayHaveMissed(found, matches []meteo.Place) bool {
	truncated := len(found) == meteo.MaxPlaces && !slices.ContainsFunc(matches, s.hasName)
	return truncated || len(found) > 0 && len(matches) == 0
}

// searchWithin searches again, and has the geocoder filter by the first area.
func (s split) searchWithin(search Search, countryCode string) ([]meteo.Place, error) {
	found, err := search(meteo.PlaceQuery{Name: s.name + ", " + s.areas[0], CountryCode: countryCode})
	if code, unknown := country.Code(s.areas[0]); err == nil && len(found) == 0 && unknown == nil && countryCode == "" {
		countryCode = code
		found, err = search(meteo.PlaceQuery{Name: s.name, CountryCode: countryCode})
	}
	return split{name: s.name, areas: s.areas[1:]}.rank(found, countryCode), err
}

func (s split) hasName(p meteo.Place) bool { return fold.Name(p.Name) == fold.Name(s.name) }

func (s split) isPrefixMatch(p meteo.Place) bool {
	return !s.hasName(p) && strings.HasPrefix(fold.Name(p.Name), fold.Name(s.name))
}

// rank keeps the places that are in all the areas. They are sorted by how well
// the areas fit, then in the geocoder's order; but a far larger place comes first.
func (s split) rank(found []meteo.Place, countryCode string) []meteo.Place {
	areas := make([]area, len(s.areas))
	for i, text := range s.areas {
		areas[i] = newArea(text)
	}
	var byFit [outside][]meteo.Place
	for _, p := range found {
		worst := asRegion
		for _, a := range areas {
			worst = max(worst, a.fit(p))
		}
		if worst != outside && (countryCode == "" || p.CountryCode == countryCode) {
			byFit[worst] = append(byFit[worst], p)
		}
	}
	ranked := slices.Concat(byFit[:]...)

	// Results are named in English, so a name in another script cannot be compared.
	otherScript := strings.ContainsFunc(s.name, func(c rune) bool { return unicode.IsLetter(c) && !unicode.Is(unicode.Latin, c) })
	for i, p := range ranked {
		if p.Population > dominanceRatio*max(ranked[0].Population, defaultPopulation) && (otherScript || s.hasName(p)) {
			copy(ranked[1:], ranked[:i])
			ranked[0] = p
		}
	}
	return ranked
}

func (s split) alternatives(matches []meteo.Place) []meteo.Place {
	if len(matches) == 0 {
		return nil
	}
	var others []meteo.Place
	chosen, postal := matches[0], hasDigit(s.name)
	for _, p := range matches[1:] {
		if len(others) == maxAlternatives {
			break
		}
		likely := max(p.Population, defaultPopulation)*dominanceRatio >= chosen.Population
		if likely && (postal || p.Name == chosen.Name || s.hasName(p)) {
			others = append(others, p)
		}
	}
	return others
}

// Check returns a [NotFound] error for a result with no match.
func (q Query) Check(result Result) error {
	if len(result.Matches) > 0 {
		return nil
	}
	where := ""
	if q.countryCode != "" {
		where = " in " + country.Name(q.countryCode)
	}
	err := fault.New(NotFound, "no place matches %s%s", fault.Quote(q.text), where)
	if len(result.Namesakes) == 0 {
		return err.Next("check the spelling, or give the nearest town or lat,lon")
	}
	var known []string
	for _, p := range result.Namesakes {
		parts := []string{p.Name, p.Admin1, cmp.Or(p.Country, p.CountryCode)}
		known = append(known, fault.Quote(strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")))
	}
	return err.Next("use one of %s, or give lat,lon", strings.Join(known, ", "))
}
