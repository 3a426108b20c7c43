package holiday_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/holiday"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

func ExampleOpen() {
	bavaria, _ := holiday.Open("Germany", "Bayern", "")
	for day := range bavaria.Holidays(datetime.NewDate(2027, 1, 1), datetime.NewDate(2027, 1, 31)) {
		fmt.Println(day.Date, day.Name, "/", day.LocalName, day.Nationwide)
	}
	// Output:
	// 2027-01-01 New Year's Day / Neujahr true
	// 2027-01-06 Epiphany / Heilige Drei Könige false
}

// open takes a code such as DE, DE-BY or XNYS.
func open(t *testing.T, code string) *holiday.Calendar {
	t.Helper()
	country, market := code, ""
	if len(code) > 2 && code[2] != '-' {
		country, market = "", code
	}
	calendar, err := holiday.Open(country, "", market)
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

func TestOpenTakesNamesAsPeopleWriteThem(t *testing.T) {
	for input, want := range map[[3]string]string{
		{"de", "by"}: "DE-BY", {"DEU", "DE-BY"}: "DE-BY", {"Germany", "bavaria"}: "DE-BY", {"", "de-by"}: "DE-BY",
		{"DE", "Baden-Wuerttemberg"}: "DE-BW", {"DE", "baden wurttemberg"}: "DE-BW", {"UK", "UK-SCT"}: "GB-SCT",
		{"Scotland"}: "GB-SCT", {"", "england"}: "GB-ENG", {"US-CA"}: "US-CA", {"AR-E"}: "AR-E", {"St-Lucia"}: "LC", {"USA", "Georgia"}: "US-GA",
		{"CH", "Geneva"}: "CH-GE", {"ES", "Catalunya"}: "ES-CT", {"MY", "1"}: "MY-01", {"IT", "Milan"}: "IT-MI",
		{"Guinea-Bissau"}: "GW", {"AT", "Wien"}: "AT-9", {"FR", "67"}: "FR-6AE", {"BR", "sao paulo"}: "BR-SP",
		{2: "nyse"}: "XNYS", {2: "TARGET2"}: "XECB", {2: "ECB"}: "XECB", {2: "London Stock Exchange"}: "XLON",
		{2: "Euronext Paris"}: "XPAR", {"England and Wales"}: "GB-ENG", {"UK", "London"}: "GB-ENG", {"AU", "Sydney"}: "AU-NSW",
		{"US", "Washington State"}: "US-WA", {"CH", "the Canton of Zurich"}: "CH-ZH", {"BR", "Estado do Rio de Janeiro"}: "BR-RJ",
		{"", "Bavaria"}: "DE-BY", {"Munich"}: "DE-BY", {"", "Köln"}: "DE-NW", {"US", "Austin"}: "US-TX", {"", "NSW"}: "AU-NSW", {"", "Georgia"}: "US-GA",
		{"Georgia"}: "GE", {"JP", "Tokyo"}: "JP", {"Bavaria, Germany"}: "DE-BY", {"", "San Francisco, CA"}: "US-CA", {"London"}: "GB-ENG",
		{"London, Ontario"}: "CA-ON", {"CA", "London"}: "CA-ON", {"Scotland", "Glasgow"}: "GB-SCT", {"", "Japan"}: "JP", {"SG", "Singapore"}: "SG",
		{"Augsburg"}: "DE-Augsburg", {"Brisbane"}: "AU-Brisbane", {"Barcelona"}: "ES-Barcelona", {"Strasbourg"}: "FR-6AE", {"NYC"}: "US-NY", {"Bali"}: "ID", {"St Petersburg"}: "RU",
		{"Milan"}: "IT-MI", {"US", "", "NYSE"}: "XNYS", {"", "New York"}: "US-NY",
	} {
		if got, err := holiday.Open(input[0], input[1], input[2]); err != nil || got.Code() != want {
			t.Errorf("Open(%q) = %v, want %s", input, err, want)
		}
	}
}

func TestOpenSaysWhatIsWrong(t *testing.T) {
	for input, want := range map[[3]string]string{
		{"Atlantis"}: "country: ", {"DE", "Bavria"}: "mean Bavaria", {"DE", "US-CA"}: "Brandenburg, Berlin", {"", "Atlantis"}: "add country",
		{"", "UK"}: "GB (United Kingdom)", {"", "WA"}: "US-WA", {"Cambridge"}: "could mean", {"DE", "Austin"}: "not a known region", {"TX"}: "not a country",
		{"JP", "Kanto"}: "leave region out", {"DE", "", "NYSE"}: "market: ", {2: "NYSX"}: "mode places", {"DE", "-"}: "region: ",
	} {
		_, err := holiday.Open(input[0], input[1], input[2])
		if !fault.Is(err, fault.InputInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("Open(%q) = %v, want %q in it", input, err, want)
		}
	}
}

func TestDaysOff(t *testing.T) {
	for _, c := range []struct {
		code, date string
		off        bool
	}{
		{"GB", "2025-04-21", false}, {"GB-ENG", "2025-04-21", true}, {"DE", "2017-01-02", false},
		{"TR", "2024-04-09", false}, {"TR", "2024-04-10", true}, // a half day, then Eid
		{"US", "2026-10-12", true}, {"US-CA", "2026-10-12", false}, {"US", "2021-12-31", true}, {"US", "2025-12-24", false},
		{"HK", "2024-03-29", true}, {"HK", "2027-03-29", true}, {"MO", "2026-12-25", true}, {"MA", "2026-01-01", true},
		{"SE", "2026-01-11", false}, {"SE", "2026-06-19", true}, {"SE", "2026-12-24", true},
		{"KR", "2026-05-01", true}, {"KR", "2026-07-17", true}, {"KR", "2027-05-03", true}, {"KR", "2027-07-19", true},
		{"RU", "2014-03-10", true}, {"RU", "2014-02-24", false}, {"RU", "2025-02-24", false}, {"RU", "2026-01-09", true},
		{"RU", "2027-05-04", false}, {"RU", "2028-11-06", true}, {"RU", "2032-05-03", true},
		{"AU", "2027-12-27", true}, {"AU-QLD", "2023-08-16", false}, {"AU-Brisbane", "2023-08-16", true},
		{"US-NY", "2028-02-15", false}, {"US-FL", "2027-02-15", false}, {"US-CA", "2027-10-29", false}, {"US-CA", "2027-10-28", false},
		{"NL", "2027-03-26", false}, {"NL", "2027-03-29", true}, {"US-CA", "2028-02-15", false}, {"US-WI", "2028-02-15", false},
		{"US-TX", "2027-03-02", true}, {"US-TX", "2027-11-26", true}, {"US-NY", "2027-02-12", false},
		{"US-IL", "2027-03-01", false}, {"US-IL", "2027-02-12", true}, {"CH-AG", "2027-11-01", false}, {"BR", "2027-02-09", false},
		{"XNYS", "2025-01-09", true}, {"XNYS", "2026-11-27", false}, {"XECB", "2027-03-26", true},
	} {
		day := date(t, c.date)
		if off := len(open(t, c.code).DaysOff(day, day)) == 1; off != c.off {
			t.Errorf("%s has %s off: %t, want %t", c.code, c.date, off, c.off)
		}
	}
}

func TestFlagsAndNames(t *testing.T) {
	for _, c := range []struct{ code, date, want string }{
		{"TR", "2024-04-09", "Eid al-Fitr (from 1pm)|Ramazan Bayramı (saat 13.00'ten)|half"},
		{"SA", "2030-02-04", "Eid al-Fitr Holiday|عطلة عيد الفطر|estimated"},
		{"GB", "2026-12-28", "Boxing Day (observed)||observed"},
		{"CN", "2018-12-31", "Day off (substituted from 2018-12-29)|休息日（由 2018-12-29 调休）|observed"},
		{"DE", "2008-05-01", "Ascension Day|Christi Himmelfahrt|Labor Day|Erster Mai|"},
	} {
		got, day := "", date(t, c.date)
		for h := range open(t, c.code).Holidays(day, day) {
			got += h.Name + "|" + h.LocalName + "|"
			for flag, set := range map[string]bool{"half": h.HalfDay, "estimated": h.Estimated, "observed": h.Observed} {
				if set {
					got += flag
				}
			}
		}
		if got != c.want {
			t.Errorf("%s on %s has %q, want %q", c.code, c.date, got, c.want)
		}
	}
}

func TestWeekendsAreDated(t *testing.T) {
	for _, c := range [][3]string{
		{"AE", "2021-12-31", "Fri Sat"}, {"AE", "2022-01-01", "Sun Sat"}, {"IL", "2026-01-01", "Fri Sat"},
		{"SA", "2010-01-01", "Thu Fri"}, {"IR", "2026-01-01", "Fri"}, {"HK", "2026-01-01", "Sun Sat"},
		{"MR", "2014-09-30", "Fri Sat"}, {"MR", "2014-10-01", "Sun Sat"}, {"LY", "2026-01-01", "Fri Sat"},
		{"NP", "2022-06-12", "Sun Sat"}, {"NP", "2026-04-05", "Sat"}, {"NP", "2026-04-06", "Sun Sat"},
		{"MY-01", "2024-12-31", "Fri Sat"}, {"MY-01", "2025-01-01", "Sun Sat"},
	} {
		weekend, _ := open(t, c[0]).Weekend(date(t, c[1]))
		var days []string
		for day := range time.Saturday + 1 {
			if weekend.Has(day) {
				days = append(days, day.String()[:3])
			}
		}
		if got := strings.Join(days, " "); got != c[2] {
			t.Errorf("%s's weekend on %s is %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestCoverageEndsWhereTheSourceRunsOut(t *testing.T) {
	for code, want := range map[string]holiday.Coverage{
		"IN": {2001, 2035}, "LK": {2003, 2027}, "NZ": {1970, 2052}, "NP": {2010, 2032}, "GY": {2001, 2035},
		"DE": {1991, 2100}, "US": holiday.Widest(), "US-CA": holiday.Widest(), "XNSE": {2001, 2035},
	} {
		calendar := open(t, code)
		if got := calendar.Coverage(); got != want {
			t.Errorf("%s covers %v, want %v", code, got, want)
		}
		if calendar.CheckYear(want.EndYear) != nil || !fault.Is(calendar.CheckYear(want.EndYear+1), holiday.OutsideCoverage) {
			t.Errorf("%s does not refuse the years after %d alone", code, want.EndYear)
		}
	}
}

func TestYearlyDecreesAreNotTakenAsKnown(t *testing.T) {
	for code, last := range map[string]int{"ES-MD": 2026, "PH": 2027} {
		if calendar := open(t, code); !calendar.Announced(last) || calendar.Announced(last+1) {
			t.Errorf("%s is not announced through %d exactly", code, last)
		}
	}
}

func TestMakeUpDays(t *testing.T) {
	china, saturday := open(t, "CN"), date(t, "2018-12-29")
	if len(china.ExtraWorkdays(saturday, saturday)) != 1 || !china.Announced(2026) || china.Announced(2040) {
		t.Error("China's make-up days are not as decreed")
	}
	if len(open(t, "XSHG").ExtraWorkdays(1, datetime.MaxDate))+len(open(t, "XTAI").ExtraWorkdays(date(t, "2019-01-01"), datetime.MaxDate)) > 0 {
		t.Error("an exchange trades on a make-up day")
	}
	if !open(t, "DE").Announced(2100) || !open(t, "TW").Announced(2030) {
		t.Error("a country that swaps no days awaits an announcement")
	}
}

func TestEveryCalendarIsSound(t *testing.T) {
	withoutHolidays := []string{"BV", "HM", "IO", "UA"}
	for _, place := range append(holiday.Countries(), holiday.Markets()...) {
		calendars := []*holiday.Calendar{open(t, place.Code)}
		for _, region := range calendars[0].Regions() {
			byName, err := holiday.Open(place.Code, region.Name, "")
			if err != nil || byName.Code() != open(t, place.Code+"-"+region.Code).Code() {
				t.Fatalf("%s: %v is not found by its name: %v", place.Code, region, err)
			}
			calendars = append(calendars, byName)
		}
		for _, calendar := range calendars {
			zones, _ := calendar.Zones()
			for _, name := range zones {
				if _, err := zone.Load(name); err != nil {
					t.Errorf("%s: %v", calendar.Code(), err)
				}
			}
			first, last := calendar.Coverage().Dates()
			var kept []datetime.Date
			years := map[int]bool{}
			for h := range calendar.Holidays(first, last) {
				if h.Name == "" || strings.Contains(h.Name, "estimated") || h.Nationwide != (len(h.Regions) == 0) {
					t.Fatalf("%s: %+v", calendar.Code(), h)
				}
				if calendar.Keeps(h) {
					kept, years[h.Date.Year()] = append(kept, h.Date), true
				}
			}
			if !slices.IsSorted(kept) || !slices.Equal(slices.Compact(kept), calendar.DaysOff(first, last)) {
				t.Errorf("%s: the holidays kept are not its days off", calendar.Code())
			}
			if len(years) <= last.Year()-first.Year() && !slices.Contains(withoutHolidays, place.Code) {
				t.Errorf("%s has a covered year with no holiday", calendar.Code())
			}
		}
	}
}

func TestCustomaryDaysOff(t *testing.T) {
	for _, c := range [][3]string{
		{"CA", "2027-10-11", "Thanksgiving Day"}, {"CA-NS", "2027-10-11", "Thanksgiving Day"}, {"CA-ON", "2027-10-11", ""},
		{"BR", "2027-02-09", "Carnival"}, {"BR-SP", "2027-02-08", "Carnival"}, {"BR-RJ", "2027-02-09", ""},
		{"GB", "2027-08-30", "Late Summer Bank Holiday"}, {"GB-SCT", "2027-08-30", ""},
		{"DE-BE", "2027-12-24", "Christmas Eve"}, {"JP", "2027-12-31", "Bank Holiday"}, {"MX", "2027-03-26", "Good Friday"},
	} {
		got, day := "", date(t, c[1])
		for _, h := range open(t, c[0]).Customary(day, day) {
			got += h.Name
		}
		if got != c[2] {
			t.Errorf("%s has the customary day %q on %s, want %q", c[0], got, c[1], c[2])
		}
	}
}

func TestZones(t *testing.T) {
	for name, want := range map[string]string{
		"DE": "Europe/Berlin true", "ES": "Europe/Madrid true", "ES-CN": "Atlantic/Canary true", "US": "America/New_York false",
		"US-TX": "America/Chicago true", "El Paso": "America/Denver true", "US-AZ": "America/Phoenix true", "AU": "Australia/Sydney false",
		"Hanoi": "Asia/Ho_Chi_Minh true", "FR-974": "Indian/Reunion true", "Novosibirsk": "Asia/Novosibirsk true", "XNYS": "America/New_York true",
	} {
		calendar, err := holiday.Open(name, "", "")
		if err != nil {
			calendar = open(t, name)
		}
		if zones, hasMain := calendar.Zones(); fmt.Sprint(zones[0], " ", hasMain) != want {
			t.Errorf("%s has %v, %t; want %s", name, zones, hasMain, want)
		}
	}
}

func TestTheZeroCalendarHasNoHolidays(t *testing.T) {
	day := date(t, "2027-01-01")
	for _, c := range []*holiday.Calendar{nil, {}} {
		weekend, _ := c.Weekend(day)
		found := len(c.List(day, day)) + len(c.DaysOff(day, day)) + len(c.Estimated(day, day)) + len(c.ExtraWorkdays(day, day)) + len(c.Regions())
		if found > 0 || c.Name()+c.Code()+c.Note() != "" || c.ShowsRegional() || c.CheckYear(2027) != nil || !weekend.Has(time.Sunday) {
			t.Errorf("%v is not empty", c)
		}
	}
}

func FuzzOpen(f *testing.F) {
	f.Add("DE", "de-BY", "")
	f.Add("", "", "NYSE")
	f.Add("us-", "0", "")
	f.Fuzz(func(t *testing.T, country, region, market string) {
		calendar, err := holiday.Open(country, region, market)
		if err != nil && !fault.Is(err, fault.InputInvalid) || calendar != nil && open(t, calendar.Code()).Name() != calendar.Name() {
			t.Errorf("Open gave %v, %v", calendar, err)
		}
	})
}
