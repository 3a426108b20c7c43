package host_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/opencode-utilities/opencode-utilities/host"
	"github.com/opencode-utilities/opencode-utilities/tests/need"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

func Example() {
	ctx := context.Background()
	wasm, err := os.ReadFile("dist/utilities.wasm")
	if err != nil {
		log.Fatal(err)
	}
	module, err := host.Open(ctx, wasm, host.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer module.Close(ctx)

	response, err := module.Call(ctx, tool.Request{Tool: "time_now", Now: time.Now().UnixMilli(), SystemZone: "Asia/Tokyo"})
	fmt.Printf("%s %v %v\n", response.Output, response.Error, err)
}

func TestModule(t *testing.T) {
	wasm, err := os.ReadFile(need.Reactor(t))
	if err != nil {
		t.Fatal(err)
	}
	cache := t.TempDir()
	module, err := host.Open(t.Context(), wasm, host.Config{CacheDir: cache, Timers: func([]byte) []byte { panic("a trap") }})
	if err != nil {
		t.Fatal(err)
	}
	defer module.Close(t.Context())

	checkDay := func(t *testing.T, day int) {
		input := fmt.Appendf(nil, `{"date":"2027-01-%02d"}`, day)
		response, err := module.Call(t.Context(), tool.Request{Tool: "time_calendar", Input: input})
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
			if _, err := module.Call(t.Context(), tool.Request{Tool: "timer_list"}); err == nil {
				t.Fatal("the trap was not reported")
			}
			checkDay(t, 9)
		}
	})

	t.Run("compiled code is cached", func(t *testing.T) {
		if entries, _ := os.ReadDir(cache); len(entries) == 0 {
			t.Error("the cache is empty")
		}
	})
}

func TestOpenRefusesWhatIsNoModule(t *testing.T) {
	if _, err := host.Open(t.Context(), []byte("text"), host.Config{}); err == nil {
		t.Error("Open succeeded")
	}
}
