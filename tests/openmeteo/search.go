package openmeteo

import (
	"cmp"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A place is one search result. As on the real service, empty keys are left out.
type place struct {
	ID          int      `json:"id"`
	Name        string   `json:"name"`
	Latitude    float64  `json:"latitude,omitempty"`
	Longitude   float64  `json:"longitude,omitempty"`
	CountryCode string   `json:"country_code,omitempty"`
	Country     string   `json:"country,omitempty"`
	Admin1      string   `json:"admin1,omitempty"`
	Admin2      string   `json:"admin2,omitempty"`
	Timezone    string   `json:"timezone"`
	Population  int      `json:"population,omitempty"`
	Postcodes   []string `json:"postcodes,omitempty"`

	regionCode string
	otherNames []string
}

// As on the real service, letters such as ø and ł are not accented forms of others.
var unaccented = strings.NewReplacer("ã", "a", "é", "e", "î", "i", "ü", "u", "ó", "o", "ź", "z")

func fold(text string) string { return unaccented.Replace(strings.ToLower(strings.TrimSpace(text))) }

func search(query url.Values, switches Switches) reply {
	for name := range query {
		if !slices.Contains([]string{"name", "count", "language", "countryCode", "format", "apikey"}, name) {
			return refusal(http.StatusBadRequest, "Unknown parameter %s", name)
		}
	}
	count, err := strconv.Atoi(cmp.Or(query.Get("count"), "10"))
	if err != nil || count < 1 || count > 100 {
		return refusal(http.StatusBadRequest, "Parameter count must be between 1 and 100.")
	}
	name, area, countryCode := query.Get("name"), "", query.Get("countryCode")
	if !switches.OldGeocoder {
		name, area, _ = strings.Cut(name, ",")
		area, _, _ = strings.Cut(area, ",")
		countryCode = strings.ToUpper(countryCode)
	}
	name, inArea := fold(name), areaFilter(fold(area))

	found := slices.DeleteFunc(slices.Clone(gazetteer()), func(p place) bool { return !p.answersTo(name, cmp.Or(query.Get("language"), "en")) })
	if switches.OldGeocoder {
		found = found[:min(count, len(found))]
	}
	found = slices.DeleteFunc(found, func(p place) bool {
		return !inArea(p) || countryCode != "" && p.CountryCode != countryCode
	})
	body := map[string]any{"generationtime_ms": 0.5}
	if len(found) > 0 {
		body["results"] = found[:min(count, len(found))]
	}
	return jsonReply(http.StatusOK, body)
}

// answersTo matches the main name, postal codes, names that have no language,
// and names in the language of the search.
func (p place) answersTo(typed, language string) bool {
	length := utf8.RuneCountInString(typed)
	return slices.ContainsFunc(slices.Concat([]string{p.Name}, p.otherNames, p.Postcodes), func(name string) bool {
		name = strings.TrimPrefix(name, language+":")
		return length == 2 && fold(name) == typed || length > 2 && strings.HasPrefix(fold(name), typed)
	})
}

// areaFilter lets a region's abbreviation beat a country's code.
func areaFilter(area string) func(place) bool {
	inRegion := func(p place) bool { return area == "" || fold(p.regionCode) == area }
	if slices.ContainsFunc(gazetteer(), inRegion) {
		return inRegion
	}
	return func(p place) bool {
		return fold(p.Admin1) == area || fold(p.Country) == area || fold(p.CountryCode) == area
	}
}

// zoneAt is the zone of a known place nearby, or else the nautical one.
func zoneAt(latitude, longitude float64) string {
	distance := func(p place) float64 { return math.Hypot(p.Latitude-latitude, p.Longitude-longitude) }
	nearest := slices.MinFunc(gazetteer(), func(a, b place) int { return cmp.Compare(distance(a), distance(b)) })
	if distance(nearest) < 3 {
		return nearest.Timezone
	}
	return fmt.Sprintf("Etc/GMT%+d", -int(math.Round(longitude/15)))
}
