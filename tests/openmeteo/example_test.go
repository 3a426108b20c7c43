package openmeteo_test

import (
	"fmt"
	"log"
	"net/http"

	"github.com/opencode-utilities/opencode-utilities/tests/openmeteo"
)

// A fault fails the first request, and the log shows what each one was answered.
func Example() {
	server := openmeteo.Start()
	defer server.Close()
	server.Set(openmeteo.Switches{Faults: []openmeteo.Fault{{Kind: openmeteo.Canned, Status: http.StatusBadGateway, Times: 1}}})

	for range 2 {
		response, err := http.Get(server.URL + openmeteo.Search + "?name=Paris")
		if err != nil {
			log.Panic(err)
		}
		response.Body.Close()
	}
	for _, request := range server.Requests() {
		fmt.Println(request.Query.Get("name"), request.Status)
	}
	// Output:
	// Paris 502
	// Paris 200
}
