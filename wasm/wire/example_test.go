package wire_test

import (
	"encoding/json"
	"fmt"
	"log"

	"github.com/opencode-utilities/opencode-utilities/wasm/wire"
)

// A host that allows what a response needs sends the request again with those grants.
func Example() {
	request := wire.Request{Tool: "timer_delete", Input: []byte(`{"name":"tea"}`)}

	var response wire.Response
	reply := `{"needs":[{"action":"utilities_timer_delete","resources":["timer:tea"]}]}`
	if err := json.Unmarshal([]byte(reply), &response); err != nil {
		log.Fatal(err)
	}

	request.Granted = append(request.Granted, response.Needs...)
	again, err := json.Marshal(request)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s\n", again)
	// Output: {"tool":"timer_delete","input":{"name":"tea"},"now":0,"granted":[{"action":"utilities_timer_delete","resources":["timer:tea"]}]}
}
