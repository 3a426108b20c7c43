// Package meteo is a client for Open-Meteo. It retries what is worth retrying,
// turns refusals into coded errors, keeps the key out of them, and undoes the
// service's habit of labelling every row with one UTC offset.
package meteo

import (
	"net/url"
	"strings"
)

// An API is one of Open-Meteo's services.
type API struct{ subdomain, path string }

// The services.
var (
	Geocoding  = API{"geocoding-api", "/v1/search"}
	Forecast   = API{"api", "/v1/forecast"}
	Archive    = API{"archive-api", "/v1/archive"}
	AirQuality = API{"air-quality-api", "/v1/air-quality"}
)

// An Account says where requests go and whose they are. The zero value is the free tier.
type Account struct {
	selfHosted *url.URL
	key        string
}

// Customer returns the account of an API key, or the free tier for none.
func Customer(key string) Account { return Account{key: key} }

// SelfHosted returns the account for a server that answers every /v1/… path
// under base. It has no key.
func SelfHosted(base *url.URL) Account { return Account{selfHosted: base} }

func (a Account) endpoint(api API) url.URL {
	if a.selfHosted != nil {
		endpoint := *a.selfHosted
		// People paste the address of the forecast as readily as the root's.
		root := strings.TrimSuffix(strings.TrimRight(endpoint.Path, "/"), Forecast.path)
		endpoint.Path = strings.TrimSuffix(root, "/v1") + api.path
		return endpoint
	}
	host := api.subdomain + ".open-meteo.com"
	if a.key != "" {
		host = "customer-" + host
	}
	return url.URL{Scheme: "https", Host: host, Path: api.path}
}

// Host names the host that serves api.
func (a Account) Host(api API) string { return a.endpoint(api).Host }

// A Request is one GET request to one service.
type Request struct {
	Account Account
	API     API
	Query   url.Values
}

// String is the request's URL without its key, which makes it fit to cache under.
func (r Request) String() string {
	target := r.Account.endpoint(r.API)
	target.RawQuery = r.Query.Encode()
	return target.String()
}

// urlWithKey puts the key in the query, the one place that all four services document.
func (r Request) urlWithKey() string {
	if r.Account.key == "" {
		return r.String()
	}
	return r.String() + "&apikey=" + url.QueryEscape(r.Account.key)
}

// redact removes the key from text that the service or the network wrote.
func (a Account) redact(text string) string {
	if a.key == "" {
		return text
	}
	return strings.NewReplacer(a.key, "[key]", url.QueryEscape(a.key), "[key]").Replace(text)
}

// Weight is how many calls a request counts as against Open-Meteo's limits.
func Weight(variables, days int) float64 {
	return max(1, float64(variables)/10*max(1, float64(days)/14))
}
