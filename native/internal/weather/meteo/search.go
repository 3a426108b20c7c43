package meteo

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"strconv"
	"time"
)

// MaxPlaces is the largest number of places that one search returns.
const MaxPlaces = 100

// A Place is a search result. The service leaves out whatever is empty or zero.
type Place struct {
	ID          int     `json:"id"`
	Name        string  `json:"name"`
	Admin1      string  `json:"admin1,omitempty"`
	Admin2      string  `json:"admin2,omitempty"`
	Admin3      string  `json:"admin3,omitempty"`
	Admin4      string  `json:"admin4,omitempty"`
	Country     string  `json:"country,omitempty"`
	CountryCode string  `json:"country_code,omitempty"`
	Latitude    float64 `json:"latitude"`
	Longitude   float64 `json:"longitude"`
	Timezone    string  `json:"timezone,omitempty"`
	Population  int     `json:"population,omitempty"`
}

// A PlaceQuery is a search by name or postal code. Only Name is required.
type PlaceQuery struct {
	Name, CountryCode string
	// Language is that of Name and of the results. The default is English.
	Language string
}

// Places searches. It asks for all it can, since older servers filter after cutting the list.
func (c *Client) Places(ctx context.Context, account Account, search PlaceQuery, now time.Time) ([]Place, error) {
	query := url.Values{"name": {search.Name}, "count": {strconv.Itoa(MaxPlaces)}, "language": {cmp.Or(search.Language, "en")}}
	if search.CountryCode != "" {
		query.Set("countryCode", search.CountryCode)
	}
	return fetch(ctx, c, Request{account, Geocoding, query}, now, parsePlaces)
}

func parsePlaces(body []byte) ([]Place, error) {
	var reply struct {
		Results []Place // absent when nothing matches
		Error   bool
	}
	if err := json.Unmarshal(body, &reply); err != nil {
		return nil, err
	}
	if reply.Error {
		return nil, errors.New("an error in a 200")
	}
	return reply.Results, nil
}
