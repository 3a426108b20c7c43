package weather

import (
	"math"
	"sync"
	"testing"
	"time"

	"github.com/opencode-utilities/opencode-utilities/native/internal/weather/meteo"
	"github.com/opencode-utilities/opencode-utilities/native/internal/weather/place"
	"github.com/opencode-utilities/opencode-utilities/tests/openmeteo"
)

var forecastTools = []string{"current", "daily", "hourly", "demand_signal", "summary"}

func TestFiveToolsCostOneSearchAndOneForecast(t *testing.T) {
	w := newWorld(t, winterNoon)
	w.call("current", in("Portland, OR")).want("cache", "miss", "weight", 4.7, "fetched_at", winterNoon)
	w.wait(29 * time.Minute)
	for _, name := range forecastTools {
		w.restart()
		w.call(name, in("portland,or", `"units":"imperial"`)).want("cache", "hit", "weight", "absent", "fetched_at", winterNoon)
	}
	w.wantRequests(openmeteo.Search, 1)
	w.wantRequests(openmeteo.Forecast, 1)
}

func TestCallsInFlightShareRequests(t *testing.T) {
	w := newWorld(t, winterNoon)
	w.set(openmeteo.Switches{DelayMS: 30})
	var calls sync.WaitGroup
	for _, name := range append(forecastTools, forecastTools...) {
		calls.Go(func() { w.call(name, paris).want("location.name", "Paris") })
	}
	calls.Wait()
	w.wantRequests("", 2)
}

func TestTheReportedWeightIsTheServices(t *testing.T) {
	w := newWorld(t, winterNoon)
	for _, c := range [][2]string{
		{"geocode", `{"query":"Paris"}`}, {"current", paris}, {"air_quality", paris},
		{"daily", in("Paris", `"days":16`)}, {"hourly", in("Paris", `"hours":384`)},
		{"history", in("Paris", `"from":"2026-01-01","to":"2026-12-31"`)},
	} {
		w.server.ClearLog()
		w.call(c[0], c[1]).want("weight", math.Round(w.server.Requests()[0].Weight*100)/100)
	}
}

func TestLifetimes(t *testing.T) {
	w := newWorld(t, winterNoon)
	w.call("current", paris)
	w.wait(30 * time.Minute)
	w.call("current", paris).want("cache", "miss", "weight", 3.7)
	w.wait(29 * day)
	w.call("geocode", `{"query":"Paris"}`).want("cache", "hit")
	w.wait(day)
	w.call("geocode", `{"query":"Paris"}`).want("cache", "miss")
}

func TestNoMatchIsSoonForgotten(t *testing.T) {
	w := newWorld(t, winterNoon)
	w.spoil(openmeteo.Fault{Kind: openmeteo.Canned, Body: `{}`, Times: 1})
	w.refuses("current", paris, place.NotFound)
	w.refuses("current", paris, place.NotFound)
	w.spoil()
	w.wait(30 * time.Minute)
	w.call("current", paris).want("location.name", "Paris")
}

func TestHistoryIsKeptOnlyOnceItHasSettled(t *testing.T) {
	w := newWorld(t, winterNoon)
	recent := in("Paris", `"from":"2027-01-01","to":"2027-01-05"`)
	w.call("history", recent)
	w.wait(10 * day)
	w.call("history", recent).want("cache", "miss")
	w.wait(10 * day)
	w.call("history", recent).want("cache", "hit")
}

func TestAnOutageIsAnsweredFromTheExpiredCache(t *testing.T) {
	w := newWorld(t, winterNoon)
	w.call("current", paris)
	for _, kind := range []openmeteo.Kind{openmeteo.Overloaded, openmeteo.Drop, openmeteo.DailyLimit} {
		w.setClock("2027-01-08T12:00:00Z")
		w.spoil(openmeteo.Fault{Kind: kind})
		got := w.call("daily", paris).want("cache", "stale", "age_seconds", 48*3600, "fetched_at", winterNoon,
			"daily.time.0", "2027-01-08", "daily.time.6", "2027-01-14")
		if got.at("stale_reason") == "absent" {
			t.Error("no reason was given")
		}
		w.call("hourly", paris).want("cache", "stale", "hourly.time.0", "2027-01-08T13:00:00+01:00")
	}
	w.wait(6 * day)
	w.refuses("current", paris, meteo.RateLimited)
	w.spoil()
	w.call("current", paris).want("cache", "miss", "age_seconds", "absent")
}
