package datetime_test

import (
	"fmt"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

func ExampleDate() {
	date, _ := datetime.ParseDate("2026-12-31")
	fmt.Println(date+1, (date + 1).Weekday(), datetime.MinDate, datetime.MaxDate)
	// Output: 2027-01-01 Friday 0001-01-01 9999-12-31
}

func ExampleParse() {
	newYork, _ := zone.Load("new york")
	for _, text := range []string{"2026-03-08 03:30", "1700000000", "Sun, 15 Mar 2026 14:30:00 PST", "2024-11-03T01:30"} {
		timestamp, _ := datetime.Parse(text, time.Now())
		if t, err := timestamp.In(newYork); err != nil {
			fmt.Println(err)
		} else {
			fmt.Println(datetime.Format(t))
		}
	}
	// Output:
	// 2026-03-08T03:30:00-04:00
	// 2023-11-14T17:13:20-05:00
	// 2026-03-15T18:30:00-04:00
	// TIME_AMBIGUOUS: 2024-11-03T01:30:00 occurs twice in America/New_York, first at -04:00 and then at -05:00. Next step: add the offset that is meant: 2024-11-03T01:30:00-04:00 or 2024-11-03T01:30:00-05:00.
}

func ExampleCutClock() {
	clock, rest, _ := datetime.CutClock("2:30 p.m. tomorrow")
	fmt.Printf("%v %v %q\n", clock.Reading, clock.Meridiem, rest)
	// Output: 14h30m0s true " tomorrow"
}

func ExampleResolve() {
	newYork, _ := zone.Load("America/New_York")
	skipped := datetime.Resolve(datetime.NewDate(2026, time.March, 8), 150*time.Minute, newYork)
	fmt.Println(skipped.Occurrence == datetime.Gap, datetime.Format(skipped.Compatible()))
	// Output: true 2026-03-08T03:30:00-04:00
}

func ExampleAdd() {
	duration, _ := datetime.ParseDuration("1 month and 90 minutes")
	moved, clamped, _ := datetime.Add(time.Date(2013, time.January, 31, 12, 0, 0, 0, time.UTC), duration)
	fmt.Println(duration, datetime.FormatUTC(moved), clamped)
	// Output: P1MT1H30M 2013-02-28T13:30:00Z true
}

func ExampleBetween() {
	from := time.Date(2026, time.March, 15, 9, 0, 0, 0, time.UTC)
	duration := datetime.Between(from, from.Add(-50*time.Hour-time.Minute))
	fmt.Printf("%s; %s; %s\n", duration, duration.Human(), duration.Relative())
	// Output: -P2DT2H1M; 2 days, 2 hours, 1 minute; 2 days, 2 hours ago
}
