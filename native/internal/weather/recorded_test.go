package weather

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/opencode-utilities/opencode-utilities/native/internal/weather/meteo"
	"github.com/opencode-utilities/opencode-utilities/native/internal/weather/place"
	"github.com/opencode-utilities/opencode-utilities/tests/openmeteo"
)

// replaying answers every request with a recording of the real service. The
// recordings are not part of the repository.
func replaying(t *testing.T, name string, status int, now string) *world {
	body, err := os.ReadFile(filepath.Join("../../../../shared/open-meteo/responses", name+".json"))
	if err != nil {
		t.Skip("there are no recorded responses beside the repository")
	}
	w := newWorld(t, now)
	w.spoil(openmeteo.Fault{Kind: openmeteo.Canned, Status: status, Body: string(body)})
	return w
}

func TestRecordedToronto(t *testing.T) {
	w := replaying(t, "forecast-toronto-dst-imperial", 200, "2026-03-05T21:05:00-05:00")
	const input = `{"units":"imperial",` + point
	times := w.call("hourly", input+`,"hours":120}`).want("hourly.time.0", "2026-03-05T21:00:00-05:00").list("hourly.time")
	if len(times) != 120 || slices.ContainsFunc(times, func(time any) bool { return strings.HasPrefix(time.(string), "2026-03-08T02") }) {
		t.Errorf("times are %v", times)
	}
	w.call("daily", input+`}`).want("daily.time.0", "2026-03-05", "daily.sunrise.4", "2026-03-09T07:39:00-04:00",
		"daily.precipitation_sum.0", 0.114, "daily.wind_gusts_10m_max.0", 33.3, "daily.condition.0", "Light snow")
	w.call("current", input+`}`).want("current.temperature_2m", 32.6)
	w.call("demand_signal", onePoint).want("days.0.temp_max_c", 4.1, "days.0.flags.windy_day", true, "days.0.flags.high_uv", nil)
}

func TestRecordedForecasts(t *testing.T) {
	replaying(t, "forecast-new-york", 200, "2026-02-06T16:35:00-05:00").call("current", onePoint).
		want("current.time", "2026-02-06T16:30:00-05:00", "current.temperature_2m", -1.4, "current.condition", "Overcast", "current.rain", nil)
	replaying(t, "forecast-munich-unixtime", 200, "2026-02-07T16:15:00+01:00").call("daily", onePoint).
		want("daily.time.0", "2026-02-07", "daily.sunrise.0", "2026-02-07T07:32:58+01:00", "daily.temperature_2m_max.0", 9.5)
	replaying(t, "forecast-all-null", 200, "2022-12-29T12:00:00-09:00").call("summary", onePoint).
		want("total_days", 7, "warm_days", nil, "risk_days", nil, "timezone", "Etc/GMT+9")
	replaying(t, "archive-paris-summer-offset", 200, "2023-08-01T12:00:00Z").call("history", `{"from":"2022-12-29","to":"2022-12-29",`+point+`}`).
		want("daily.time", "[2022-12-29]", "daily.temperature_2m_max", "[11.9]")
	replaying(t, "air-quality-beijing", 200, "2023-01-01T12:00:00Z").refuses("air_quality", onePoint, meteo.BackendFailed, "no rows")
}

func TestRecordedSearches(t *testing.T) {
	w := replaying(t, "geocoding-hollywood-20", 200, winterNoon)
	w.call("geocode", `{"query":"Hollywood"}`).want("locations.0.admin1", "Florida", "locations.1.admin1", "California")
	w.call("geocode", `{"query":"Hollywood, CA"}`).want("locations.0.id", 5.357527e+06)
	replaying(t, "geocoding-paris", 200, winterNoon).call("geocode", `{"query":"Paris","country":"us"}`).want("locations.0.admin1", "Texas")
	replaying(t, "geocoding-empty", 200, winterNoon).refuses("current", paris, place.NotFound)
}

func TestRecordedErrors(t *testing.T) {
	replaying(t, "error-400-bad-unit", 400, winterNoon).refuses("current", onePoint, meteo.BackendFailed, "TemperatureUnit")
	replaying(t, "error-400-bad-variable", 400, winterNoon).refuses("current", onePoint, meteo.BackendFailed, "lksdfj")
	replaying(t, "error-429-daily", 429, winterNoon).refuses("current", onePoint, meteo.RateLimited, "2027-01-07T00:00:00Z")
}
