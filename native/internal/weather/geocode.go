package weather

import (
	"cmp"
	"context"

	"github.com/opencode-utilities/opencode-utilities/native/internal/weather/meteo"
	"github.com/opencode-utilities/opencode-utilities/wasm/country"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

var geocodeSpec = tool.Spec{
	Name: "weather_geocode",
	Description: "Find places by name or postal code: coordinates, time zone, population.\n" +
		"The other weather tools find their own place, so this is needed only to choose among namesakes.",
}

type geocodeInput struct {
	Query   string `json:"query" max:"200" also:"number"`
	Country string `json:"country,omitempty" max:"100"`
	Count   int    `json:"count,omitempty" min:"1" max:"10" default:"5"`
}

type geocodeOutput struct {
	Locations []location `json:"locations"`
	provenance
}

// A location is a place in a result. One given by coordinates is named after them.
type location struct {
	ID          *int    `json:"id"`
	Name        string  `json:"name"`
	Admin1      *string `json:"admin1"`
	Country     *string `json:"country"`
	CountryCode *string `json:"country_code"`
	Latitude    float64 `json:"latitude"`
	Longitude   float64 `json:"longitude"`
	Timezone    *string `json:"timezone"`
	Population  *int    `json:"population"`
}

func geocode(ctx context.Context, c *weatherCall, input geocodeInput) (geocodeOutput, error) {
	query, err := c.requireAccess("query", input.Query, input.Country, meteo.Geocoding)
	if err != nil {
		return geocodeOutput{}, err
	}
	answer, err := c.findPlace(ctx, query)
	if err != nil {
		return geocodeOutput{}, err
	}
	matches := answer.Value.Matches
	return geocodeOutput{locationsOf(matches[:min(len(matches), input.Count)]), provenanceOf(c, answer)}, nil
}

func locationOf(p meteo.Place) location {
	return location{
		ID: orNull(p.ID), Name: p.Name, Admin1: orNull(p.Admin1),
		Country: orNull(cmp.Or(p.Country, country.Name(p.CountryCode))), CountryCode: orNull(p.CountryCode),
		Latitude: p.Latitude, Longitude: p.Longitude, Timezone: orNull(p.Timezone), Population: orNull(p.Population),
	}
}

func locationsOf(places []meteo.Place) []location {
	locations := make([]location, len(places))
	for i, p := range places {
		locations[i] = locationOf(p)
	}
	return locations
}

// orNull turns a zero value into nil, since the geocoder leaves out what it does not know.
func orNull[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}
