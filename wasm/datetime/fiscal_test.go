package datetime_test

import (
	"testing"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
)

func TestParseFiscalYear(t *testing.T) {
	for want, texts := range map[datetime.FiscalYear][]string{
		{Month: time.April, Day: 1}: {"April", "apr", "4", "04", "04-01", "--04-01", "1st April"},
		{Month: time.April, Day: 6}: {"April 6", "6 April", "April 6th", "04-06"},
		{}:                          {"", "13", "0", "April 31", "spring", "April May", "2027-04-01", "04/06"},
	} {
		for _, text := range texts {
			if got, err := datetime.ParseFiscalYear(text); got != want || (err == nil) != (want.Month != 0) {
				t.Errorf("%q gives %v, %v; want %v", text, got, err, want)
			}
		}
	}
}

func TestEveryDateIsInTheFiscalMonthThatLocateGives(t *testing.T) {
	for month := range time.December + 1 {
		fiscal := datetime.FiscalYear{Month: month, Day: int(month) * 9 % 29, NumberedByStart: month%2 == 1}
		for day := range 800 {
			date := datetime.NewDate(2027, time.January, day)
			year, months := fiscal.Locate(date)
			if first, last := fiscal.Months(year, months, 1); months > 11 || date < first || date > last {
				t.Fatalf("%v is not in month %d of %d for %v", date, months, year, fiscal)
			}
		}
	}
}
