package weather

import (
	"cmp"
	"context"
	"math"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/native/internal/weather/cache"
	"github.com/opencode-utilities/opencode-utilities/native/internal/weather/meteo"
	"github.com/opencode-utilities/opencode-utilities/native/internal/weather/place"
	"github.com/opencode-utilities/opencode-utilities/wasm/country"
	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/options"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

const attribution = "Weather data by Open-Meteo.com (CC BY 4.0)"

// A weatherCall is one call of a weather tool, with the account that it uses.
type weatherCall struct {
	*service
	*tool.Call
	action  string
	account meteo.Account
	// weight is what the call's own requests have cost so far.
	weight float64
}

// define completes a weather tool's spec and gives each of its calls a weatherCall.
func define[In, Out any](s *service, spec tool.Spec, run func(context.Context, *weatherCall, In) (Out, error)) *tool.Tool {
	spec.Module, spec.Effect, spec.Scriptable, spec.Asks = tool.Weather, tool.Network, true, []string{spec.Action()}
	return tool.Define(spec, func(ctx context.Context, call *tool.Call, input In) (output Out, err error) {
		account, err := accountFor(call.Options.Weather)
		if err != nil {
			return output, err
		}
		return run(ctx, &weatherCall{service: s, Call: call, action: spec.Action(), account: account}, input)
	})
}

func accountFor(settings options.Weather) (meteo.Account, error) {
	if settings.BaseURL == "" {
		return meteo.Customer(strings.TrimSpace(os.Getenv(KeyVariable))), nil
	}
	base, err := url.Parse(settings.BaseURL)
	if err != nil || base.Host == "" {
		return meteo.Account{}, fault.At("weather.baseUrl", fault.New(options.Invalid, "is not a URL").Next("correct that option"))
	}
	return meteo.SelfHosted(base), nil
}

// requireAccess parses a location and asks permission to contact api and, if
// the location has to be searched for, the geocoder. Errors name the input key.
func (c *weatherCall) requireAccess(key, location, countryName string, api meteo.API) (query place.Query, err error) {
	countryCode := ""
	if countryName != "" {
		countryCode, err = country.Code(countryName)
		if err != nil {
			return query, fault.At("country", err)
		}
	}
	location = cmp.Or(location, c.Options.Weather.Location)
	if location == "" {
		return query, fault.At(key, fault.Invalid("is required").
			Next("ask the user where, or have them set the option weather.location"))
	}
	query, err = place.Parse(location, countryCode)
	if err != nil {
		return query, fault.At(key, err)
	}

	hosts := []string{c.account.Host(api)}
	if query.NeedsSearch() {
		hosts = slices.Compact([]string{c.account.Host(meteo.Geocoding), hosts[0]})
	}
	return query, c.Require(tool.Permission{
		Action: c.action, Resources: hosts, Save: hosts, Metadata: map[string]any{"location": location},
	})
}

// findPlace looks a place up. The result has at least one match.
func (c *weatherCall) findPlace(ctx context.Context, query place.Query) (cache.Answer[place.Result], error) {
	fetch := func(ctx context.Context) (place.Result, error) {
		return query.Find(func(search meteo.PlaceQuery) ([]meteo.Place, error) {
			return c.client.Places(ctx, c.account, search, c.Now)
		})
	}
	if !query.NeedsSearch() {
		point, err := fetch(ctx)
		return cache.Answer[place.Result]{Entry: cache.Entry[place.Result]{Value: point, FetchedAt: c.Now}, State: cache.Miss}, err
	}
	answer, err := c.places.Get(ctx, cache.Lookup[place.Result]{
		Key: meteo.Request{Account: c.account, API: meteo.Geocoding}.String() + " " + query.Key(),
		Now: c.Now, FreshFor: 30 * day, KeepDays: 90, Fetch: fetch, IsOutage: meteo.Unavailable,
		// "No match" looks just like a reply that a gateway has emptied, so it is not trusted for long.
		Usable: func(entry cache.Entry[place.Result]) bool {
			return len(entry.Value.Matches) > 0 || c.Now.Sub(entry.FetchedAt) < forecastTTL
		},
	})
	if err != nil {
		return answer, err
	}
	if answer.Fetched {
		c.weight += float64(answer.Value.Searches)
	}
	return answer, query.Check(answer.Value)
}

// provenance is the last part of every result: when its data was fetched, and at what cost.
type provenance struct {
	Note        string      `json:"note,omitempty"`
	FetchedAt   string      `json:"fetched_at"`
	Cache       cache.State `json:"cache" enum:"hit,miss,stale"`
	AgeSeconds  int64       `json:"age_seconds,omitempty" doc:"when stale"`
	StaleReason string      `json:"stale_reason,omitempty"`
	Weight      float64     `json:"weight,omitempty" doc:"Open-Meteo calls that this one spent"`
	Attribution string      `json:"attribution"`
	tool.Assumptions
}

func provenanceOf[T any](c *weatherCall, answer cache.Answer[T]) provenance {
	p := provenance{
		FetchedAt:   datetime.FormatUTC(answer.FetchedAt.Truncate(time.Second)),
		Cache:       answer.State,
		Weight:      math.Round(c.weight*100) / 100,
		Attribution: attribution,
	}
	if answer.State == cache.Stale {
		p.AgeSeconds = int64(c.Now.Sub(answer.FetchedAt).Abs() / time.Second)
		p.StaleReason = fault.From(answer.Outage).Problem
	}
	return p
}
