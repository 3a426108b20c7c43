// Package place turns a location, as people write it, into the places that it
// may mean. It filters search results itself, so it works the same with
// geocoders that do and do not understand "Portland, OR".
package place

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/opencode-utilities/opencode-utilities/native/internal/weather/meteo"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// A Query is a location that has been read but not looked up.
type Query struct {
	text        string
	countryCode string
	// point is set for coordinates, splits for anything else.
	point  *meteo.Place
	splits []split
}

// A split is one way to divide a location into a name and the areas around it.
type split struct {
	name  string
	areas []string
	// guessed means that no comma marked the split.
	guessed bool
}

// Parse reads a name, a name followed by regions or a country, a postal code,
// or coordinates. countryCode, if not empty, confines the search.
func Parse(text, countryCode string) (Query, error) {
	query := Query{text: text, countryCode: countryCode}
	point, err := parseCoordinates(text)
	query.point = point
	if point != nil || err != nil {
		return query, err
	}

	var parts []string
	for part := range strings.SplitSeq(norm.NFKC.String(text), ",") {
		words := strings.Fields(part)
		if len(parts) > 0 { // the postal code of "Austin, TX 78701" adds nothing
			words = slices.DeleteFunc(words, hasDigit)
		}
		if len(words) > 0 {
			parts = append(parts, strings.Join(words, " "))
		}
	}
	if len(parts) == 0 {
		return query, fault.Invalid("%s names no place", fault.Quote(text)).Next(`give a town, such as "Portland, OR"`)
	}
	query.splits = append([]split{{name: parts[0], areas: parts[1:]}}, guessCommas(parts[0], parts[1:])...)
	return query, nil
}

// guessCommas reads "Paris France" and "Albany New York" as if they had a comma.
func guessCommas(name string, areas []string) (splits []split) {
	const maxAreaWords = 2 // in words; each guess costs a search
	words := strings.Fields(name)
	if len(words) > 2 && hasDigit(words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	for at := len(words) - 1; at > 0 && at >= len(words)-maxAreaWords; at-- {
		area := strings.Join(words[at:], " ")
		splits = append(splits, split{strings.Join(words[:at], " "), append([]string{area}, areas...), true})
	}
	return splits
}

// Key is the same for queries that differ only in letter case and spacing.
func (q Query) Key() string {
	if q.point != nil {
		return q.point.Name
	}
	written := q.splits[0]
	return strings.ToLower(strings.Join(append([]string{q.countryCode, written.name}, written.areas...), ","))
}

// NeedsSearch is false for coordinates.
func (q Query) NeedsSearch() bool { return q.point == nil }

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }
