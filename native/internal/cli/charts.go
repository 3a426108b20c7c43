package cli

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"time"
)

// monthGrid draws the month of an ISO date, with that day in brackets.
func monthGrid(isoDate string) string {
	date, err := time.Parse(time.DateOnly, isoDate)
	if err != nil {
		return ""
	}
	var grid strings.Builder
	fmt.Fprintf(&grid, " %s\n Mo  Tu  We  Th  Fr  Sa  Su\n", date.Format("January 2006"))
	first := date.AddDate(0, 0, 1-date.Day())
	week := strings.Repeat("    ", (int(first.Weekday())+6)%7)
	for day := first; day.Month() == date.Month(); day = day.AddDate(0, 0, 1) {
		format := " %2d "
		if day.Equal(date) {
			format = "[%2d]"
		}
		week += fmt.Sprintf(format, day.Day())
		if day.Weekday() == time.Sunday || day.AddDate(0, 0, 1).Day() == 1 {
			grid.WriteString(strings.TrimRight(week, " ") + "\n")
			week = ""
		}
	}
	return grid.String()
}

// sparklines draws each numeric column that varies, with its range.
func sparklines(columns []entry, screenColumns int) string {
	const labels = 50 // the room for a name and a range
	var rows [][]string
	for _, column := range columns {
		values, _ := column.value.([]any)
		// A weather code is a name, not an amount.
		if line, low, high := sparkline(values, max(screenColumns-labels, 16)); low < high && column.key != "weather_code" {
			rows = append(rows, []string{column.key, line, fmt.Sprintf("%g to %g", low, high)})
		}
	}
	if rows == nil {
		return ""
	}
	return "\n" + align(indent, rows)
}

// sparkline leaves a gap for a missing value. A series longer than maxWidth is
// divided into buckets, and each bar shows its bucket's highest value.
func sparkline(values []any, maxWidth int) (line string, low, high float64) {
	bucket := max(1, (len(values)+maxWidth-1)/maxWidth)
	peaks := make([]float64, (len(values)+bucket-1)/bucket)
	for i := range peaks {
		peaks[i] = math.Inf(-1)
	}
	low, high = math.Inf(1), math.Inf(-1)
	for i, value := range values {
		text, _ := value.(json.Number)
		if number, err := text.Float64(); err == nil {
			low, high, peaks[i/bucket] = min(low, number), max(high, number), max(peaks[i/bucket], number)
		}
	}
	if low >= high {
		return "", low, high
	}
	bars := []rune("▁▂▃▄▅▆▇█")
	drawn := make([]rune, len(peaks))
	for i, peak := range peaks {
		drawn[i] = ' '
		if peak >= low {
			drawn[i] = bars[int(math.Round((peak-low)/(high-low)*float64(len(bars)-1)))]
		}
	}
	return string(drawn), low, high
}
