package place

import (
	"slices"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/native/internal/weather/meteo"
	"github.com/opencode-utilities/opencode-utilities/wasm/country"
	"github.com/opencode-utilities/opencode-utilities/wasm/fold"
)

// An area is what follows a comma in a location. It may mean a region, a country or a district.
type area struct {
	key         string
	countryCode string
	// abbreviated holds the keys of the regions that it is short for.
	abbreviated []string
}

// A fit says in which of those meanings an area contains a place. The lower wins, so that
// "Richmond, CA" is in California before it is in Canada.
type fit int

const (
	asRegion fit = iota
	asCountry
	asDistrict
	outside
)

func newArea(text string) area {
	a := area{key: areaKey(text)}
	a.countryCode, _ = country.Code(text) // most areas are no country
	for _, name := range abbreviations[strings.ToUpper(a.key)] {
		a.abbreviated = append(a.abbreviated, areaKey(name))
	}
	return a
}

func (a area) fit(p meteo.Place) fit {
	named := func(name string) bool { return name != "" && areaKey(name) == a.key }
	switch region := areaKey(p.Admin1); {
	case region != "" && region == a.key, slices.Contains(a.abbreviated, region):
		return asRegion
	case a.countryCode != "" && a.countryCode == p.CountryCode, named(p.Country):
		return asCountry
	case slices.ContainsFunc([]string{p.Admin2, p.Admin3, p.Admin4, p.Name}, named):
		return asDistrict
	}
	return outside
}

// titles are the words of an area's official name that people leave out.
var titles = []string{"city", "county", "department", "district", "greater", "land", "of", "prefecture", "province", "region", "state"}

func areaKey(name string) string {
	words := slices.DeleteFunc(strings.Fields(strings.ToLower(name)), func(word string) bool { return slices.Contains(titles, word) })
	return fold.Name(strings.Join(words, " "))
}

// abbreviations maps the postal abbreviations of the United States, Canada and
// Australia to their regions. The geocoder is asked about any other.
var abbreviations = map[string][]string{
	"AB": {"Alberta"}, "ACT": {"Australian Capital Territory"}, "AK": {"Alaska"}, "AL": {"Alabama"}, "AR": {"Arkansas"},
	"AZ": {"Arizona"}, "BC": {"British Columbia"}, "CA": {"California"}, "CO": {"Colorado"}, "CT": {"Connecticut"},
	"DC": {"District of Columbia", "Washington D.C."}, "DE": {"Delaware"}, "FL": {"Florida"}, "GA": {"Georgia"},
	"HI": {"Hawaii"}, "IA": {"Iowa"}, "ID": {"Idaho"}, "IL": {"Illinois"}, "IN": {"Indiana"}, "KS": {"Kansas"},
	"KY": {"Kentucky"}, "LA": {"Louisiana"}, "MA": {"Massachusetts"}, "MB": {"Manitoba"}, "MD": {"Maryland"},
	"ME": {"Maine"}, "MI": {"Michigan"}, "MN": {"Minnesota"}, "MO": {"Missouri"}, "MS": {"Mississippi"},
	"MT": {"Montana"}, "NB": {"New Brunswick"}, "NC": {"North Carolina"}, "ND": {"North Dakota"}, "NE": {"Nebraska"},
	"NH": {"New Hampshire"}, "NJ": {"New Jersey"}, "NL": {"Newfoundland and Labrador"}, "NM": {"New Mexico"},
	"NS": {"Nova Scotia"}, "NSW": {"New South Wales"}, "NT": {"Northwest Territories", "Northern Territory"},
	"NU": {"Nunavut"}, "NV": {"Nevada"}, "NY": {"New York"}, "OH": {"Ohio"}, "OK": {"Oklahoma"}, "ON": {"Ontario"},
	"OR": {"Oregon"}, "PA": {"Pennsylvania"}, "PE": {"Prince Edward Island"}, "QC": {"Quebec"}, "QLD": {"Queensland"},
	"RI": {"Rhode Island"}, "SA": {"South Australia"}, "SC": {"South Carolina"}, "SD": {"South Dakota"},
	"SK": {"Saskatchewan"}, "TAS": {"Tasmania"}, "TN": {"Tennessee"}, "TX": {"Texas"}, "UT": {"Utah"},
	"VA": {"Virginia"}, "VIC": {"Victoria"}, "VT": {"Vermont"}, "WA": {"Washington", "Western Australia"},
	"WI": {"Wisconsin"}, "WV": {"West Virginia"}, "WY": {"Wyoming"}, "YT": {"Yukon"},
}
