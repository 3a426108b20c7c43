package host_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"

	"github.com/opencode-utilities/opencode-utilities/host"
	"github.com/opencode-utilities/opencode-utilities/wasm/wire"
)

func Example() {
	ctx := context.Background()
	wasm, err := os.ReadFile(wasmPath) // dist/utilities.wasm in a built checkout
	if err != nil {
		log.Panic(err)
	}
	reactor, err := host.Open(ctx, wasm, host.Config{CacheDir: cacheDir})
	if err != nil {
		log.Panic(err)
	}
	defer reactor.Close(ctx)

	response, err := reactor.Call(ctx, wire.Request{Tool: "time_calendar", Input: []byte(`{"date": "2027-01-06"}`)})
	if err != nil || response.Error != nil {
		log.Panic(err, response.Error)
	}
	var day struct{ Weekday string }
	if err := json.Unmarshal(response.Output.(json.RawMessage), &day); err != nil {
		log.Panic(err)
	}
	fmt.Println(day.Weekday)
	// Output: Wednesday
}
