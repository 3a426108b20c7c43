package timetool_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
)

const (
	// oracleRows are written by gen/oracle, with the answers of other libraries.
	oracleRows = "testdata/oracle"
	// extraRows are optional sets in the same format, in a folder beside the repository.
	extraRows = "../../../../shared/cases"
)

// A row is one question with its reference answer. Each subject uses a few of the fields.
type row struct {
	Datetime, Date, From, To, Timezone, Duration, Rule, Dialect, Start, Country, Region string
	Year, Days                                                                          int
	Weekend, Closed                                                                     []string

	Result, Error        string
	Count                int
	Complete             bool
	Offsets, Occurrences []string
	ISODuration          string   `json:"iso_duration"`
	TotalSeconds         float64  `json:"total_seconds"`
	DaysOff              []string `json:"days_off"`
	ExtraWorkdays        []string `json:"extra_workdays"`

	// Divergence says why our occurrences begin with Ours and not with the library's.
	Divergence string
	Ours       []string
}

func eachRow(t *testing.T, folder, subject string, check func(*testing.T, row)) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(folder, subject+".jsonl"))
	if folder == extraRows && errors.Is(err, fs.ErrNotExist) {
		t.Skipf("the optional %s rows are not in %s", subject, folder)
	}
	if err != nil || len(data) == 0 {
		t.Fatalf("no %s rows: %v", subject, err)
	}
	for line := range bytes.Lines(data) {
		var r row
		if err := json.Unmarshal(line, &r); err != nil {
			t.Fatal(err)
		}
		check(t, r.corrected())
	}
}

var checks = map[string]func(*testing.T, row){
	"add": checkAdd, "between": checkBetween, "convert": checkConvert, "business_days": checkBusinessDays, "recurrence": checkRecurrence,
}

func TestOracleRows(t *testing.T) {
	for subject, check := range checks {
		t.Run(subject, func(t *testing.T) { eachRow(t, oracleRows, subject, check) })
	}
}

func TestExtraRows(t *testing.T) {
	for subject, check := range checks {
		t.Run(subject, func(t *testing.T) { eachRow(t, extraRows, subject, check) })
	}
	t.Run("holidays", func(t *testing.T) { eachRow(t, extraRows, "holidays", checkHolidays) })
}

type keys = map[string]any

func encode(t *testing.T, input keys) string {
	t.Helper()
	data, err := json.Marshal(input)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func expectRow(t *testing.T, name string, input keys, format string, args ...any) {
	t.Helper()
	expectCalendar(t, name, "", map[string]string{encode(t, input): fmt.Sprintf(format, args...)})
}

func checkAdd(t *testing.T, r row) {
	expectRow(t, "time_add", keys{"date": r.Datetime, "timezone": r.Timezone, "duration": r.Duration}, "result=%s", r.Result)
}

func checkBetween(t *testing.T, r row) {
	expectRow(t, "time_between", keys{"from": r.From, "to": r.To, "timezone": r.Timezone},
		"signed_seconds=%v; iso_duration=%s", r.TotalSeconds, r.ISODuration)
}

func checkConvert(t *testing.T, r row) {
	input := keys{"datetime": r.Datetime, "from_timezone": r.From, "to_timezone": r.To}
	if r.Error != "" {
		expectRow(t, "time_convert", input, "error~TIME_%s; error~%s", strings.ToUpper(r.Error), strings.Join(r.Offsets, " and then at "))
		return
	}
	expectRow(t, "time_convert", input, "target.timezone=%s; target.local_datetime=%s", r.To, r.Result)
}

func checkBusinessDays(t *testing.T, r row) {
	input := keys{"country": r.Country, "region": r.Region, "weekend": r.Weekend, "closed": r.Closed}
	if r.Date != "" {
		input["date"], input["days"] = r.Date, r.Days
		expectRow(t, "time_business_days", input, "business_date=%s", r.Result)
		return
	}
	to, err := datetime.ParseDate(r.To)
	if err != nil {
		t.Fatal(err)
	}
	if r.From != r.To { // a row's to is not included, and ours is
		input["from"], input["to"] = r.From, to-1
		expectRow(t, "time_business_days", input, "business_days=%d", r.Count)
	}
}

func checkRecurrence(t *testing.T, r row) {
	want := r.Occurrences
	if r.Divergence != "" {
		want = r.Ours
		if slices.Equal(want, r.Occurrences[:len(want)]) {
			t.Errorf("%s: the library now agrees, so it is no longer true that %s", r.Rule, r.Divergence)
		}
	}
	expectRow(t, "time_recurrence", keys{"rule": r.Rule, "start": r.Start, "timezone": r.Timezone, "count": len(want)},
		"occurrences=%v; complete=%t", want, r.Complete)
}

func checkHolidays(t *testing.T, r row) {
	weekend := cmp.Or(strings.Join(r.Weekend, " "), "Sat Sun")
	list := askCalendar(t, "time_holidays", encode(t, keys{"country": r.Country, "region": r.Region, "year": r.Year}), "")
	var off []string
	for _, h := range valueAt(list, "holidays").([]any) {
		kept := valueAt(h, "half_day") == nil && (r.Region != "" || valueAt(h, "nationwide") == true)
		if kept && !strings.Contains(weekend, valueAt(h, "weekday").(string)[:3]) {
			off = append(off, valueAt(h, "date").(string))
		}
	}
	slices.Sort(r.DaysOff)
	if !slices.Equal(slices.Compact(off), r.DaysOff) || fmt.Sprint(valueAt(list, "extra_workdays")) != fmt.Sprint(r.ExtraWorkdays) {
		t.Errorf("%+v: off are %v, worked are %v", r, off, valueAt(list, "extra_workdays"))
	}

	worked := len(r.ExtraWorkdays) - len(r.DaysOff)
	first, last := datetime.NewDate(r.Year, time.January, 1), datetime.NewDate(r.Year, time.December, 31)
	for day := first; day <= last; day++ {
		if !strings.Contains(weekend, day.Weekday().String()[:3]) {
			worked++
		}
	}
	expectRow(t, "time_business_days", keys{"country": r.Country, "region": r.Region, "from": first, "to": last},
		"business_days=%d; holidays_skipped.#=%d", worked, len(r.DaysOff))
}

// corrected changes the extra rows that repeat release 0.101 of the holidays
// package where our table, or a later release, departs from it.
func (r row) corrected() row {
	if r.Region == "QLD" { // the Royal Queensland Show is Brisbane's holiday alone
		r.Region = "Brisbane"
	}
	switch fmt.Sprint(r.Country, r.Year) {
	case "TH2026": // a royal cremation
		r.DaysOff = append(r.DaysOff, "2026-12-16")
	case "VN2025": // a swapped day
		r.DaysOff, r.ExtraWorkdays = append(r.DaysOff, "2025-05-02"), []string{"2025-04-26"}
	case "ZA2026": // local elections
		r.DaysOff = append(r.DaysOff, "2026-11-04")
	}
	return r
}
