package workday_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/workday"
)

func calendarOfPlace(place string) *workday.Calendar {
	calendar, _ := workday.Spec{Rules: workday.Rules{Country: place}}.Resolve(nil)
	return calendar
}

func ExampleJoint() {
	both, _ := workday.Joint(calendarOfPlace("Israel"), calendarOfPlace("US"))
	fmt.Println(both.Add(datetime.NewDate(2027, time.January, 14), 1))
	// Output: 2027-01-19 <nil>
}

func TestAJointCalendarWorksWhenEveryMemberDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	places := []string{"", "Bavaria", "Karnataka", "US", "CN", "AE", "IL", "RU"}
	for range 100 {
		var members []*workday.Calendar
		for range 1 + random.IntN(4) {
			members = append(members, calendarOfPlace(places[random.IntN(len(places))]))
		}
		joint, err := workday.Joint(members[0], members[1:]...)
		if err != nil {
			t.Fatal(err)
		}
		from, count := datetime.NewDate(2020, time.January, 1+random.IntN(3000)), 0
		for date := from + 1; date < from+150; date++ {
			isOff := func(c *workday.Calendar) bool {
				worked, _ := c.IsWorkday(date)
				return !worked
			}
			if slices.ContainsFunc(members, isOff) {
				continue
			}
			count++
			added, _ := joint.Add(from, count)
			counted, _ := joint.Count(from+1, date)
			if added != date || counted != count {
				t.Fatalf("%v is day %d after %v, but Add gives %v and Count %d", date, count, from, added, counted)
			}
		}
	}
}
