package phrase

import (
	"slices"
	"strings"
	"time"

	"github.com/rickar/cal/v2"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/fold"
	"github.com/opencode-utilities/opencode-utilities/wasm/holiday"
)

// orthodoxCountries keep Easter by the Julian calendar.
var orthodoxCountries = []string{"BG", "CY", "ET", "GE", "GR", "MD", "ME", "MK", "RO", "RS", "RU", "UA"}

// ownCalendar returns the holidays of the reader's country, or nil.
func (p *parser) ownCalendar() *holiday.Calendar {
	if p.Holidays == nil {
		return nil
	}
	calendar, err := p.Holidays()
	p.fail(err)
	return calendar
}

// holidayNames maps the folded names of a calendar's holidays in a year to their days.
func holidayNames(calendar *holiday.Calendar, year int) map[string]*namedDay {
	days := map[string]*namedDay{}
	whole := monthsFrom(year, time.January, 12)
	for found := range calendar.Holidays(whole.first, whole.last) {
		for _, key := range keysOf(found) {
			days[key] = &namedDay{names: []string{found.Name}, country: calendar.Code()}
		}
	}
	return days
}

// keysOf returns the folded names of a holiday. "Diwali (Deepavali)" has two.
func keysOf(found holiday.Holiday) (keys []string) {
	if found.Observed {
		return nil
	}
	for name := range strings.FieldsFuncSeq(found.Name+";"+found.LocalName, func(r rune) bool { return r == '(' || r == ';' }) {
		keys = append(keys, fold.Name(name))
	}
	return keys
}

// countryAfter reads the "in Canada" after a day's name.
func (p *parser) countryAfter() *holiday.Calendar {
	const maxTokens = 4
	start := p.at
	if p.take("in") {
		for end := min(p.at+maxTokens, len(p.tokens)); end > p.at; end-- {
			name := p.text[p.tokens[p.at].start:p.tokens[end-1].end]
			if strings.Trim(name, "0123456789,() ") != name || p.tokens[end-1].text == "the" {
				continue
			}
			if calendar, err := holiday.Open(name, "", ""); err == nil && calendar != nil {
				p.at = end
				return calendar
			}
		}
	}
	p.at = start
	return nil
}

// datesOf returns a named day as a function of the year. It follows the country
// that the text names, if any, then the reader's own, and then the day's.
func (p *parser) datesOf(day *namedDay, named *holiday.Calendar) func(year int) (period, error) {
	if day.country == "" && !day.afterEaster {
		return byRule(day.rule)
	}
	calendar, country := named, ""
	if calendar == nil {
		calendar = p.ownCalendar()
	}
	if calendar != nil {
		country, _, _ = strings.Cut(calendar.Code(), "-")
	}
	follow := func(place string) { p.assume(day.names[0] + " as in " + place) }
	switch {
	case day.afterEaster && slices.Contains(orthodoxCountries, country):
		follow(calendar.Name())
		julian := *day.rule
		julian.Julian = true
		return byRule(&julian)
	case day.afterEaster:
		return byRule(day.rule)
	case day.names[0] == "Mother's Day" && (country == "GB" || country == "IE"):
		follow(calendar.Name())
		return byRule(namedDays()["motheringsunday"].rule)
	case calendar != nil && country != "US" && len(occurrences(day, calendar, p.Now.Year())) > 0, day.rule == nil && named != nil:
	case named != nil && country != "US":
		p.fail(fault.Invalid("%s is not a holiday in %s", day.names[0], named.Name()).Next("give the date"))
	case day.rule != nil:
		follow("the United States")
		return byRule(day.rule)
	case country != "US" || len(occurrences(day, calendar, p.Now.Year())) == 0 || day.country == "CA":
		home, err := holiday.Open(day.country, "", "")
		if err != nil {
			return func(int) (period, error) { return period{}, err }
		}
		calendar = home
	}
	follow(calendar.Name())
	return func(year int) (period, error) { return p.fromTable(day, calendar, year) }
}

func byRule(rule *cal.Holiday) func(year int) (period, error) {
	return func(year int) (period, error) {
		midnight, _ := rule.Calc(year)
		if midnight.IsZero() {
			return period{}, fault.Invalid("%s was not kept in %d", rule.Name, year)
		}
		// cal works in the system's zone, where a clock change may skip midnight.
		return oneDay(datetime.DateOf(midnight.Add(halfDay))), nil
	}
}

// occurrences lists a calendar's holidays in a year that have one of a day's names.
func occurrences(day *namedDay, calendar *holiday.Calendar, year int) (matches []holiday.Holiday) {
	whole := monthsFrom(year, time.January, 12)
	var wanted []string
	for _, name := range day.names {
		wanted = append(wanted, fold.Name(name))
	}
	for found := range calendar.Holidays(whole.first, whole.last) {
		if found.Name == day.names[0] && !found.Observed || slices.ContainsFunc(keysOf(found), func(key string) bool { return slices.Contains(wanted, key) }) {
			matches = append(matches, found)
		}
	}
	return matches
}

// fromTable returns the first day of a holiday in a year.
func (p *parser) fromTable(day *namedDay, calendar *holiday.Calendar, year int) (period, error) {
	if err := calendar.CheckYear(year); err != nil {
		return period{}, err
	}
	matches := occurrences(day, calendar, year)
	if slices.ContainsFunc(matches, calendar.Keeps) {
		matches = slices.DeleteFunc(matches, func(found holiday.Holiday) bool { return !calendar.Keeps(found) })
	}
	if len(matches) == 0 {
		return period{}, fault.Invalid("%s has no %s in %d", calendar.Name(), day.names[0], year)
	}
	first, last := matches[0], matches[len(matches)-1]
	const maxFestivalDays, minLunarYearDays = 10, 350
	if gap := last.Date - first.Date; gap > maxFestivalDays && gap < minLunarYearDays {
		return period{}, fault.Invalid("%s has several dates in %s, such as %s and %s", day.names[0], calendar.Name(), first.Date, last.Date).
			Next("give the date; time_holidays lists them by region")
	}
	if first.Estimated {
		p.assume("an estimated date, which may move by a day")
	}
	return oneDay(first.Date), nil
}
