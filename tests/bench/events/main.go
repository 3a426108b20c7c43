// Command events prints the milliseconds that time_events takes from Go: events INPUT.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"slices"
	"time"

	"github.com/opencode-utilities/opencode-utilities/native/toolset"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

func main() {
	tools := toolset.Native()
	events := tools[slices.IndexFunc(tools, func(t *tool.Tool) bool { return t.Name == "time_events" })]
	call := &tool.Call{SystemZone: "UTC", Approve: func([]tool.Permission) error { return nil }}
	calls, start := 0.0, time.Now()
	for ; time.Since(start) < time.Second; calls++ {
		if _, err := events.Run(context.Background(), call, []byte(os.Args[1])); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(time.Since(start).Seconds() * 1000 / calls)
}
