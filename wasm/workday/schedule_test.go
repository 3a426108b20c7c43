package workday_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/workday"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

func TestParseHours(t *testing.T) {
	for text, want := range map[string]string{
		"09:00-17:00": "9-17", " 9:00 – 17:30 ": "9-17.5", "9am to 5pm": "9-17", "9-5pm": "9-17", "1-5 P.M.": "13-17",
		"0900-1700": "9-17", "9h-17h30": "9-17.5", "8.30-12": "8.5-12", "09:00:00-17:00:00": "9-17", "9am-noon": "9-12",
		"09:00-12:00,13:00-18:00": "9-12 13-18", "13:00-18:00; 09:00-12:00": "9-12 13-18", "9-12 and 13-17": "9-12 13-17",
		"22:00-06:00": "22-30", "10pm-6am": "22-30", "22-6": "22-30", "22:00-02:00,03:00-06:00": "22-26 27-30",
		"22:00-23:30,00:30-06:00": "22-23.5 24.5-30", "00:00-24:00": "0-24", "16:00-00:00": "16-24", "4pm-midnight": "16-24",
		"24/7": "0-24", "midnight-8am": "0-8",
	} {
		hours, err := workday.ParseHours(text)
		var spans []string
		for _, span := range hours {
			spans = append(spans, fmt.Sprint(span.Start.Hours(), "-", span.End.Hours()))
		}
		if got := strings.Join(spans, " "); got != want {
			t.Errorf("ParseHours(%q) = %s, %v; want %s", text, got, err, want)
		}
	}
}

func TestParseHoursRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"9-5": "12-hour", "9:00-5:00": "12-hour", "9-12,1-5": "12-hour", "9am-5": "12-hour", "09:00-5:00": "12-hour",
		"09:00-09:00": "ends when it starts", "09:00-13:00,12:00-17:00": "overlap", "20:00-10:00,09:00-12:00": "overlap",
		"1-2,3-4,5-6,7-8,9-10": "four", "": "not a list", "09:00": "not a list", "09:00-25:00": "not a list",
		"09:60-17:00": "not a list", "13pm-5pm": "not a list", "09:00-17:00,": "not a list",
	} {
		if _, err := workday.ParseHours(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("ParseHours(%q) = %v, want %q in it", text, err, want)
		}
	}
}

func FuzzParseHours(f *testing.F) {
	f.Add("09:00-12:00,13:00-18:00")
	f.Add("10pm to 2am; 3-6am")
	f.Fuzz(func(t *testing.T, text string) {
		hours, _ := workday.ParseHours(text)
		var end time.Duration
		for _, span := range hours {
			if span.Start < end || span.End <= span.Start || span.End-hours[0].Start > 24*time.Hour {
				t.Fatalf("ParseHours(%q) = %v", text, hours)
			}
			end = span.End
		}
	})
}

func schedule(t *testing.T, calendar *workday.Calendar, hours, timezone string) *workday.Schedule {
	t.Helper()
	location, err := zone.Load(timezone)
	if err != nil {
		t.Fatal(err)
	}
	s, err := calendar.Schedule(hours, location)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestAdd(t *testing.T) {
	england := resolve(t, workday.Rules{Country: "England"})
	always := resolve(t, workday.Rules{Weekend: []string{}})
	for _, c := range []struct {
		calendar                *workday.Calendar
		hours, from, work, want string
	}{
		{england, "", "2026-12-18T16:00:00Z", "8h", "2026-12-21T16:00:00Z"},
		{england, "", "2026-12-19T12:00:00Z", "1h", "2026-12-21T10:00:00Z"},
		{england, "", "2026-12-19T12:00:00Z", "0s", "2026-12-21T09:00:00Z"},
		{england, "", "2026-12-18T09:00:00Z", "8h", "2026-12-18T17:00:00Z"},
		{england, "", "2026-12-18T17:00:00Z", "-8h", "2026-12-18T09:00:00Z"},
		{england, "", "2026-12-29T10:00:00Z", "-2h", "2026-12-24T16:00:00Z"},
		{england, "09:00-12:00,13:00-18:00", "2026-12-18T11:00:00Z", "2h", "2026-12-18T14:00:00Z"},
		// Friday's night runs into Saturday, and Sunday has none to run into Monday.
		{england, "22:00-06:00", "2026-12-19T01:00:00Z", "6h", "2026-12-21T23:00:00Z"},
		{england, "22:00-06:00", "2026-12-21T23:00:00Z", "-6h", "2026-12-19T01:00:00Z"},
		// Nights of seven and nine hours, then a shift that ends inside the skipped hour.
		{always, "22:00-06:00", "2027-03-27T22:00:00Z", "8h", "2027-03-28T23:00:00+01:00"},
		{always, "22:00-06:00", "2026-10-24T21:00:00Z", "9h", "2026-10-25T06:00:00Z"},
		{always, "00:00-01:30", "2027-03-28T00:00:00Z", "61m", "2027-03-29T00:01:00+01:00"},
	} {
		from, _ := time.Parse(time.RFC3339, c.from)
		work, _ := time.ParseDuration(c.work)
		if got, err := schedule(t, c.calendar, c.hours, "Europe/London").Add(from, work); got.Format(time.RFC3339) != c.want {
			t.Errorf("%s from %s in %q = %v, %v; want %s", c.work, c.from, c.hours, got, err, c.want)
		}
	}
}

func TestBetweenUndoesAdd(t *testing.T) {
	zones := []string{"Europe/London", "America/Santiago", "Australia/Lord_Howe", "Pacific/Apia", "Asia/Beirut", "UTC"}
	hours := []string{"", "22:00-06:00", "00:00-24:00", "00:30-01:30,02:15-02:45,03:00-12:00", "23:30-00:30,01:30-23:30"}
	random := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		day := datetime.NewDate(2005, 1, random.IntN(15000))
		calendar, _ := randomCalendar(t, random, day)
		s := schedule(t, calendar, hours[random.IntN(len(hours))], zones[random.IntN(len(zones))])
		from := day.UTC().Add(time.Duration(random.IntN(48)) * 30 * time.Minute)
		work := time.Duration(random.IntN(2000)-1000) * 30 * time.Minute
		to, err := s.Add(from, work)
		if got, _ := s.Between(from, to); err != nil || got != work {
			t.Fatalf("%v from %v in %v ends %v (%v), which is %v", work, from, s.Location, to, err, got)
		}
	}
}

func TestWorkingAlwaysIsElapsedTime(t *testing.T) {
	always := resolve(t, workday.Rules{Weekend: []string{"none"}})
	from, to := time.Date(2008, 1, 1, 5, 0, 0, 0, time.UTC), time.Date(2016, 7, 1, 5, 0, 0, 0, time.UTC)
	for _, name := range []string{"America/Sao_Paulo", "Pacific/Apia", "Africa/Casablanca", "America/Havana", "Australia/Lord_Howe"} {
		if got, err := schedule(t, always, "00:00-24:00", name).Between(from, to); got != to.Sub(from) {
			t.Errorf("%s works %v (%v) of %v", name, got, err, to.Sub(from))
		}
	}
}

func TestAddAgreesWithRickarCal(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 500 {
		day := datetime.NewDate(2005, 1, random.IntN(10000))
		calendar, plain := randomCalendar(t, random, day)
		s := schedule(t, calendar, "", "America/New_York")
		from := day.UTC().Add(time.Duration(random.IntN(24*60)) * time.Minute).In(s.Location)
		work := time.Duration(1+random.IntN(20000)) * time.Minute
		if got, err := s.Add(from, work); !got.Equal(plain.AddWorkHours(from, work)) {
			t.Fatalf("%v from %v = %v, %v; want %v", work, from, got, err, plain.AddWorkHours(from, work))
		}
	}
}

func TestBetweenIsTheSumOfTheShifts(t *testing.T) {
	zones := []string{"Europe/London", "America/Santiago", "Africa/Casablanca", "Pacific/Apia", "Asia/Tokyo", "UTC"}
	hours := []string{"", "22:00-06:00", "00:00-24:00", "23:30-00:30,01:30-23:30"}
	random := rand.New(rand.NewPCG(7, 8))
	for range 500 {
		day := datetime.NewDate(2005, 1, random.IntN(12000))
		calendar, _ := randomCalendar(t, random, day)
		s := schedule(t, calendar, hours[random.IntN(len(hours))], zones[random.IntN(len(zones))])
		from := day.UTC().Add(time.Duration(random.IntN(24)) * time.Hour)
		to := from.Add(time.Duration(random.IntN(20000)) * time.Hour)
		shifts, err := s.Shifts(from, to)
		var want time.Duration
		for _, shift := range shifts {
			want += time.Duration(max(min(shift.End.Unix(), to.Unix())-max(shift.Start.Unix(), from.Unix()), 0)) * time.Second
		}
		if got, _ := s.Between(from, to); err != nil || got != want {
			t.Fatalf("%v to %v in %v is %v (%v), want %v", from, to, s.Location, got, err, want)
		}
	}
}

func TestZeroValuesWorkOfficeHoursInUTC(t *testing.T) {
	friday, monday := time.Date(2027, 1, 8, 16, 0, 0, 0, time.UTC), time.Date(2027, 1, 11, 10, 0, 0, 0, time.UTC)
	if days, err := new(workday.Calendar).Count(datetime.DateOf(friday), datetime.DateOf(monday)); days != 2 || err != nil {
		t.Errorf("the zero Calendar counts %d days, %v", days, err)
	}
	withoutLocation, _ := new(workday.Calendar).Schedule("", nil)
	for _, schedule := range []*workday.Schedule{{}, withoutLocation} {
		if done, err := schedule.Add(friday, 2*time.Hour); !done.Equal(monday) || err != nil {
			t.Errorf("two hours end at %v, %v", done, err)
		}
	}
}
