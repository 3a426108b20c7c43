package weather

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/opencode-utilities/opencode-utilities/native/internal/weather/meteo"
	"github.com/opencode-utilities/opencode-utilities/tests/openmeteo"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

const onePoint = `{` + point + `}`

func TestPassingFaultsAreRetried(t *testing.T) {
	for _, kind := range []openmeteo.Kind{
		openmeteo.Overloaded, openmeteo.BadGateway, openmeteo.Drop, openmeteo.StreamError, openmeteo.Truncated, openmeteo.TooManyInFlight,
	} {
		w := newWorld(t, winterNoon)
		w.spoil(openmeteo.Fault{Kind: kind, Path: openmeteo.Search, Times: 2}, openmeteo.Fault{Kind: kind, Path: openmeteo.Forecast, Times: 2})
		w.call("current", paris).want("cache", "miss", "location.name", "Paris")
		w.wantRequests("", 6)
	}
}

func TestLastingFaults(t *testing.T) {
	for _, c := range []struct {
		fault  openmeteo.Fault
		code   fault.Code
		phrase string
		tries  int
	}{
		{openmeteo.Fault{Kind: openmeteo.Overloaded}, meteo.BackendFailed, "overloaded", 4},
		{openmeteo.Fault{Kind: openmeteo.BadGateway}, meteo.BackendFailed, "502", 4},
		{openmeteo.Fault{Kind: openmeteo.Drop}, meteo.BackendFailed, "api.open-meteo.com could not be reached", 4},
		{openmeteo.Fault{Kind: openmeteo.Canned, Body: `{}`}, meteo.BackendFailed, "not Open-Meteo's data", 4},
		{openmeteo.Fault{Kind: openmeteo.Huge}, meteo.BackendFailed, "over 4 MiB", 1},
		{openmeteo.Fault{Kind: openmeteo.Canned, Status: 403, Body: "Blocked by policy"}, meteo.BackendFailed, "403", 1},
		{openmeteo.Fault{Kind: openmeteo.Canned, Status: 400, Body: `{"reason":"Invalid timezone"}`}, meteo.BackendFailed, "Invalid timezone", 1},
		{openmeteo.Fault{Kind: openmeteo.MinutelyLimit}, meteo.RateLimited, "until 2027-01-06T12:21:00Z", 1},
		{openmeteo.Fault{Kind: openmeteo.HourlyLimit}, meteo.RateLimited, "until 2027-01-06T13:00:00Z", 1},
		{openmeteo.Fault{Kind: openmeteo.DailyLimit}, meteo.RateLimited, "until 2027-01-07T00:00:00Z", 1},
	} {
		w := newWorld(t, "2027-01-06T12:20:30Z")
		w.spoil(c.fault)
		w.refuses("current", onePoint, c.code, c.phrase)
		w.wantRequests("", c.tries)
		if files := w.cacheFiles(); files != nil {
			t.Errorf("%s was cached: %v", c.fault.Kind, files)
		}
	}
}

func TestEveryWaitEnds(t *testing.T) {
	w := newWorld(t, winterNoon)
	w.timeouts.Total = 300 * time.Millisecond
	w.restart()
	w.spoil(openmeteo.Fault{Kind: openmeteo.Hang})
	w.refuses("current", onePoint, meteo.BackendFailed, "did not answer in time")
	w.spoil(openmeteo.Fault{Kind: openmeteo.TooManyInFlight})
	if _, err := w.try(t.Context(), "current", onePoint); !meteo.Unavailable(err) {
		t.Errorf("got %v", err)
	}
}

func TestABareNaNStillGivesTheForecast(t *testing.T) {
	w := newWorld(t, winterNoon)
	w.spoil(openmeteo.Fault{Kind: openmeteo.NaN, Path: openmeteo.Forecast})
	w.call("daily", paris).want("location.latitude", 48.85, "daily.time.6", "2027-01-12")
	w.wantRequests(openmeteo.Forecast, 1)
}

var tenCities = []string{"Paris", "London", "Berlin", "Madrid", "Rome", "Oslo", "Tokyo", "Sydney", "Cairo", "Chicago"}

func TestTenCitiesAtOnceAreNeverRefused(t *testing.T) {
	w := newWorld(t, winterNoon)
	w.set(openmeteo.Switches{DelayMS: 10})
	var calls sync.WaitGroup
	for _, city := range tenCities {
		calls.Go(func() { w.call("current", in(city)).want("location.name", city) })
	}
	calls.Wait()
	w.wantRequests("", 20)
}

func TestTenProcessesShareOneAddress(t *testing.T) {
	w := newWorld(t, winterNoon)
	w.set(openmeteo.Switches{DelayMS: 30})
	var calls sync.WaitGroup
	for _, city := range tenCities {
		process := *w
		process.restart()
		calls.Go(func() { process.call("current", in(city)).want("location.name", city) })
	}
	calls.Wait()
}

func TestCancellingStopsTheRequest(t *testing.T) {
	w := newWorld(t, winterNoon)
	w.spoil(openmeteo.Fault{Kind: openmeteo.Hang, Times: 1})
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		w.until("the request arrives", func() bool { return len(w.server.Requests()) == 1 })
		cancel()
	}()
	if _, err := w.try(ctx, "current", onePoint); !fault.Is(err, fault.Cancelled) {
		t.Errorf("got %v", err)
	}
	w.until("the request stops", func() bool { return w.server.Requests()[0].Cancelled })
	w.call("current", onePoint).want("cache", "miss")
}

func TestTheKeyChoosesTheHosts(t *testing.T) {
	w := newWorld(t, winterNoon)
	for _, key := range []string{"", openmeteo.ProfessionalKey} {
		t.Setenv(KeyVariable, key+"\n")
		w.server.ClearLog()
		w.call("current", paris)
		w.call("air_quality", paris)
		w.call("history", in("Paris", `"from":"2026-01-01","to":"2026-01-02"`))
		w.wantRequests("", 4)
		for _, request := range w.server.Requests() {
			if request.Key != key || strings.HasPrefix(request.Host, "customer-") != (key != "") || request.Status != http.StatusOK {
				t.Errorf("with key %q: %+v", key, request)
			}
		}
	}
}

func TestRefusedKeys(t *testing.T) {
	w := newWorld(t, winterNoon)
	t.Setenv(KeyVariable, openmeteo.StandardKey)
	w.refuses("history", in("Paris", `"from":"2026-01-01","to":"2026-01-02"`), meteo.PlanTooLow)
	w.call("current", paris)

	w.wait(time.Hour) // an expired entry must not hide a bad key
	t.Setenv(KeyVariable, "revoked")
	w.server.ClearLog()
	w.refuses("current", paris, meteo.KeyRejected, "Sign in required")
	w.wantRequests("", 1)
}

func TestTheKeyNeverLeaks(t *testing.T) {
	w := newWorld(t, winterNoon)
	const key = openmeteo.StandardKey
	t.Setenv(KeyVariable, key)
	for _, spoiler := range []openmeteo.Fault{
		{Kind: openmeteo.Drop}, {Kind: openmeteo.Redirect}, {Kind: openmeteo.Huge},
		{Kind: openmeteo.Canned, Status: 500, Body: fmt.Sprintf(`{"reason":"failed on ?apikey=%s"}`, key)},
	} {
		w.spoil(spoiler)
		if message := w.refuses("current", paris, meteo.BackendFailed); strings.Contains(message, key) {
			t.Errorf("the key is in %q", message)
		}
	}
	if slices.ContainsFunc(w.server.Requests(), func(r openmeteo.Request) bool { return r.Host == openmeteo.Elsewhere }) {
		t.Error("a redirect to another host was followed")
	}

	w.spoil()
	w.call("current", paris)
	for _, file := range w.cacheFiles() {
		if data, _ := os.ReadFile(file); strings.Contains(file+string(data), key) {
			t.Errorf("the key is in %s", file)
		}
	}
}

func TestASelfHostedServerGetsNoKey(t *testing.T) {
	for _, suffix := range []string{"", "/", "/v1", "/v1/forecast"} {
		w := newWorld(t, winterNoon)
		t.Setenv(KeyVariable, openmeteo.StandardKey)
		w.settings.BaseURL = w.server.URL + suffix
		w.call("current", paris)
		w.wantRequests("", 2)
		for _, request := range w.server.Requests() {
			if request.Key != "" || "http://"+request.Host != w.server.URL {
				t.Errorf("%+v", request)
			}
		}
	}
}
