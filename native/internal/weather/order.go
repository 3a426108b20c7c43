package weather

import (
	"cmp"
	"context"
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
	day          = 24 * time.Hour
	forecastLife = 30 * time.Minute
)

// where opens the input of every tool that reports on a place.
type where struct {
	Location string `json:"location,omitempty" max:"200" also:"number" doc:"place, postal code or lat,lon"`
	Country  string `json:"country,omitempty" max:"100"`
	Units    string `json:"units,omitempty" enum:"metric,imperial"`
}

// heading opens the result of every tool that reports on a place.
type heading struct {
	Location     location   `json:"location"`
	Alternatives []location `json:"alternatives,omitempty" doc:"other likely places of that name"`
	Timezone     string     `json:"timezone"`
	Units        units      `json:"units"`
}

// An order is a request for readings, less its place. It is always in metric
// units, so that one reply serves both systems.
type order struct {
	api      meteo.API
	query    url.Values
	days     int // that it spans, which sets its weight
	freshFor time.Duration
	keepDays int
}

func (o order) request(account meteo.Account, at meteo.Place) meteo.Request {
	query := maps.Clone(o.query)
	query.Set("latitude", place.FormatDegrees(at.Latitude))
	query.Set("longitude", place.FormatDegrees(at.Longitude))
	query.Set("timezone", "auto")
	return meteo.Request{Account: account, API: o.api, Query: query}
}

func (o order) weight() float64 {
	variables := 0
	for _, section := range []string{"current", "hourly", "daily"} {
		if o.query.Has(section) {
			variables += strings.Count(o.query.Get(section), ",") + 1
		}
	}
	return meteo.Weight(variables, o.days)
}

// A finding is the rows that a call asked for, with what goes around them.
type finding struct {
	heading
	excerpt
	provenance
}

// A selection finds a call's rows in a report. It returns fewer than wanted if the report ends first.
type selection struct {
	wanted int
	locate func(r *meteo.Report, now time.Time) (table *meteo.Table, first int)
}

// look runs an inquiry from its permission to its rows.
func (q *inquiry) look(ctx context.Context, input where, o order, rows selection) (finding, error) {
	query, err := q.permit("location", input.Location, input.Country, o.api)
	if err != nil {
		return finding{}, err
	}
	places, err := q.find(ctx, query)
	if err != nil {
		return finding{}, err
	}
	chosen := places.Value.Matches[0]
	request := o.request(q.account, chosen)
	answer, err := q.reports.Get(ctx, cache.Lookup[*meteo.Report]{
		Key: request.String(), Now: q.Now, FreshFor: o.freshFor, KeepDays: o.keepDays, IsOutage: meteo.Unavailable,
		Fetch: func(ctx context.Context) (*meteo.Report, error) { return q.client.Report(ctx, request, q.Now) },
		// A report that has run short is worth fetching again only once the service's
		// hour has turned, which in every zone it does with UTC's.
		Suffices: func(entry cache.Entry[*meteo.Report]) bool {
			return rows.cut(entry, q.Now).count == rows.wanted || entry.FetchedAt.Truncate(time.Hour).Equal(q.Now.Truncate(time.Hour))
		},
	})
	if err != nil {
		return finding{}, err
	}
	if answer.Fetched {
		q.weight += o.weight()
	}

	cut := rows.cut(answer.Entry, q.Now)
	if cut.count == 0 {
		return finding{}, cmp.Or[error](answer.Outage,
			fault.New(meteo.BackendFailed, "Open-Meteo's reply has no rows for the time that was asked for").
				Next("check this computer's clock, and try again in a few minutes"))
	}
	cut.units = unitsOf(cmp.Or(input.Units, q.Options.Weather.Units))
	chosen.Timezone = cmp.Or(chosen.Timezone, cut.zone.String())
	return finding{
		heading:    heading{locationOf(chosen), locationsOf(places.Value.Alternatives), cut.zone.String(), cut.units},
		excerpt:    cut,
		provenance: provenanceOf(q, answer),
	}, nil
}

func (s selection) cut(entry cache.Entry[*meteo.Report], now time.Time) excerpt {
	table, first := s.locate(entry.Value, serviceTime(entry, now))
	return excerpt{
		report: entry.Value, table: table, zone: entry.Value.Zone(),
		first: first, count: min(s.wanted, len(table.Times)-first),
	}
}

// serviceTime is now, unless this computer's clock is so wrong that the forecast
// did not span the moment of its own fetching. Then the service's clock is used.
func serviceTime(entry cache.Entry[*meteo.Report], now time.Time) time.Time {
	observed, days := entry.Value.Current.Times, entry.Value.Daily.Times
	if len(observed) == 0 || len(days) == 0 ||
		entry.FetchedAt.After(time.Unix(days[0], 0).Add(-day)) && entry.FetchedAt.Before(time.Unix(days[len(days)-1], 0).Add(day)) {
		return now
	}
	return time.Unix(observed[0], 0).Add(now.Sub(entry.FetchedAt))
}
