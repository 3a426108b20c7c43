package toolset_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/opencode-utilities/opencode-utilities/native/toolset"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

// The tools run natively, here with timers kept in a temporary folder.
func Example() {
	folder, err := os.MkdirTemp("", "timers")
	if err != nil {
		log.Panic(err)
	}
	defer os.RemoveAll(folder)
	store, closer := toolset.ProjectTimers(folder, folder)
	defer closer.Close()
	server := tool.NewServer(toolset.Offered(store)...)

	request := tool.Request{Tool: "timer_set", Input: []byte(`{"name": "tea", "in": "3m"}`), SystemZone: "UTC"}
	request.Granted = server.Serve(context.Background(), request, nil).Needs
	fmt.Println("needs", request.Granted[0].Action)
	fmt.Println("failed:", server.Serve(context.Background(), request, nil).Error != nil)
	fmt.Println("again:", server.Serve(context.Background(), request, nil).Error.Code)
	// Output:
	// needs utilities_timer_set
	// failed: false
	// again: TIMER_EXISTS
}
