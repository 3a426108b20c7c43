package meteo

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"sync"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

// maxColumns limits memory, since every column is padded to the full number of rows.
const maxColumns = 32

// A Report is a reply with readings, its labels turned into instants.
type Report struct {
	Timezone string
	// Offset is the UTC offset, in seconds, that was in force at the time of the
	// request. Daily rows start at its midnights, even across a clock change.
	Offset                 int
	Current, Hourly, Daily Table
}

// A Table has a row for each of its times, which are Unix times in order.
type Table struct {
	Times   []int64
	Columns map[string]Column
}

// A Column has one value for each row, nil where there is no reading. Sunrise
// and sunset are Unix times.
type Column struct {
	Unit   string
	Values []*float64
}

// Zone returns the place's time zone, or its offset if the zone is new to us.
func (r *Report) Zone() *time.Location {
	if location, err := zone.Load(r.Timezone); err == nil {
		return location
	}
	return zone.Fixed(r.Offset)
}

// Date returns the date of a daily row. Reading the row's time in the real zone
// would repeat a date after the clocks go back.
func (r *Report) Date(row int) datetime.Date {
	return datetime.DateOf(time.Unix(r.Daily.Times[row]+int64(r.Offset), 0).UTC())
}

// Report makes a request for readings.
func (c *Client) Report(ctx context.Context, request Request, now time.Time) (*Report, error) {
	report, err := fetch(ctx, c, request, now, parseReport)
	if err == nil && request.API == Archive {
		report.Hourly = Table{} // it was needed only to aggregate the days, and is most of the reply
	}
	return report, err
}

// notANumber finds the bare words that the service prints for a missing float.
var notANumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([:,\[]\s*)-?(nan|inf)\b`) })

func parseReport(body []byte) (*Report, error) {
	if !json.Valid(body) {
		body = notANumber().ReplaceAll(body, []byte("${1}null"))
	}
	var reply struct {
		Timezone     string
		Offset       int `json:"utc_offset_seconds"`
		Current      map[string]any
		Hourly       map[string][]any
		Daily        map[string][]any
		CurrentUnits map[string]string `json:"current_units"`
		HourlyUnits  map[string]string `json:"hourly_units"`
		DailyUnits   map[string]string `json:"daily_units"`
	}
	if err := json.Unmarshal(body, &reply); err != nil {
		return nil, err
	}
	current := make(map[string][]any, len(reply.Current))
	for variable, value := range reply.Current {
		current[variable] = []any{value}
	}

	report := &Report{Timezone: reply.Timezone, Offset: reply.Offset}
	err := errors.Join(
		report.Current.read(current, reply.CurrentUnits, reply.Offset),
		report.Hourly.read(reply.Hourly, reply.HourlyUnits, reply.Offset),
		report.Daily.read(reply.Daily, reply.DailyUnits, reply.Offset),
	)
	if err == nil && len(report.Current.Times)+len(report.Hourly.Times)+len(report.Daily.Times) == 0 {
		err = errors.New("no rows")
	}
	if err == nil {
		report.aggregateDays()
	}
	return report, err
}

func (t *Table) read(cells map[string][]any, units map[string]string, offset int) error {
	for _, label := range cells["time"] {
		instant := number(label, offset)
		if instant == nil {
			return fmt.Errorf("%v is no time", label)
		}
		t.Times = append(t.Times, int64(*instant))
	}
	if !slices.IsSorted(t.Times) {
		return errors.New("the rows are out of order")
	}
	delete(cells, "time")
	t.Columns = make(map[string]Column, len(cells))
	for variable, column := range cells {
		if len(t.Columns) == maxColumns {
			return errors.New("too many columns")
		}
		values := make([]*float64, len(t.Times))
		for row := range min(len(column), len(values)) {
			values[row] = number(column[row], offset)
		}
		t.Columns[variable] = Column{units[variable], values}
	}
	return nil
}

// number reads a cell. A label is a clock time at the reply's one offset, so it
// becomes a Unix time without any help from the zone.
func number(cell any, offset int) *float64 {
	switch cell := cell.(type) {
	case float64:
		return &cell
	case string:
		const layout = "2006-01-02T15:04"
		if label, err := time.Parse(layout[:min(len(cell), len(layout))], cell); err == nil && len(cell) >= len(time.DateOnly) {
			return new(float64(label.Unix() - int64(offset)))
		}
	}
	return nil
}
