// Package weather defines the weather_* tools, on Open-Meteo's data.
//
// Every tool checks its input, asks permission, finds the place, and reads a
// report through the cache. It then returns the report's rows that were asked for.
package weather

import (
	"net/http"
	"time"

	"github.com/opencode-utilities/opencode-utilities/native/internal/weather/cache"
	"github.com/opencode-utilities/opencode-utilities/native/internal/weather/meteo"
	"github.com/opencode-utilities/opencode-utilities/native/internal/weather/place"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

// KeyVariable is the environment variable that holds an Open-Meteo API key.
const KeyVariable = "OPEN_METEO_API_KEY"

// Tools returns the weather tools, which share one client and one cache.
func Tools() []*tool.Tool {
	timeouts := meteo.Timeouts{Total: 20 * time.Second, Idle: 9 * time.Second, Backoff: 250 * time.Millisecond}
	return tools(meteo.NewClient(http.DefaultTransport, timeouts))
}

// A service is what the tools share.
type service struct {
	client  *meteo.Client
	places  cache.Cache[place.Result]
	reports cache.Cache[*meteo.Report]
}

func tools(client *meteo.Client) []*tool.Tool {
	s := &service{client: client}
	return []*tool.Tool{
		define(s, geocodeSpec, geocode),
		define(s, currentSpec, current),
		define(s, dailySpec, daily),
		define(s, hourlySpec, hourly),
		define(s, demandSignalSpec, demandSignal),
		define(s, summarySpec, summary),
		define(s, historySpec, history),
		define(s, airQualitySpec, airQuality),
	}
}
