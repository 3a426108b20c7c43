package recur

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

// nearAChange returns a time up to a day before a clock change in an awkward zone.
func nearAChange(random *rand.Rand) time.Time {
	zones := []string{"America/New_York", "Australia/Lord_Howe", "America/Nuuk", "Antarctica/Troll", "America/Havana", "Africa/Casablanca"}
	location, _ := zone.Load(zones[random.IntN(len(zones))])
	change, _ := time.Date(2024+random.IntN(2), time.Month(4+random.IntN(8)), 20, 0, 0, 0, 0, location).ZoneBounds()
	return change.Add(-time.Duration(random.IntN(24*60)) * time.Minute)
}

// A cron with a star runs in just those minutes whose clock reading matches.
func TestCronByTheClockAgainstEveryMinute(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 300 {
		start, step, hours := nearAChange(random), 1+random.IntN(40), 1+random.IntN(3)
		var want []time.Time
		for at := start.Add(time.Minute); len(want) < 100; at = at.Add(time.Minute) {
			if at.Minute()%step == 0 && at.Hour()%hours == 0 {
				want = append(want, at)
			}
		}
		rule := fmt.Sprintf("*/%d */%d * * *", step, hours)
		got, _, err := list(rule, Query{Location: start.Location(), Now: start, Count: len(want)})
		if err != nil || !slices.EqualFunc(got, want, time.Time.Equal) {
			t.Fatalf("%s from %v: %v\n got %v\nwant %v", rule, start, err, got, want)
		}
	}
}

// Leaping to a later start, or over days off, gives what walking there does.
func TestLeapsAgreeWithWalks(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	parts := []string{"", ";BYDAY=SA,SU,TU", ";BYHOUR=0,1,2,3,23", ";BYMINUTE=15,45", ";BYMONTH=3,4,10,11;BYHOUR=1,2;BYSETPOS=1,-1", ";COUNT=150"}
	for range 1000 {
		start := nearAChange(random)
		rule := fmt.Sprintf("DTSTART:%s RRULE:FREQ=%s;INTERVAL=%d%s", start.Format("20060102T150405"),
			frequencyNames[1+random.IntN(6)], []int{1, 1, 7, 13}[random.IntN(4)], parts[random.IntN(len(parts))])
		all, _, err := list(rule, Query{Location: start.Location(), Count: 200})
		if err != nil {
			t.Fatal(rule, err)
		}
		if len(all) == 0 {
			continue
		}
		from := random.IntN(len(all))
		keep := func(date datetime.Date) (bool, error) { return date%3 != 0, nil }
		want := slices.DeleteFunc(slices.Clone(all[from:]), func(at time.Time) bool { return datetime.DateOf(at)%3 == 0 })
		got, complete, err := list(rule, Query{
			Location: start.Location(), Count: 200, Keep: keep,
			Start: datetime.ExactStamp(all[from]), Until: datetime.ExactStamp(all[len(all)-1]),
		})
		if err != nil || !complete || !slices.EqualFunc(got, want, time.Time.Equal) {
			t.Fatalf("%s in %v from %v: %v\n got %v\nwant %v", rule, start.Location(), all[from], err, got, want)
		}
	}
}

// Rolling gives what moving each occurrence of a much wider list does.
func TestRollAgainstMovingEachOccurrence(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	rules := []string{"0 9 * * *", "0 9,17 * * SAT,SUN", "0 8 1,L * *", "DTSTART:20200101T050000 RRULE:FREQ=HOURLY;INTERVAL=31"}
	for range 500 {
		start, rule, roll := nearAChange(random), rules[random.IntN(len(rules))], Roll(2*random.IntN(2)-1)
		start = start.Add(time.Second)
		until, count := start.AddDate(0, 0, random.IntN(70)), 1+random.IntN(30)
		isKept := func(date datetime.Date) bool { return date%7 > 1 && date%11 != 0 }
		all, _, _ := list(rule, Query{Location: start.Location(), Start: datetime.ExactStamp(start.AddDate(0, 0, -10)), Count: 100})
		var want []time.Time
		for _, at := range all {
			date, clock := datetime.Split(at)
			for !isKept(date) {
				date += datetime.Date(roll)
			}
			if date != datetime.DateOf(at) {
				at = datetime.Resolve(date, clock, start.Location()).Compatible()
			}
			if at.After(start) && !at.After(until) {
				want = append(want, at)
			}
		}
		slices.SortFunc(want, time.Time.Compare)
		want = slices.CompactFunc(want, time.Time.Equal)
		got, complete, err := list(rule, Query{
			Location: start.Location(), Start: datetime.ExactStamp(start), Until: datetime.ExactStamp(until), Count: count,
			Roll: roll, Keep: func(date datetime.Date) (bool, error) { return isKept(date), nil },
		})
		if err != nil || complete != (len(want) <= count) || !slices.EqualFunc(got, want[:min(count, len(want))], time.Time.Equal) {
			t.Fatalf("%s rolled by %d from %v to %v: %v, %t\n got %v\nwant %v", rule, roll, start, until, err, complete, got, want)
		}
	}
}

func fuzz(f *testing.F, seeds ...string) {
	for i, seed := range seeds {
		f.Add(seed, int64(i)*1e11)
	}
	f.Fuzz(func(t *testing.T, rule string, seconds int64) {
		q := query(t, "", "", "", 20)
		q.Now = time.Unix(seconds, 0)
		if datetime.Check(q.Now.In(q.Location)) != nil {
			q.Now = now
		}
		if seconds%3 != 0 {
			q.Roll, q.Keep = Roll(seconds%2), func(date datetime.Date) (bool, error) { return date%7 > 1, nil }
		}
		times, complete, err := list(rule, q)
		if err != nil {
			if fault.From(err).Code == fault.Internal {
				t.Fatal(err)
			}
			return
		}
		parsed, _ := Parse(rule)
		parsed.Disagreements(q, times, complete)
		parsed.Series(q, times)
		if text := parsed.Describe(q); strings.Contains(text, "  ") || strings.HasSuffix(text, " ") || text == "Never" && len(times) > 0 {
			t.Errorf("described as %q", text)
		}
		if !complete && len(times) != q.Count {
			t.Errorf("%d occurrences, yet not complete", len(times))
		}
		for i, at := range times {
			if datetime.Check(at) != nil || i > 0 && !at.After(times[i-1]) {
				t.Fatalf("out of order or range: %v", times)
			}
		}
	})
}

func FuzzCron(f *testing.F) {
	fuzz(f, "*/5 22-2 L,3 JAN-jun/2 5L,1#2", "CRON_TZ=UTC+5 @daily /bin/true", "0 0 30 2 *",
		"- cron: 'H 4 * * *' # x\n  timezone: UTC", "0 0/5 9 L-2W * ? 2027-2030/2", "OnCalendar=Mon..Fri 27-*~07/2 8..17/3:0,5:* UTC",
		`@Scheduled(cron = "0 0 3 ? * 7-2", zone = "UTC")`, "rate(5 minutes)", "@every 1h30m", "at(2027-01-01T00:00:00)")
}

func FuzzRRULE(f *testing.F) {
	fuzz(f, "FREQ=YEARLY;INTERVAL=2;WKST=SU;BYWEEKNO=1,-1;BYDAY=MO,SU;BYSETPOS=-1;UNTIL=99991231",
		"DTSTART;TZID=Pacific/Apia:00010101T000000\nRRULE:FREQ=SECONDLY;INTERVAL=86399;BYHOUR=3\nEXDATE:00010102\nRDATE:99991231T235959Z",
		"BEGIN:VEVENT\r\nRRULE:FREQ=MONTHLY;COUNT=9;BY\r\n DAY=-2FR;BYMONTHDAY=20,-9;BYSECOND=1\r\nEND:VEVENT")
}
