package recur_test

import (
	"fmt"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/recur"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

// New York's clocks skip 02:30 on 14 March 2027, so cron runs the job as soon as they have changed.
func Example_cron() {
	newYork, _ := zone.Load("America/New_York")
	rule, _ := recur.Parse("30 2 * * *")
	times, _, _ := rule.List(recur.Query{Location: newYork, Now: time.Date(2027, 3, 13, 0, 0, 0, 0, newYork), Count: 3})
	for _, t := range times {
		fmt.Println(datetime.Format(t))
	}
	// Output:
	// 2027-03-13T02:30:00-05:00
	// 2027-03-14T03:00:00-04:00
	// 2027-03-15T02:30:00-04:00
}

func Example_lastWeekdayOfTheMonth() {
	rule, _ := recur.Parse(`DTSTART;TZID=Europe/Berlin:20270129T170000
RRULE:FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1;COUNT=3
EXDATE;VALUE=DATE:20270226`)
	times, complete, _ := rule.List(recur.Query{Location: rule.Zone(), Count: 10})
	fmt.Println(datetime.Format(times[0]), datetime.Format(times[1]), complete)
	// Output: 2027-01-29T17:00:00+01:00 2027-03-31T17:00:00+02:00 true
}

func ExampleRule_Describe() {
	rule, _ := recur.Parse("schedule: cron(0/15 9-17 ? * 2-6 *)")
	fmt.Printf("%s: %s\n", rule.Dialect(), rule.Describe(recur.Query{}))
	// Output: eventbridge: Every 15 minutes from 09:00 to 17:45, on Monday to Friday (UTC)
}
