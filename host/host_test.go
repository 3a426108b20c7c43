package host_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/opencode-utilities/opencode-utilities/host"
	"github.com/opencode-utilities/opencode-utilities/tests/need"
	"github.com/opencode-utilities/opencode-utilities/wasm/wire"
)

// wasmPath is utilities.wasm, and cacheDir lets the tests and the example compile it once.
var wasmPath, cacheDir string

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "host")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	cacheDir = filepath.Join(folder, "cache")
	wasmPath, err = need.BuildReactor(folder)
	if err != nil {
		log.Panic(err)
	}
	m.Run()
}

func TestModule(t *testing.T) {
	wasm, err := os.ReadFile(wasmPath)
	if err != nil {
		t.Fatal(err)
	}
	reactor, err := host.Open(t.Context(), wasm, host.Config{CacheDir: cacheDir, Timers: func([]byte) []byte { panic("a trap") }})
	if err != nil {
		t.Fatal(err)
	}
	defer reactor.Close(t.Context())

	checkDay := func(t *testing.T, day int) {
		input := fmt.Appendf(nil, `{"date":"2027-01-%02d"}`, day)
		response, err := reactor.Call(t.Context(), wire.Request{Tool: "time_calendar", Input: input})
		output, _ := response.Output.(json.RawMessage)
		if err != nil || !strings.Contains(string(output), fmt.Sprintf(`"day_of_year":%d,`, day)) {
			t.Errorf("day %d: %s, %v, %v", day, output, response.Error, err)
		}
	}

	t.Run("concurrent calls get their own answers", func(t *testing.T) {
		var calls sync.WaitGroup
		for day := 1; day <= 31; day++ {
			calls.Go(func() { checkDay(t, day) })
		}
		calls.Wait()
	})

	t.Run("calls work after traps", func(t *testing.T) {
		for range 10 {
			if _, err := reactor.Call(t.Context(), wire.Request{Tool: "timer_list"}); err == nil {
				t.Fatal("the trap was not reported")
			}
			checkDay(t, 9)
		}
	})

	t.Run("a request without Now is answered for the current time", func(t *testing.T) {
		before := time.Now().UTC().Format(time.DateOnly)
		response, err := reactor.Call(t.Context(), wire.Request{Tool: "time_calendar", Input: []byte(`{"date":"today"}`), SystemZone: "UTC"})
		output, _ := response.Output.(json.RawMessage)
		var day struct{ Date string }
		if err := errors.Join(err, json.Unmarshal(output, &day)); err != nil || day.Date < before {
			t.Errorf("%s, %v, %v", output, response.Error, err)
		}
	})

	t.Run("compiled code is cached", func(t *testing.T) {
		if entries, _ := os.ReadDir(cacheDir); len(entries) == 0 {
			t.Error("the cache is empty")
		}
	})
}

func TestTheZeroModuleFailsCleanly(t *testing.T) {
	var reactor host.Module
	if _, err := reactor.Call(t.Context(), wire.Request{Tool: "time_now"}); err == nil {
		t.Error("Call succeeded")
	}
	if err := reactor.Close(t.Context()); err != nil {
		t.Error(err)
	}
}

func TestOpenRefusesAFileThatIsNotWebAssembly(t *testing.T) {
	if _, err := host.Open(t.Context(), []byte("text"), host.Config{}); err == nil {
		t.Error("Open succeeded")
	}
}
