// Package holiday knows the days off of every country, their regions and many
// financial markets, with the weekends and make-up working days that go with
// them. The data is a generated table; a place is inflated on first use.
package holiday

import (
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// OutsideCoverage is the code for a year that the table has no data for.
const OutsideCoverage fault.Code = "HOLIDAY_COVERAGE"

// A Holiday is a day off, or a half day. Its slices are shared: do not change them.
type Holiday struct {
	Date       datetime.Date `json:"date"`
	Weekday    string        `json:"weekday"`
	Name       string        `json:"name"`
	LocalName  string        `json:"local_name,omitempty"`
	Nationwide bool          `json:"nationwide"`
	// Regions names those that have a holiday that is not nationwide.
	Regions []string `json:"regions"`
	// ExceptRegions names those that work on a nationwide holiday.
	ExceptRegions []string `json:"except_regions,omitempty"`
	// Observed marks a day off in lieu of another.
	Observed bool `json:"observed,omitempty"`
	// Estimated marks a date that depends on a moon sighting or a proclamation, and may move.
	Estimated bool `json:"estimated,omitempty"`
	// HalfDay marks a working day that ends early.
	HalfDay bool `json:"half_day,omitempty"`
	// Places says whose day it is in a list that covers several places. A [Calendar] leaves it empty.
	Places []string `json:"places,omitempty"`
}

// Coverage is the years for which a calendar is complete, both included.
type Coverage struct {
	StartYear int `json:"start_year"`
	EndYear   int `json:"end_year"`
}

// Widest is the coverage of the table as a whole. Many places have less.
func Widest() Coverage { return Coverage{1970, 2100} }

// Dates returns the first and last day covered.
func (c Coverage) Dates() (first, last datetime.Date) {
	return datetime.NewDate(c.StartYear, time.January, 1), datetime.NewDate(c.EndYear, time.December, 31)
}

// Weekdays is a set of days of the week, with Sunday in its lowest bit.
type Weekdays uint8

// Has reports whether day is in the set.
func (w Weekdays) Has(day time.Weekday) bool { return w>>day&1 != 0 }
