package phrase_test

import (
	"fmt"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/phrase"
)

func ExampleParse_timestamp() {
	context := phrase.Context{Now: time.Date(2027, time.January, 6, 10, 0, 0, 0, time.UTC)}
	for _, text := range []string{"[21/Apr/2026:16:05:09 +0200]", "Dec 30 09:01:15", "notAfter=Jul 15 14:30:45 2027 MST"} {
		result, _ := phrase.Parse(text, context)
		fmt.Println(result.Start, result.Assumed)
	}
	// Output:
	// 2026-04-21T16:05:09+02:00 []
	// 2026-12-30T09:01:15+00:00 [the year 2026]
	// 2027-07-15T14:30:45-07:00 [MST is a fixed -07:00, although America/Denver is at -06:00 then]
}

func ExampleParse() {
	context := phrase.Context{Now: time.Date(2027, time.January, 6, 10, 0, 0, 0, time.UTC)}

	meeting, _ := phrase.Parse("last Friday of March at noon Tokyo time", context)
	fmt.Println(meeting.Start, meeting.Zoned, meeting.Assumed)

	trip, _ := phrase.Parse("15-20 March", context)
	fmt.Println(trip.Start, trip.End, trip.Start.HasTime)
	// Output:
	// 2027-03-26T12:00:00+09:00 true [the year 2027]
	// 2027-03-15 2027-03-20 false
}
