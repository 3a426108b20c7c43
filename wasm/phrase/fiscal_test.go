package phrase_test

import (
	"testing"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/phrase"
)

func TestFiscalYears(t *testing.T) {
	for fiscal, cases := range map[datetime.FiscalYear]map[string]string{
		{}: {
			"FY27": "!not known", "next fiscal year": "!not known", "fiscal Q3": "!not known",
			"Q3 CY27": "2027-07-01..2027-09-30", "Q1 next year": "2028-01-01..2028-03-31", "calendar year 2028": "2028-01-01..2028-12-31",
		},
		{Month: time.January, Day: 1}: {"FY27": "2027-01-01..2027-12-31"},
		{Month: time.October, Day: 1}: {
			"FY27": "2026-10-01..2027-09-30", "fiscal 2028": "2027-10-01..2028-09-30", "FY 2026/27": "2026-10-01..2027-09-30",
			"FY'28": "2027-10-01..2028-09-30", "this fiscal year": "2027-10-01..2028-09-30", "last FY": "2026-10-01..2027-09-30",
			"next fiscal year": "2028-10-01..2029-09-30",
			"Q1":               "2027-10-01..2027-12-31", "Q3": "2028-04-01..2028-06-30", "H2": "2028-04-01..2028-09-30",
			"Q3 FY27": "2027-04-01..2027-06-30", "FY27Q3": "2027-04-01..2027-06-30", "3Q FY27": "2027-04-01..2027-06-30",
			"Q1 2027": "2026-10-01..2026-12-31", "Q1 next year": "2028-10-01..2028-12-31",
			"the third quarter of fiscal year 2027": "2027-04-01..2027-06-30", "Q2 of next fiscal year": "2029-01-01..2029-03-31",
			"calendar Q3": "2028-07-01..2028-09-30", "Q3 CY2027": "2027-07-01..2027-09-30", "FY27 to FY28": "2026-10-01..2028-09-30",
			"end of the fiscal year": "2028-09-30", "fiscal year end": "2028-09-30", "FYTD": "2027-10-01..2027-11-15",
			"end of the year": "2027-12-31", "last Friday of FY27": "2027-09-24", "Q5 FY27": "!",
		},
		{Month: time.February, Day: 1}: {
			"end of the quarter": "2028-01-31", "EOQ": "2028-01-31", "next quarter": "2028-02-01..2028-04-30", "QTD": "2027-11-01..2027-11-15",
			"last fiscal quarter": "2027-08-01..2027-10-31", "next calendar quarter": "2028-01-01..2028-03-31",
		},
		{Month: time.April, Day: 6}:                        {"FY2027-28": "2027-04-06..2028-04-05", "this quarter": "2027-10-06..2028-01-05"},
		{Month: time.April, Day: 1, NumberedByStart: true}: {"FY2027": "2027-04-01..2028-03-31", "Q4": "2028-01-01..2028-03-31"},
	} {
		context := phrase.Context{
			Now:        time.Date(2027, time.November, 15, 10, 0, 0, 0, time.UTC),
			FiscalYear: func() datetime.FiscalYear { return fiscal },
		}
		for text, want := range cases {
			check(t, context, text, want)
		}
	}
}

func FuzzFiscal(f *testing.F) {
	for _, text := range []string{"Q3 FY27", "FY 2026/27 H1", "end of next fiscal quarter", "calendar Q3 of last year", "FY9999", "Q4 0001"} {
		f.Add(text)
	}
	context := wednesday(f)
	context.FiscalYear = func() datetime.FiscalYear { return datetime.FiscalYear{Month: time.April, Day: 6} }
	f.Fuzz(func(t *testing.T, text string) { checkSound(t, context, text) })
}
