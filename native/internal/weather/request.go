package weather

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/url"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/native/internal/weather/cache"
	"github.com/opencode-utilities/opencode-utilities/native/internal/weather/meteo"
	"github.com/opencode-utilities/opencode-utilities/native/internal/weather/place"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

const (
	day         = 24 * time.Hour
	forecastTTL = 30 * time.Minute
)

// locationInput holds the keys that every tool takes to name a place.
type locationInput struct {
	Location string `json:"location,omitempty" max:"200" also:"number" doc:"place, postal code or lat,lon"`
	Country  string `json:"country,omitempty" max:"100"`
	Units    string `json:"units,omitempty" enum:"metric,imperial"`
}

// header is the first part of the result of every tool that reports on a place.
type header struct {
	Location     location   `json:"location"`
	Alternatives []location `json:"alternatives,omitempty" doc:"other likely places of that name"`
	Timezone     string     `json:"timezone"`
	Units        units      `json:"units"`
}

// A request says which readings to fetch, for any place. It is always in metric
// units, so that one reply serves both systems.
type request struct {
	api      meteo.API
	query    url.Values
	days     int // how many it spans, which sets its weight
	freshFor time.Duration
	keepDays int
}

func (req request) forPlace(account meteo.Account, at meteo.Place) meteo.Request {
	query := maps.Clone(req.query)
	query.Set("latitude", place.FormatDegrees(at.Latitude))
	query.Set("longitude", place.FormatDegrees(at.Longitude))
	query.Set("timezone", "auto")
	return meteo.Request{Account: account, API: req.api, Query: query}
}

func (req request) weight() float64 {
	variables := 0
	for _, section := range []string{"current", "hourly", "daily"} {
		if req.query.Has(section) {
			variables += strings.Count(req.query.Get(section), ",") + 1
		}
	}
	return meteo.Weight(variables, req.days)
}

// A placeRows holds the rows that a call asked for, with their place and provenance.
type placeRows struct {
	header
	window
	provenance
}

// A rowRange says which rows of a report a call wants: how many, and where they start.
type rowRange struct {
	wanted int
	locate func(r *meteo.Report, now time.Time) (table *meteo.Table, first int)
}

// fetchRows asks permission, finds the place, and returns the wanted rows of its report.
func (c *weatherCall) fetchRows(ctx context.Context, input locationInput, req request, rows rowRange) (placeRows, error) {
	places, err := c.locate(ctx, input, req.api)
	if err != nil {
		return placeRows{}, err
	}
	return c.rowsAt(ctx, places, input.Units, req, rows)
}

// locate asks permission to call api, and finds the place.
func (c *weatherCall) locate(ctx context.Context, input locationInput, api meteo.API) (place.Result, error) {
	query, err := c.requireAccess("location", input.Location, input.Country, api)
	if err != nil {
		return place.Result{}, err
	}
	answer, err := c.findPlace(ctx, query)
	return answer.Value, err
}

// rowsAt returns the wanted rows of the first place's report. If the report
// ends first there are fewer, and a note says so.
func (c *weatherCall) rowsAt(ctx context.Context, places place.Result, unitSystem string, req request, rows rowRange) (placeRows, error) {
	chosen := places.Matches[0]
	placed := req.forPlace(c.account, chosen)
	answer, err := c.reports.Get(ctx, cache.Lookup[*meteo.Report]{
		Key: placed.String(), Now: c.Now, FreshFor: req.freshFor, KeepDays: req.keepDays, IsOutage: meteo.Unavailable,
		Fetch: func(ctx context.Context) (*meteo.Report, error) { return c.client.Report(ctx, placed, c.Now) },
		// The service moves its rows on at each full hour of UTC. So a cached report
		// with too few rows is fetched again only once that hour has changed.
		Usable: func(entry cache.Entry[*meteo.Report]) bool {
			return rows.windowOf(entry, c.Now).count == rows.wanted || entry.FetchedAt.Truncate(time.Hour).Equal(c.Now.Truncate(time.Hour))
		},
	})
	if err != nil {
		return placeRows{}, err
	}
	if answer.Fetched {
		c.weight += req.weight()
	}

	found := rows.windowOf(answer.Entry, c.Now)
	if found.count == 0 {
		return placeRows{}, cmp.Or[error](answer.Outage,
			fault.New(meteo.BackendFailed, "Open-Meteo's reply has no rows for the time that was asked for").
				Next("check this computer's clock, and try again in a few minutes"))
	}
	found.units = unitsOf(cmp.Or(unitSystem, c.Options.Weather.Units))
	chosen.Timezone = cmp.Or(chosen.Timezone, found.zone.String())
	result := placeRows{
		header:     header{locationOf(chosen), locationsOf(places.Alternatives), found.zone.String(), found.units},
		window:     found,
		provenance: provenanceOf(c, answer),
	}
	if found.count < rows.wanted {
		result.Note = fmt.Sprintf("Open-Meteo's data ends after %d of the %d rows that were asked for", found.count, rows.wanted)
	}
	return result, nil
}

func (s rowRange) windowOf(entry cache.Entry[*meteo.Report], now time.Time) window {
	table, first := s.locate(entry.Value, serviceTime(entry, now))
	return window{
		report: entry.Value, table: table, zone: entry.Value.Zone(),
		first: first, count: min(s.wanted, len(table.Times)-first),
	}
}

// serviceTime returns now, or the service's own time if this computer's clock is
// days wrong. That shows as a forecast whose days miss the time it was fetched.
func serviceTime(entry cache.Entry[*meteo.Report], now time.Time) time.Time {
	observed, days := entry.Value.Current.Times, entry.Value.Daily.Times
	if len(observed) == 0 || len(days) == 0 ||
		entry.FetchedAt.After(time.Unix(days[0], 0).Add(-day)) && entry.FetchedAt.Before(time.Unix(days[len(days)-1], 0).Add(day)) {
		return now
	}
	return time.Unix(observed[0], 0).Add(now.Sub(entry.FetchedAt))
}
