package timetool_test

import "testing"

func TestSeveralDurationsHaveATotalAndAMean(t *testing.T) {
	expectCalendar(t, "time_add", "", map[string]string{
		`{"durations": ["7h45m", "8 hours", "PT9H15M", "01:30:00"]}`: "total.human=26 hours, 30 minutes; total.hours=26.5; " +
			"mean.iso_duration=PT6H37M30S; mean.seconds=23850; result=2027-01-07T12:37:00+01:00",
		`{"duration": ["1h", "2h"]}`:                                                 "total.seconds=10800",
		`{"durations": ["1h", "2h"], "duration": "3h"}`:                              "total.seconds=10800",
		`{"durations": ["1h", "2h"], "duration": "1h"}`:                              "error~durations: ",
		`{"durations": ["1d 4h", "22h"], "date": "2027-03-27 12:00"}`:                "total.iso_duration=P2DT2H; result=2027-03-29T14:00:00+02:00; assumed~24 hours",
		`{"durations": ["1 day", "-30m"], "date": "2027-01-11"}`:                     "total.iso_duration=PT23H30M; result=2027-01-11T23:30:00+01:00",
		`{"durations": ["1.5s", "-4s"]}`:                                             "total.human=minus 2.5 seconds; mean.seconds=-1.25",
		`{"durations": ["10s", "0s", "0s"]}`:                                         "mean.seconds=3.333",
		`{"durations": ["1w", "3d"], "operation": "subtract", "date": "2027-01-11"}`: "result=2027-01-01; mean.human=5 days",
		`{"durations": ["9 months", "6 months", "2d"], "date": "2027-01-01"}`:        "total.iso_duration=P1Y3M2D; mean=<nil>; result=2028-04-03",
		`{"durations": ["1 month", "-2d"]}`:                                          "error~no one total",
		`{"durations": ["1h", "7:45"]}`:                                              "error~durations[1]: ",
		`{"duration": "1h"}`:                                                         "total=<nil>",
	})
}
