package weather

import (
	"os"
	"testing"
	"time"
)

// TestLive makes five requests to the real service, with the key in the
// environment if there is one. A Standard key fails at the history.
func TestLive(t *testing.T) {
	if os.Getenv("OPEN_METEO_LIVE") == "" {
		t.Skip("set OPEN_METEO_LIVE=1 to call the real service")
	}
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	w := &world{TB: t, tools: Tools(), now: time.Now()}
	portland := in("Portland, OR")
	for _, c := range [][3]string{
		{"current", portland, "current.temperature_2m"},
		{"daily", portland, "daily.uv_index_max.0"},
		{"hourly", in("Portland, OR", `"hours":384`), "hourly.temperature_2m.0"},
		{"air_quality", portland, "current.us_aqi"},
		{"history", in("Portland, OR", `"from":"2020-12-01","to":"2020-12-02"`), "daily.temperature_2m_max.1"},
	} {
		got := w.call(c[0], c[1]).want("location.admin1", "Oregon", "timezone", "America/Los_Angeles")
		if _, ok := got.at(c[2]).(float64); !ok {
			t.Errorf("%s: %s = %v", c[0], c[2], got.at(c[2]))
		}
	}
}
