package meteo

import "testing"

// Whatever the service sends, a report that is accepted has columns as long as its times.
func FuzzParseReport(f *testing.F) {
	f.Add(`{"latitude":-nan,"utc_offset_seconds":3600,"hourly":{"time":["2027-01-06T00:00","2027-01-06T01:00"],"rain":[nan]}}`)
	f.Add(`{"timezone":"GMT","current":{"time":1770477300,"rain":null},"daily":{"time":["2027-01-06"],"sunset":["",3]}}`)
	f.Fuzz(func(t *testing.T, body string) {
		report, err := parseReport([]byte(body))
		if err != nil {
			return
		}
		for _, table := range []Table{report.Current, report.Hourly, report.Daily} {
			for variable, column := range table.Columns {
				if len(column.Values) != len(table.Times) {
					t.Errorf("%s has %d values for %d rows", variable, len(column.Values), len(table.Times))
				}
			}
		}
		if report.Zone() == nil {
			t.Error("no zone")
		}
	})
}
