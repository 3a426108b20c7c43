package workday_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/rickar/cal/v2"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/holiday"
	"github.com/opencode-utilities/opencode-utilities/wasm/workday"
)

func resolve(t *testing.T, rules workday.Rules) *workday.Calendar {
	t.Helper()
	calendar, err := workday.Spec{Rules: rules}.Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	return calendar
}

func date(t *testing.T, text string) datetime.Date {
	t.Helper()
	parsed, err := datetime.ParseDate(text)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

// randomCalendar returns a calendar, and the same one as rickar/cal sees it a day at a time.
func randomCalendar(t *testing.T, random *rand.Rand, around datetime.Date) (*workday.Calendar, *cal.BusinessCalendar) {
	t.Helper()
	countries := []string{"", "AE", "CN", "DE-BY", "IL", "MY-01", "RU", "TW", "US", "MR"}
	rules := workday.Rules{Country: countries[random.IntN(len(countries))]}
	ownWeekend := time.Weekday(random.IntN(21))
	if ownWeekend <= time.Saturday {
		rules.Weekend = []string{ownWeekend.String()}
	}
	shortest, open := map[datetime.Date]datetime.Date{}, map[datetime.Date]bool{}
	for range random.IntN(12) {
		from, length, opens := around+datetime.Date(random.IntN(300)-150), datetime.Date(1+random.IntN(90)), random.IntN(2) == 0
		list := &rules.Closed
		if opens {
			list = &rules.Open
		}
		*list = append(*list, from.String()+"/"+(from+length-1).String())
		for day := from; day < from+length; day++ {
			if other, set := shortest[day]; !set || length < other || length == other && !opens {
				shortest[day], open[day] = length, opens
			}
		}
	}

	ours, plain := resolve(t, rules), cal.NewBusinessCalendar()
	plain.WorkdayFunc = func(at time.Time) bool {
		day, weekend := datetime.DateOf(at), cal.IsWeekend(at)
		if worked, set := open[day]; set {
			return worked
		}
		if place := ours.Holidays; place != nil {
			if extra := len(place.ExtraWorkdays(day, day)) > 0; extra || len(place.DaysOff(day, day)) > 0 {
				return extra
			}
			days, _ := place.Weekend(day)
			weekend = days.Has(at.Weekday())
		}
		if rules.Weekend != nil {
			return at.Weekday() != ownWeekend
		}
		return !weekend
	}
	return ours, plain
}

func TestCountsAndStepsAsADayAtATimeWould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1500 {
		from := datetime.NewDate(2001, 1, random.IntN(10000))
		ours, plain := randomCalendar(t, random, from)
		to, days := from+datetime.Date(random.IntN(1000)-500), random.IntN(400)-200|1
		if got, err := ours.Count(from, to); err != nil || got != plain.WorkdaysInRange(from.UTC(), to.UTC()) {
			t.Fatalf("Count(%v, %v) = %d, %v; want %d", from, to, got, err, plain.WorkdaysInRange(from.UTC(), to.UTC()))
		}
		if got, err := ours.Add(from, days); err != nil || got != datetime.DateOf(plain.WorkdaysFrom(from.UTC(), days)) {
			t.Fatalf("Add(%v, %d) = %v, %v; want %v", from, days, got, err, plain.WorkdaysFrom(from.UTC(), days))
		}
	}
}

func TestTheEdgesOfWhatIsKnown(t *testing.T) {
	lanka, plain := resolve(t, workday.Rules{Country: "LK"}), resolve(t, workday.Rules{})
	if got, err := lanka.Add(date(t, "2027-12-30"), 1); err != nil || got != date(t, "2027-12-31") {
		t.Errorf("the last day covered is %v, %v", got, err)
	}
	for text, days := range map[string]int{"2027-12-31": 1, "2003-01-01": -1, "2028-01-03": -5} {
		if _, err := lanka.Add(date(t, text), days); !fault.Is(err, holiday.OutsideCoverage) {
			t.Errorf("Add(%s, %d) = %v", text, days, err)
		}
	}
	if got, _ := plain.Count(datetime.MinDate, datetime.MaxDate); got != 2608615 {
		t.Errorf("the years 1 to 9999 have %d weekdays", got)
	}
	if _, err := plain.Add(datetime.MaxDate, 1); !fault.Is(err, datetime.OutOfRange) {
		t.Errorf("a day after 9999 gives %v", err)
	}
	shut := resolve(t, workday.Rules{Closed: []string{"0001-01-01/9999-12-31"}})
	if _, err := shut.Add(date(t, "2027-01-04"), -1); err == nil {
		t.Error("a calendar that is always closed has a working day")
	}
}

func TestNamedCalendars(t *testing.T) {
	named := map[string]workday.Named{
		"default": {Rules: workday.Rules{Country: "DE"}},
		"Shop":    {Rules: workday.Rules{Country: "DE", Weekend: []string{"Sun"}, Closed: []string{"2027-01-07"}}},
	}
	for want, spec := range map[string]workday.Spec{
		"-..+++++..": {},
		"-+.++++++.": {Rules: workday.Rules{Weekend: []string{"sun"}}},
		"-..++++-..": {Rules: workday.Rules{Closed: []string{"2027-01-08"}}},
		"-..++-++..": {Rules: workday.Rules{Region: "BY"}},
		"..+++++..+": {Rules: workday.Rules{Country: "Israel"}},
		"-+.+++-++.": {Calendar: "shop"},
		"-+.++--++.": {Calendar: "shop", Rules: workday.Rules{Region: "BY"}},
		"-+.-+++++.": {Calendar: "Shop", Rules: workday.Rules{Open: []string{"2027-01-07"}, Closed: []string{"2027-01-04"}}},
		"-+++++++++": {Rules: workday.Rules{Weekend: []string{}}},
		"...++++...": {Rules: workday.Rules{Weekend: []string{"Fri–Sun"}}},
	} {
		calendar, err := spec.ResolveOrDefault(named)
		if err != nil {
			t.Fatal(err)
		}
		if got := sketch(calendar); got != want {
			t.Errorf("%+v gives %s, want %s", spec, got, want)
		}
	}
}

// sketch draws ten days from Friday 2027-01-01: + is worked, . the weekend and - another day off.
func sketch(calendar *workday.Calendar) (days string) {
	for day := datetime.NewDate(2027, 1, 1); len(days) < 10; day++ {
		switch worked, _ := calendar.IsWorkday(day); {
		case worked:
			days += "+"
		case calendar.Skips(day):
			days += "-"
		default:
			days += "."
		}
	}
	return days
}

func TestBadRulesAreBlamedOnTheirKey(t *testing.T) {
	for want, spec := range map[string]workday.Spec{
		"weekend: leaves no working day": {Rules: workday.Rules{Weekend: []string{"Mon-Sun"}}},
		"weekend[1]: ":                   {Rules: workday.Rules{Weekend: []string{"Sat", "Sonntag"}}},
		"closed[0]: ":                    {Rules: workday.Rules{Closed: []string{"2027-02-30"}}},
		"ends before it starts":          {Rules: workday.Rules{Open: []string{"2027-02-03..2027-02-01"}}},
		"calendar: ":                     {Calendar: "acme"},
	} {
		if _, err := spec.Resolve(nil); !fault.Is(err, fault.InputInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v, want %q in it", spec, err, want)
		}
	}
}

func FuzzRules(f *testing.F) {
	f.Add("Fri-Sun", "2027-01-01/2027-01-09", "2027-01-04 to 2027-01-05")
	f.Add("none", "20270101..20270102", "2027-01-01")
	f.Fuzz(func(t *testing.T, weekend, closed, open string) {
		calendar, err := workday.Spec{Rules: workday.Rules{Weekend: []string{weekend}, Closed: []string{closed}, Open: []string{open}}}.Resolve(nil)
		if err != nil {
			if fault.From(err).Key == "" {
				t.Errorf("no key is blamed: %v", err)
			}
			return
		}
		first := datetime.NewDate(2027, 1, 1)
		if count, _ := calendar.Count(first, first+9); count != strings.Count(sketch(calendar), "+") {
			t.Errorf("%d days are counted in %s", count, sketch(calendar))
		}
	})
}
