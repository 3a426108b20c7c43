package weather

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/opencode-utilities/opencode-utilities/native/internal/weather/meteo"
	"github.com/opencode-utilities/opencode-utilities/tests/openmeteo"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/options"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

const winterNoon = "2027-01-06T12:00:00Z"

// A world is one process's tools, an empty cache, and the stand-in playing the
// real hosts, all on one stopped clock.
type world struct {
	testing.TB
	server   *openmeteo.Server
	switches openmeteo.Switches
	timeouts meteo.Timeouts
	tools    []*tool.Tool
	now      time.Time
	settings options.Weather
	approve  func([]tool.Permission) error
}

func newWorld(tb testing.TB, now string) *world {
	tb.Setenv("XDG_CACHE_HOME", tb.TempDir())
	tb.Setenv(KeyVariable, "")
	w := &world{TB: tb, server: openmeteo.Start(), timeouts: meteo.Timeouts{Total: time.Minute, Idle: time.Minute, Backoff: time.Millisecond}}
	w.approve = func([]tool.Permission) error { return nil }
	tb.Cleanup(w.server.Close)
	w.setClock(now)
	w.restart()
	return w
}

// restart stands for a new process: only the disk is remembered.
func (w *world) restart() {
	proxy, _ := url.Parse(w.server.URL)
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(w.server.Certificate())
	transport := &http.Transport{Proxy: http.ProxyURL(proxy), TLSClientConfig: &tls.Config{RootCAs: roots}}
	w.Cleanup(transport.CloseIdleConnections)
	w.tools = tools(meteo.NewClient(transport, w.timeouts))
}

func (w *world) setClock(now string) {
	w.now = instant(w, now)
	w.set(w.switches)
}

func (w *world) wait(d time.Duration) { w.setClock(w.now.Add(d).Format(time.RFC3339)) }

func (w *world) set(switches openmeteo.Switches) {
	w.switches, switches.Now = switches, w.now
	w.server.Set(switches)
}

func (w *world) spoil(faults ...openmeteo.Fault) { w.set(openmeteo.Switches{Faults: faults}) }

func (w *world) tool(name string) *tool.Tool {
	return w.tools[slices.IndexFunc(w.tools, func(t *tool.Tool) bool { return t.Name == name })]
}

func (w *world) newCall() *tool.Call {
	return &tool.Call{Now: w.now.UTC(), Options: &options.Options{Weather: w.settings}, SystemZone: "Asia/Tokyo", Approve: w.approve}
}

func (w *world) try(ctx context.Context, name, input string) (result, error) {
	output, err := w.tool("weather_"+name).Run(ctx, w.newCall(), []byte(input))
	if err != nil {
		return result{}, err
	}
	data, err := json.Marshal(output)
	parsed := result{TB: w.TB}
	if err == nil {
		err = json.Unmarshal(data, &parsed.value)
	}
	return parsed, err
}

func (w *world) call(name, input string) result {
	w.Helper()
	parsed, err := w.try(w.Context(), name, input)
	if err != nil {
		w.Fatalf("%s %s: %v", name, input, err)
	}
	return parsed
}

// refuses checks a call's code and that its message holds each phrase.
func (w *world) refuses(name, input string, code fault.Code, phrases ...string) (message string) {
	w.Helper()
	_, err := w.try(w.Context(), name, input)
	if !fault.Is(err, code) {
		w.Fatalf("%s %s: got %v, want %s", name, input, err, code)
	}
	for _, phrase := range phrases {
		if !strings.Contains(err.Error(), phrase) {
			w.Errorf("%q lacks %q", err, phrase)
		}
	}
	return err.Error()
}

// wantRequests checks how many requests there have been to path, or to any for "".
func (w *world) wantRequests(path string, want int) {
	w.Helper()
	requests := slices.DeleteFunc(w.server.Requests(), func(r openmeteo.Request) bool { return path != "" && r.Path != path })
	if len(requests) != want {
		w.Errorf("%d requests to %q, want %d", len(requests), path, want)
	}
}

func (w *world) until(what string, holds func() bool) {
	w.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			w.Fatalf("gave up waiting until %s", what)
		}
	}
}

func (w *world) cacheFolder() string {
	return filepath.Join(os.Getenv("XDG_CACHE_HOME"), "opencode-utilities", "weather")
}

func (w *world) cacheFiles() []string {
	files, _ := filepath.Glob(filepath.Join(w.cacheFolder(), "*"))
	return files
}

// A result is a tool's output as its caller sees it.
type result struct {
	testing.TB
	value any
}

// at follows a path such as daily.time.0.
func (r result) at(path string) any {
	value := r.value
	for step := range strings.SplitSeq(path, ".") {
		index, _ := strconv.Atoi(step)
		object, _ := value.(map[string]any)
		list, _ := value.([]any)
		if child, ok := object[step]; ok {
			value = child
		} else if index < len(list) {
			value = list[index]
		} else {
			return "absent"
		}
	}
	return value
}

func (r result) list(path string) []any {
	list, _ := r.at(path).([]any)
	return list
}

// want checks pairs of a path and its value.
func (r result) want(pairs ...any) result {
	r.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if got := r.at(pair[0].(string)); fmt.Sprint(got) != fmt.Sprint(pair[1]) {
			r.Errorf("%s = %v, want %v", pair[0], got, pair[1])
		}
	}
	return r
}

func instant(tb testing.TB, text any) time.Time {
	tb.Helper()
	parsed, err := time.Parse(time.RFC3339, text.(string))
	if err != nil {
		tb.Fatal(err)
	}
	return parsed
}

func in(location string, more ...string) string {
	return fmt.Sprintf(`{%s}`, strings.Join(append(more, `"location":`+strconv.Quote(location)), ","))
}

const paris = `{"location":"Paris"}`
