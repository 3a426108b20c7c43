package options

import (
	"maps"
	"slices"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/workday"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

// Calendars are a user's work calendars, by name.
type Calendars map[string]workday.Named

// calendarRules stand in for the messages of package workday, which quote the value.
var calendarRules = map[string]string{
	"country": "must be a country's ISO 3166 code or English name",
	"region":  "must be a large city, or a region that time_holidays lists in mode places; add country if the name is ambiguous",
	"market":  "must be a market that time_holidays lists in mode places, with no other place beside it",
	"weekend": "must be English day names that leave a working day",
	"closed":  "must be a date such as 2026-12-24, or a range such as 2026-12-24/2026-12-31",
	"open":    "must be a date such as 2026-12-19, or a range such as 2026-12-19/2026-12-20",
	"hours":   "must be spans such as 09:00-17:00, or 09:00-12:00,13:00-18:00",
}

func (c Calendars) check() error {
	for _, name := range slices.Sorted(maps.Keys(c)) {
		if err := checkCalendar(c[name]); err != nil {
			return fault.At(name, err)
		}
	}
	return nil
}

func checkCalendar(named workday.Named) error {
	calendar, err := workday.Spec{Rules: named.Rules}.Resolve(nil)
	if err == nil {
		_, err = calendar.Schedule(named.Hours, nil)
	}
	if fault.Is(err, fault.Internal) {
		return err
	}
	if err != nil {
		key := fault.From(err).Key
		field, _, _ := strings.Cut(key, "[")
		return fault.At(key, fault.Invalid("%s", calendarRules[field]))
	}
	if named.FiscalYearStart != "" {
		if _, err := datetime.ParseFiscalYear(named.FiscalYearStart); err != nil {
			return fault.At("fiscal_year_start", fault.Invalid("must be a month, or a month and a day up to the 28th, such as April or April 6"))
		}
	}
	return fault.At("timezone", checkZone(named.Timezone))
}

func checkZone(name string) error {
	if name == "" {
		return nil
	}
	if _, err := zone.Load(name); err != nil {
		return fault.Invalid("must name one time zone, such as Europe/Berlin")
	}
	return nil
}
