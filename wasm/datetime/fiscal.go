package datetime

import (
	"strconv"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// A FiscalYear says when an organisation's years begin. Each is numbered after
// the calendar year in which it ends, unless NumberedByStart is set. The zero
// FiscalYear is the calendar year.
type FiscalYear struct {
	// Month and Day are those of the first day. Day is at most 28, so that every quarter has it.
	Month time.Month
	Day   int
	// NumberedByStart numbers a year after the calendar year in which it begins, as Japan does.
	NumberedByStart bool
}

// ParseFiscalYear reads the start of a fiscal year: "April", "4", "April 6", "6 April" or "04-06".
func ParseFiscalYear(text string) (FiscalYear, error) {
	var month time.Month
	var numbers []int
	for _, word := range strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return strings.ContainsRune(" -", r) }) {
		if named, ok := MonthNamed(word); ok && month == 0 {
			month = named
			continue
		}
		number, _ := strconv.Atoi(strings.TrimRight(word, "stndrh")) // any other word gives 0, which is refused below
		numbers = append(numbers, number)
	}
	if month == 0 && len(numbers) > 0 {
		month, numbers = time.Month(numbers[0]), numbers[1:]
	}
	day := append(numbers, 1)[0]
	if month < time.January || month > time.December || len(numbers) > 1 || day < 1 || day > 28 {
		return FiscalYear{}, fault.Invalid("must be a month, or a month and a day up to the 28th").Next("write it like April or April 6")
	}
	return FiscalYear{Month: month, Day: day}, nil
}

// IsCalendarYear reports whether f's years begin on 1 January.
func (f FiscalYear) IsCalendarYear() bool { return f.Month <= time.January && f.Day <= 1 }

// Months returns the first and last day of count months, which begin so many
// months into a fiscal year. Months(2027, 6, 3) is the third quarter of 2027.
func (f FiscalYear) Months(year, offset, count int) (first, last Date) {
	if !f.NumberedByStart && !f.IsCalendarYear() {
		year--
	}
	month, day := max(f.Month, time.January)+time.Month(offset), max(f.Day, 1)
	return NewDate(year, month, day), NewDate(year, month+time.Month(count), day) - 1
}

// Locate returns the fiscal year that holds a date, and how many of its months have ended by then.
func (f FiscalYear) Locate(date Date) (year, months int) {
	year = date.Year() + 1
	for first, _ := f.Months(year, 0, 12); first > date; first, _ = f.Months(year, 0, 12) {
		year--
	}
	for _, last := f.Months(year, 0, 1); last < date; _, last = f.Months(year, months, 1) {
		months++
	}
	return year, months
}
