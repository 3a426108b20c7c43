// Command gocalls prints the milliseconds that a request takes from Go, linked
// natively and under wazero: gocalls WASM REQUEST...
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/opencode-utilities/opencode-utilities/host"
	"github.com/opencode-utilities/opencode-utilities/wasm/dispatch"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

func main() {
	ctx := context.Background()
	wasm, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	reactor, err := host.Open(ctx, wasm, host.Config{})
	if err != nil {
		log.Fatal(err)
	}
	native := dispatch.New(nil)
	for _, text := range os.Args[2:] {
		var request tool.Request
		if err := json.Unmarshal([]byte(text), &request); err != nil {
			log.Fatal(err)
		}
		fmt.Println(mean(func() { native.Handle([]byte(text)) }), mean(func() {
			if response, err := reactor.Call(ctx, request); err != nil || response.Error != nil {
				log.Fatal(err, response.Error)
			}
		}))
	}
}

func mean(call func()) float64 {
	call()
	calls, start := 0.0, time.Now()
	for ; time.Since(start) < 300*time.Millisecond; calls++ {
		call()
	}
	return time.Since(start).Seconds() * 1000 / calls
}
