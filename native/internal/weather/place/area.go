package place

import (
	"slices"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/native/internal/weather/meteo"
	"github.com/opencode-utilities/opencode-utilities/wasm/country"
	"github.com/opencode-utilities/opencode-utilities/wasm/fold"
)

// An area is what follows a comma in a location, in each of its senses.
type area struct {
	key         string
	countryCode string
	// abbreviated holds the keys of the regions that it is short for.
	abbreviated []string
}

// A fit is the sense in which an area holds a place. The lower wins, so that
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
	for entry := range strings.SplitSeq(abbreviations, ",") {
		if short, name, _ := strings.Cut(strings.TrimSpace(entry), " "); strings.EqualFold(short, a.key) {
			a.abbreviated = append(a.abbreviated, areaKey(name))
		}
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

// abbreviations are those of the postal addresses of the United States, Canada
// and Australia. For others the geocoder is asked.
const abbreviations = `AL Alabama, AK Alaska, AZ Arizona, AR Arkansas, CA California, CO Colorado, CT Connecticut,
DE Delaware, DC District of Columbia, DC Washington D.C., FL Florida, GA Georgia, HI Hawaii, ID Idaho, IL Illinois,
IN Indiana, IA Iowa, KS Kansas, KY Kentucky, LA Louisiana, ME Maine, MD Maryland, MA Massachusetts, MI Michigan,
MN Minnesota, MS Mississippi, MO Missouri, MT Montana, NE Nebraska, NV Nevada, NH New Hampshire, NJ New Jersey,
NM New Mexico, NY New York, NC North Carolina, ND North Dakota, OH Ohio, OK Oklahoma, OR Oregon, PA Pennsylvania,
RI Rhode Island, SC South Carolina, SD South Dakota, TN Tennessee, TX Texas, UT Utah, VT Vermont, VA Virginia,
WA Washington, WV West Virginia, WI Wisconsin, WY Wyoming,
AB Alberta, BC British Columbia, MB Manitoba, NB New Brunswick, NL Newfoundland and Labrador, NS Nova Scotia,
NT Northwest Territories, NU Nunavut, ON Ontario, PE Prince Edward Island, QC Quebec, SK Saskatchewan, YT Yukon,
ACT Australian Capital Territory, NSW New South Wales, NT Northern Territory, QLD Queensland, SA South Australia,
TAS Tasmania, VIC Victoria, WA Western Australia`
