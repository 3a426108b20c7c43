package timetool_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestSchedulesAgainstTheirSchedulers(t *testing.T) {
	eachRow(t, oracleRows, "schedules", func(t *testing.T, r row) {
		input := keys{"rule": r.Rule, "dialect": r.Dialect, "start": r.Start, "timezone": r.Timezone, "count": len(r.Occurrences)}
		if r.Error != "" {
			expectRow(t, "time_recurrence", input, "error~INPUT_INVALID: rule")
			return
		}
		if got := askCalendar(t, "time_recurrence", encode(t, input), ""); fmt.Sprint(valueAt(got, "occurrences")) != fmt.Sprint(r.Occurrences) {
			t.Errorf("%s %q from %s:\n got %v %v\nwant %v", r.Dialect, r.Rule, r.Start, valueAt(got, "occurrences"), valueAt(got, "error"), r.Occurrences)
		}
	})
}

func TestExtraSchedules(t *testing.T) {
	data, err := os.ReadFile(filepath.Join(extraRows, "schedules.jsonl"))
	if errors.Is(err, fs.ErrNotExist) {
		t.Skipf("the optional schedules are not in %s", extraRows)
	}
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(data) {
		var call struct {
			Input  keys
			Expect struct {
				Occurrences []string
				Refuse      bool
			}
		}
		if err := json.Unmarshal(line, &call); err != nil {
			t.Fatal(err)
		}
		if call.Expect.Refuse {
			expectRow(t, "time_recurrence", call.Input, "error~INPUT_INVALID")
		}
		for i, local := range call.Expect.Occurrences {
			expectRow(t, "time_recurrence", call.Input, "occurrences.%d~%s", i, local)
		}
	}
}
