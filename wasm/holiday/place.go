package holiday

import (
	"cmp"
	"slices"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/wasm/country"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// A Place names a country, a region or a market.
type Place struct {
	Code string `json:"code"`
	Name string `json:"name"`
}

// Version names the source of the data and its release, such as "holidays 0.111".
func Version() string { return strings.TrimSpace(version) }

// Open returns the calendar of a country, of a region in it, or of a market,
// or nil if all three are empty. Each may be a code or a name. A region, or a
// city of 100,000 people, needs no country if its name is unambiguous, and may
// also be given as the country. An error blames country, region or market.
func Open(countryName, region, market string) (*Calendar, error) {
	switch {
	case market == "" && countryName == "" && region == "":
		return nil, nil
	case market == "":
		return openCountry(countryName, region)
	}
	calendar, err := openMarket(market)
	if err == nil && countryName+region != "" {
		err = checkMarketIsIn(calendar, countryName, region)
	}
	if err != nil {
		return nil, fault.At("market", err)
	}
	return calendar, nil
}

// checkMarketIsIn accepts a place that only says where a market is, as US does for NYSE.
func checkMarketIsIn(market *Calendar, countryName, region string) error {
	place, err := openCountry(countryName, region)
	zones, _ := place.Zones()
	if err != nil || !slices.Contains(zones, market.region.zones[0]) {
		return fault.Invalid("cannot be given with a country or a region that it is not in").Next("give one or the other")
	}
	return nil
}

func openCountry(name, region string) (*Calendar, error) {
	if len(region) > maxRegionLength {
		return nil, fault.At("region", fault.Invalid("is too long to name a region").Next("give its code or name"))
	}
	if name == "" {
		calendar, err := openLoneRegion(region)
		return calendar, fault.At("region", err)
	}
	if len(name) > maxRegionLength {
		return nil, fault.At("country", fault.Invalid("is too long to name a country").Next("give an ISO 3166 code such as DE"))
	}
	code := country.Lookup(name)
	// Without its hyphen AR-E would be the Emirates, but St-Lucia is no region of São Tomé.
	if prefix := countryPrefix(name); prefix != "" && region == "" && (code == "" || len(name) <= len("AU-NSW")) {
		code, region = prefix, name
	}
	if code != "" {
		calendar, err := openRegion(code, region)
		return calendar, fault.At("region", err)
	}
	// The name may be a region's or a city's: Bavaria, or Scotland with the region Glasgow.
	calendar, err := openNamed(strings.TrimPrefix(region+","+name, ","), "", false)
	if calendar == nil && err == nil {
		_, err = country.Code(name)
	}
	return calendar, fault.At("country", err)
}

const maxRegionLength = 200

// countryPrefix returns the DE of DE-BY, or "" if text does not start with a country's code.
func countryPrefix(text string) string {
	if code, _, found := strings.Cut(text, "-"); found && country.Name(strings.ToUpper(code)) != "" {
		return strings.ToUpper(code)
	}
	return ""
}

// openLoneRegion opens a region that was given with no country.
func openLoneRegion(name string) (*Calendar, error) {
	if calendar, err := openNamed(name, "", true); calendar != nil || err != nil {
		return calendar, err
	}
	if code := countryPrefix(name); code != "" {
		return openRegion(code, name)
	}
	if code := country.Lookup(name); code != "" {
		return openRegion(code, "")
	}
	return nil, fault.Invalid("%s is not a known region or large city", fault.Quote(name)).Next("add country, or give a code such as DE-BY")
}

// openRegion opens a region or a large city of a country, or its nationwide calendar if name is empty.
func openRegion(code, name string) (*Calendar, error) {
	p, err := load(code, country.Name(code))
	if err != nil {
		return nil, err
	}
	if prefix, rest, found := strings.Cut(name, "-"); found && rest != "" {
		if country.Lookup(prefix) == code {
			name = rest
		}
	}
	if calendar := cmp.Or(p.region(name), p.region(withoutRegionType(name))); calendar != nil {
		return calendar, nil
	}
	if calendar, err := openNamed(name, code, false); calendar != nil || err != nil {
		return calendar, err
	}
	if country.Lookup(name) == code { // the country, given twice
		return p.region(""), nil
	}
	regions := p.directory()
	if len(regions.places) == 0 {
		return nil, fault.Invalid("no regional holidays are known for %s", p.name).Next("leave region out")
	}
	return nil, regions.suggest(name, fault.Invalid("%s is not a known region of %s", fault.Quote(name), p.name).
		Next("leave it out for the nationwide holidays, or use one of %s", regions.choices()))
}

// Countries lists every country, by code.
func Countries() []Place {
	var places []Place
	for _, code := range country.Codes() {
		places = append(places, Place{code, country.Name(code)})
	}
	return places
}

// Markets lists every market, by code.
func Markets() []Place { return slices.Clone(markets().places) }

func openMarket(name string) (*Calendar, error) {
	at, found := markets().find(name)
	if !found {
		return nil, markets().suggest(name, fault.Invalid("%s is not a known market", fault.Quote(name)).
			Next("use a code such as NYSE or ECB; time_holidays lists them in mode places"))
	}
	market := markets().places[at]
	p, err := load(market.Code, market.Name)
	if err != nil {
		return nil, err
	}
	return p.region(""), nil
}

// directory finds the regions of p by code or name.
func (p *place) directory() *directory {
	p.directoryOnce.Do(func() {
		for i := 1; i < len(p.regions); i++ {
			p.regionsByName.add(p.regions[i].code, p.regions[i].names)
		}
	})
	return &p.regionsByName
}

// region returns the calendar of a region of p, or nil if it has none of that
// code or name. An empty name is the nationwide calendar.
func (p *place) region(name string) *Calendar {
	if name == "" {
		return &Calendar{region: &p.regions[0]}
	}
	if at, found := p.directory().find(name); found {
		return &Calendar{region: &p.regions[at+1]}
	}
	return nil
}
