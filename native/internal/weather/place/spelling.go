package place

import (
	"bytes"
	"compress/gzip"
	_ "embed" // for the table of cities
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/opencode-utilities/opencode-utilities/native/internal/weather/meteo"
	"github.com/opencode-utilities/opencode-utilities/wasm/fold"
)

// The geocoder matches a name only against each place's main name and its names
// in one language. It ignores accents, but to it "o" is not "ø" and a space is
// not a hyphen. So in English "Warszawa" is a village in Ohio, and "Москва",
// "Tromso" and "Aix en Provence" are nowhere. This file finds them.

// cityTable is written by gen/cities, largest city first. Each row has a city's
// main name, country code and population, and its other names as |folded|keys|.
//
//go:embed cities.tsv.gz
var cityTable []byte

// largeCity is the population from which a match by its whole name is not questioned.
const largeCity = 100_000

// cityNamed returns the largest city in the table that has a name. countryCode may be empty.
func cityNamed(name, countryCode string) (city meteo.Place, found bool, err error) {
	unpacked, err := gzip.NewReader(bytes.NewReader(cityTable))
	if err != nil {
		return city, false, err
	}
	rows := csv.NewReader(unpacked)
	rows.Comma, rows.FieldsPerRecord, rows.LazyQuotes, rows.ReuseRecord = '\t', 4, true, true
	for key := "|" + fold.Name(name) + "|"; ; {
		row, err := rows.Read()
		switch {
		case errors.Is(err, io.EOF):
			return city, false, nil
		case err != nil:
			return city, false, fmt.Errorf("the table of cities: %w", err)
		case strings.Contains(row[3], key) && (countryCode == "" || countryCode == row[1]):
			population, err := strconv.Atoi(row[2])
			return meteo.Place{Name: row[0], CountryCode: row[1], Population: population}, err == nil, err
		}
	}
}

// withKnownCity puts a city before matches if s has one of its other names, and
// the first match is far smaller or only starts with that name.
func (s split) withKnownCity(search Search, countryCode string, matches []meteo.Place) ([]meteo.Place, error) {
	rival := 0 // the population that the city has to outweigh
	if len(matches) > 0 && !s.isPrefixMatch(matches[0]) {
		rival = matches[0].Population
	}
	if rival >= largeCity {
		return matches, nil
	}
	city, known, err := cityNamed(s.name, countryCode)
	isCity := func(p meteo.Place) bool { return p.Name == city.Name && p.CountryCode == city.CountryCode }
	if !known || city.Population <= dominanceRatio*rival || len(matches) > 0 && isCity(matches[0]) {
		return matches, err
	}
	found, err := search(meteo.PlaceQuery{Name: city.Name, CountryCode: city.CountryCode})
	// A village of the same name is not the city, even where the areas fit it.
	found = slices.DeleteFunc(found, func(p meteo.Place) bool { return p.Population*dominanceRatio < city.Population })
	found = split{name: city.Name, areas: s.areas}.rank(found, city.CountryCode)
	if len(found) == 0 {
		return matches, err
	}
	return append(found[:1], slices.DeleteFunc(matches, func(p meteo.Place) bool { return p.ID == found[0].ID })...), nil
}

// scriptLanguages gives the language in which a name in each script is most
// likely known. Kana come before Han, since Japanese mixes them.
var scriptLanguages = []struct {
	script   *unicode.RangeTable
	language string
}{
	{unicode.Hiragana, "ja"}, {unicode.Katakana, "ja"}, {unicode.Han, "zh"}, {unicode.Hangul, "ko"},
	{unicode.Cyrillic, "ru"}, {unicode.Greek, "el"}, {unicode.Arabic, "ar"}, {unicode.Hebrew, "he"},
	{unicode.Thai, "th"}, {unicode.Devanagari, "hi"}, {unicode.Georgian, "ka"}, {unicode.Armenian, "hy"},
}

// respelled returns one more search to try for a place too small for the table:
// in its script's language, or with its spaces and hyphens swapped.
func (s split) respelled(countryCode string) (query meteo.PlaceQuery, ok bool) {
	query = meteo.PlaceQuery{Name: s.name, CountryCode: countryCode}
	if strings.ContainsAny(strings.ToLower(s.name), "іїєґ") { // letters that Ukrainian has and Russian lacks
		query.Language = "uk"
		return query, true
	}
	for _, each := range scriptLanguages {
		if strings.ContainsFunc(s.name, func(r rune) bool { return unicode.Is(each.script, r) }) {
			query.Language = each.language
			return query, true
		}
	}
	query.Name = strings.NewReplacer(" ", "-", "-", " ").Replace(s.name)
	return query, query.Name != s.name && !hasDigit(s.name)
}
