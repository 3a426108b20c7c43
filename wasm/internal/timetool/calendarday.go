package timetool

import (
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

var _ = define(tool.Spec{
	Name:        "time_calendar",
	Description: "A date's weekday, ISO week, day of the year, quarter and month length; today by default.",
}, describeDay)

type dayInput struct {
	Date     string `json:"date,omitempty" arg:"true" also:"number"`
	Timezone string `json:"timezone,omitempty"`
}

type dayOutput struct {
	Date          datetime.Date `json:"date"`
	Weekday       string        `json:"weekday"`
	WeekdayNumber int           `json:"weekday_number_from_monday" doc:"Monday is 1"`
	ISOWeek       int           `json:"iso_week"`
	ISOYear       int           `json:"iso_year"`
	DayOfYear     int           `json:"day_of_year"`
	DaysInMonth   int           `json:"days_in_month"`
	LeapYear      bool          `json:"leap_year"`
	Quarter       int           `json:"quarter"`
	tool.Assumptions
}

func describeDay(call *tool.Call, in dayInput) (dayOutput, error) {
	how, err := readingIn(call, in.Timezone)
	if err != nil {
		return dayOutput{}, err
	}
	date, err := in.day(call, how)
	if err != nil {
		return dayOutput{}, err
	}
	year, month, _ := date.Parts()
	isoYear, isoWeek := date.UTC().ISOWeek()
	return dayOutput{
		Date: date, Weekday: date.Weekday().String(), WeekdayNumber: int(date-date.Monday()) + 1,
		ISOWeek: isoWeek, ISOYear: isoYear, DayOfYear: date.UTC().YearDay(),
		DaysInMonth: datetime.DaysIn(year, month), LeapYear: datetime.DaysIn(year, time.February) == 29,
		Quarter: int(month+2) / 3,
	}, nil
}

// day reads the date. Of a span, such as "week 12", it takes the first day.
func (in dayInput) day(call *tool.Call, how tool.Reading) (datetime.Date, error) {
	if when, err := readStart(call, "date", in.Date, how); err == nil {
		return call.DateOf("date", when.Start, how.Zone)
	}
	return call.ReadDate("date", in.Date, how) // which also takes a time that the clocks skip
}
