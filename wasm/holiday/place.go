package holiday

import (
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
func Version() string { return mustLoadIndex().version }

// Open returns the calendar of a country, of a region in it, or of a market,
// or nil if all three are empty. Each may be a code or a name. The region DE-BY
// or Scotland needs no country. An error blames country, region or market.
func Open(countryName, region, market string) (*Calendar, error) {
	switch {
	case market == "" && countryName == "" && region == "":
		return nil, nil
	case market == "":
		return openCountry(countryName, region)
	case countryName != "" || region != "":
		return nil, fault.At("market", fault.Invalid("cannot be given with a country or a region").Next("give one or the other"))
	default:
		calendar, err := openMarket(market)
		return calendar, fault.At("market", err)
	}
}

func openCountry(name, region string) (*Calendar, error) {
	const maxRegionLength = 200
	if len(region) > maxRegionLength {
		return nil, fault.At("region", fault.Invalid("is too long to name a region").Next("give its code or name"))
	}
	code, err := country.Code(name)
	if fault.Is(err, fault.Internal) {
		return nil, err
	}
	// Without its hyphen AR-E would be the Emirates, but St-Lucia is no region of São Tomé.
	if (err != nil || len(name) <= len("AU-NSW")) && (name == "" || region == "") {
		if implied := impliedCountry(name + region); implied != "" {
			code, region, err = implied, name+region, nil
		} else if name == "" {
			err = fault.Invalid("is required with a region").Next("add it and call again")
		}
	}
	if err != nil {
		return nil, fault.At("country", err)
	}
	p, err := load(code, country.Name(code))
	if err != nil {
		return nil, err
	}
	calendar, err := p.region(region)
	return calendar, fault.At("region", err)
}

// impliedCountry returns the code of the one country that a region can be in, or "".
func impliedCountry(region string) string {
	if country.IsBritishNation(region) {
		return "GB"
	}
	if code, _, found := strings.Cut(region, "-"); found && country.Name(strings.ToUpper(code)) != "" {
		return strings.ToUpper(code)
	}
	return ""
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
func Markets() []Place { return slices.Clone(mustLoadIndex().markets.places) }

func openMarket(name string) (*Calendar, error) {
	places, err := loadIndex()
	if err != nil {
		return nil, err
	}
	at, found := places.markets.find(name)
	if !found {
		return nil, places.markets.suggest(name, fault.Invalid("%s is not a known market", fault.Quote(name)).
			Next("use a code such as NYSE or ECB; time_holidays lists them in mode places"))
	}
	market := places.markets.places[at]
	p, err := load(market.Code, market.Name)
	if err != nil {
		return nil, err
	}
	return &Calendar{region: &p.regions[0]}, nil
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

func (p *place) region(name string) (*Calendar, error) {
	if name == "" {
		return &Calendar{region: &p.regions[0]}, nil
	}
	if prefix, rest, found := strings.Cut(name, "-"); found {
		if code, _ := country.Code(prefix); code == p.code {
			name = rest
		}
	}
	regions := p.directory()
	for _, spelling := range []string{name, withoutRegionType(name)} {
		if at, found := regions.find(spelling); found {
			return &Calendar{region: &p.regions[at+1]}, nil
		}
	}
	if len(regions.places) == 0 {
		return nil, fault.Invalid("no regional holidays are known for %s", p.name).Next("leave region out")
	}
	return nil, regions.suggest(name, fault.Invalid("%s is not a known region of %s", fault.Quote(name), p.name).
		Next("leave it out for the nationwide holidays, or use one of %s", regions.choices()))
}
