package meeting_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/meeting"
	"github.com/opencode-utilities/opencode-utilities/wasm/workday"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

func person(timezone, country, hours string) *workday.Schedule {
	location, _ := zone.Load(timezone)
	calendar, _ := workday.Spec{Rules: workday.Rules{Country: country}}.Resolve(nil)
	schedule, _ := calendar.Schedule(hours, location)
	return schedule
}

func days(year int, month time.Month, day, count int) meeting.Window {
	start := time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
	return meeting.Window{Start: start, End: start.AddDate(0, 0, count)}
}

func ExampleShared() {
	people := []*workday.Schedule{person("Europe/Berlin", "DE", ""), person("America/Chicago", "US", "")}
	windows, _ := meeting.Shared(people, days(2027, time.March, 12, 4), time.Hour)
	for _, window := range windows {
		fmt.Println(window.Start.Format("Mon 15:04"), window.End.Format("15:04 MST"))
	}
	// Output:
	// Fri 15:00 16:00 UTC
	// Mon 14:00 16:00 UTC
}

func ExampleNearest() {
	people := []*workday.Schedule{person("Europe/Berlin", "DE", ""), person("America/Chicago", "US", ""), person("Asia/Kolkata", "IN", "")}
	best, _ := meeting.Nearest(people, days(2027, time.February, 1, 7), 30*time.Minute)
	fmt.Println(best.Start.Format("Mon 15:04 MST"), best.Outside)
	// Output: Mon 13:00 UTC [0s 2h0m0s 2h0m0s]
}

const quarter = 15 * time.Minute

func randomTeam(random *rand.Rand) (people []*workday.Schedule, within meeting.Window, length time.Duration) {
	places := [][2]string{
		{"Europe/Berlin", "DE"}, {"America/Los_Angeles", "US"}, {"Asia/Kathmandu", "NP"},
		{"Asia/Jerusalem", "IL"}, {"Pacific/Auckland", "NZ"}, {"Asia/Shanghai", "CN"},
	}
	hours := []string{"", "", "06:00-12:00,13:00-22:00", "22:00-06:00", "00:00-24:00"}
	for range 1 + random.IntN(3) {
		place := places[random.IntN(len(places))]
		people = append(people, person(place[0], place[1], hours[random.IntN(len(hours))]))
	}
	return people, days(2026, time.January, 1+random.IntN(730), 3), time.Duration(1+random.IntN(8)) * quarter
}

// randomBusy returns windows in no order. Some overlap, have no length or reach beyond the range.
func randomBusy(random *rand.Rand, within meeting.Window) (busy []meeting.Window) {
	for range random.IntN(3) * 10 {
		start := within.Start.Add(time.Duration(random.IntN(330)-20) * quarter)
		busy = append(busy, meeting.Window{Start: start, End: start.Add(time.Duration(random.IntN(12)) * quarter)})
	}
	return busy
}

func overlaps(busy []meeting.Window, start time.Time, length time.Duration) bool {
	return slices.ContainsFunc(busy, func(w meeting.Window) bool {
		return w.End.After(w.Start) && w.End.After(start) && w.Start.Before(start.Add(length))
	})
}

func atWork(person *workday.Schedule, start time.Time, length time.Duration) bool {
	worked, _ := person.Between(start, start.Add(length))
	return worked == length
}

func TestSharedHoldsEveryMeetingThatFitsAndNoOther(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		people, within, length := randomTeam(random)
		busy := randomBusy(random, within)
		windows, err := meeting.Shared(people, within, length, busy...)
		if err != nil {
			t.Fatal(err)
		}
		for start := within.Start; !start.Add(length).After(within.End); start = start.Add(quarter) {
			fits := !slices.ContainsFunc(people, func(p *workday.Schedule) bool { return !atWork(p, start, length) })
			fits = fits && !overlaps(busy, start, length)
			offered := slices.ContainsFunc(windows, func(w meeting.Window) bool {
				return !start.Before(w.Start) && !start.Add(length).After(w.End)
			})
			if fits != offered {
				t.Fatalf("%v at %v fits: %t, but the windows are %v", length, start, fits, windows)
			}
		}
	}
}

func TestNearestNamesWhoIsPutOutAndAvoidsDaysOff(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 400 {
		people, within, length := randomTeam(random)
		busy := randomBusy(random, within)
		windows, _ := meeting.Shared(people, within, length, busy...)
		best, err := meeting.Nearest(people, within, length, busy...)
		if err != nil || len(windows) > 0 && (best == nil || !best.Start.Equal(windows[0].Start)) {
			t.Fatalf("the nearest is %v, %v; the windows are %v", best, err, windows)
		}
		if best == nil {
			continue
		}
		if overlaps(busy, best.Start, length) {
			t.Fatalf("%v overlaps one of %v", best, busy)
		}
		for i, person := range people {
			if atWork(person, best.Start, length) != (best.Outside[i] == 0) {
				t.Fatalf("%v is wrong about %v", best, person.Location)
			}
			if worked, _ := person.Days(best.Start, best.Start.Add(1)); len(worked) == 0 && !atWork(person, best.Start, quarter) {
				t.Fatalf("%v is on a day off in %v", best, person.Location)
			}
		}
	}
}
