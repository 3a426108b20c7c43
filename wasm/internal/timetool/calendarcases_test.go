package timetool_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
)

// A calendarCase is a row of the reference cases that may lie beside the repository.
type calendarCase struct {
	Country, Region, Source string
	Year, Days, Count       int
	DaysOff                 []string `json:"days_off"`
	ExtraWorkdays           []string `json:"extra_workdays"`
	Weekend                 []string
	From, To, Date, Result  datetime.Date
}

func calendarCases(t *testing.T, name string) (rows []calendarCase) {
	t.Helper()
	data, err := os.ReadFile("../../../../shared/cases/" + name)
	if err != nil {
		t.Skip("the reference cases are not beside the repository")
	}
	for line := range bytes.Lines(data) {
		var row calendarCase
		if err := json.Unmarshal(line, &row); err != nil {
			t.Fatal(err)
		}
		rows = append(rows, row.updated())
	}
	return rows
}

// updated brings up to date the rows that came from release 0.101 of our own source.
func (c calendarCase) updated() calendarCase {
	if c.Region == "QLD" { // the Royal Queensland Show is Brisbane's holiday alone
		c.Region = "Brisbane"
	}
	if c.Region == "TX" { // state offices are open on these days
		c.DaysOff = slices.DeleteFunc(c.DaysOff, func(date string) bool {
			return slices.Contains([]string{"03-02", "03-31", "04-21", "08-27"}, date[len("2017-"):]) ||
				slices.Contains([]string{"2017-01-19", "2017-04-14", "2017-06-19", "2026-04-03"}, date)
		})
		if sanJacinto := datetime.NewDate(2022, time.April, 21); c.From <= sanJacinto && sanJacinto < c.To {
			c.Count++
		}
	}
	switch fmt.Sprint(c.Country, c.Year) {
	case "TH2026": // a royal cremation
		c.DaysOff = append(c.DaysOff, "2026-12-16")
	case "VN2025": // a swapped day
		c.DaysOff, c.ExtraWorkdays = append(c.DaysOff, "2025-05-02"), []string{"2025-04-26"}
	case "ZA2026": // local elections
		c.DaysOff = append(c.DaysOff, "2026-11-04")
	}
	return c
}

func (c calendarCase) input(format string, args ...any) string {
	return fmt.Sprintf(`{"country": %q, "region": %q, %s}`, c.Country, c.Region, fmt.Sprintf(format, args...))
}

func TestReferenceHolidays(t *testing.T) {
	for _, c := range calendarCases(t, "holidays.jsonl") {
		if c.Weekend == nil {
			c.Weekend = []string{"Sat", "Sun"}
		}
		list := askCalendar(t, "time_holidays", c.input(`"mode": "list", "year": %d`, c.Year), "")
		var off []string
		for _, h := range valueAt(list, "holidays").([]any) {
			kept := valueAt(h, "half_day") == nil && (c.Region != "" || valueAt(h, "nationwide") == true)
			if kept && !slices.Contains(c.Weekend, valueAt(h, "weekday").(string)[:3]) {
				off = append(off, valueAt(h, "date").(string))
			}
		}
		slices.Sort(c.DaysOff)
		if !slices.Equal(slices.Compact(off), c.DaysOff) || fmt.Sprint(valueAt(list, "extra_workdays")) != fmt.Sprint(c.ExtraWorkdays) {
			t.Errorf("%+v: off are %v, worked are %v", c, off, valueAt(list, "extra_workdays"))
		}

		worked := len(c.ExtraWorkdays) - len(c.DaysOff)
		for day := datetime.NewDate(c.Year, time.January, 1); day.Year() == c.Year; day++ {
			if !slices.Contains(c.Weekend, day.Weekday().String()[:3]) {
				worked++
			}
		}
		expectCalendar(t, "time_business_days", "", map[string]string{
			c.input(`"mode": "between", "from": "%d-01-01", "to": "%[1]d-12-31"`, c.Year): fmt.Sprintf("business_days=%d; holidays_skipped.#=%d", worked, len(c.DaysOff)),
		})
	}
}

func TestReferenceBusinessDays(t *testing.T) {
	facts := map[string]string{}
	for _, c := range calendarCases(t, "business_days.jsonl") {
		switch {
		case c.Date != 0:
			facts[c.input(`"mode": "add", "date": "%v", "days": %d`, c.Date, c.Days)] = fmt.Sprint("business_date=", c.Result)
		case c.To > c.From: // the row's to is not included
			facts[c.input(`"mode": "between", "from": "%v", "to": "%v"`, c.From, c.To-1)] = fmt.Sprint("business_days=", c.Count)
		case c.Count != 0:
			t.Errorf("%+v runs backwards", c)
		}
	}
	expectCalendar(t, "time_business_days", "", facts)
}
