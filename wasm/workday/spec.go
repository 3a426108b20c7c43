package workday

import (
	"maps"
	"slices"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/holiday"
	"github.com/opencode-utilities/opencode-utilities/wasm/schema"
)

// DefaultName is the named calendar that applies when a call gives none.
const DefaultName = "default"

const everyDay holiday.Weekdays = 1<<7 - 1

// Rules describe a calendar as a user writes it.
type Rules struct {
	Country string `json:"country,omitempty"`
	Region  string `json:"region,omitempty" also:"number" doc:"or a large city"`
	Market  string `json:"market,omitempty"`
	// Weekend replaces the country's. "none" means no weekend, and so does a list that is empty but not nil.
	Weekend []string `json:"weekend,omitempty" max:"7" doc:"day names, or none"`
	Closed  []string `json:"closed,omitempty" max:"400" doc:"dates or from/to"`
	Open    []string `json:"open,omitempty" max:"400"`
}

// Named is a calendar in the options.
type Named struct {
	Rules
	Timezone string `json:"timezone,omitempty"`
	Hours    string `json:"hours,omitempty"`
	// FiscalYearStart is read by [datetime.ParseFiscalYear].
	FiscalYearStart string `json:"fiscal_year_start,omitempty" also:"number"`
}

// A Spec is the calendar keys of a tool's input, which embeds it.
type Spec struct {
	Rules
	Calendar string `json:"calendar,omitempty" doc:"name in the options"`
}

// Given reports whether s says anything at all.
func (s Spec) Given() bool {
	return s.Calendar != "" || s.hasPlace() || s.Weekend != nil || len(s.Closed)+len(s.Open) > 0
}

func (r Rules) hasPlace() bool { return r.Country != "" || r.Region != "" || r.Market != "" }

// ResolveOrDefault is [Spec.Resolve], but the calendar named [DefaultName], if
// there is one, applies unless s names a place or another calendar. So Weekend,
// Closed and Open alone adjust the default calendar, and a place replaces it.
func (s Spec) ResolveOrDefault(named map[string]Named) (*Calendar, error) {
	if s.Calendar == "" && !s.hasPlace() {
		s.Calendar = DefaultName
	}
	if s.Calendar == "" {
		name, _ := findName(DefaultName, named)
		s.Rules = s.inCountryOf(named[name].Rules)
	}
	return s.Resolve(named)
}

// Resolve returns the calendar that s describes; an empty s is Monday to Friday.
// Rules given beside a calendar's name are laid over that calendar's own.
func (s Spec) Resolve(named map[string]Named) (*Calendar, error) {
	name, err := findName(s.Calendar, named)
	if err != nil {
		return nil, fault.At("calendar", err)
	}
	var base Named
	if name != "" {
		base = named[name]
	}
	c := &Calendar{Name: name, Timezone: base.Timezone, Hours: base.Hours}
	if err := c.apply(base.Rules); err != nil {
		return nil, fault.At("calendar", err)
	}
	if base.FiscalYearStart != "" {
		c.FiscalYear, err = datetime.ParseFiscalYear(base.FiscalYearStart)
		if err != nil {
			return nil, fault.At("calendar", err)
		}
		c.FiscalYear.NumberedByStart = strings.HasPrefix(c.Holidays.Code()+"-", "JP-")
	}
	if err := c.apply(s.inCountryOf(base.Rules)); err != nil {
		return nil, err
	}
	if c.weekend == everyDay && !c.overrides.opensAny() {
		return nil, fault.At("weekend", fault.Invalid("leaves no working day").Next("list only the days that are not worked"))
	}
	return c, nil
}

// inCountryOf gives a lone region the country of base, if it is one of that country's.
func (r Rules) inCountryOf(base Rules) Rules {
	if r.Region == "" || r.Country != "" || r.Market != "" || base.Country == "" {
		return r
	}
	if _, err := holiday.Open(base.Country, r.Region, ""); err == nil {
		r.Country = base.Country
	}
	return r
}

func (c *Calendar) apply(rules Rules) (err error) {
	if rules.hasPlace() {
		c.Holidays, err = holiday.Open(rules.Country, rules.Region, rules.Market)
		if err != nil {
			return err
		}
	}
	if rules.Weekend != nil {
		c.ownWeekend = true
		c.weekend, err = parseWeekend(rules.Weekend)
		if err != nil {
			return fault.At("weekend", err)
		}
	}
	c.overrides, err = c.overrides.with(rules.Closed, rules.Open)
	return err
}

// findName returns a calendar's name as the options spell it, or "" for none.
func findName(name string, named map[string]Named) (string, error) {
	if _, found := named[name]; found || name == "" {
		return name, nil
	}
	names := slices.Sorted(maps.Keys(named))
	if at := slices.IndexFunc(names, func(known string) bool { return strings.EqualFold(known, name) }); at >= 0 {
		return names[at], nil
	}
	if strings.EqualFold(name, DefaultName) {
		return "", nil
	}
	err := fault.Invalid("the calendars option has none named %s", fault.Quote(name))
	if len(names) == 0 {
		return "", err.Next("give country or market instead")
	}
	return "", err.Next("use one of %s, or give country or market", strings.Join(names, ", "))
}

// parseWeekend reads day names. An item may hold several, or a run such as Fri-Sun.
func parseWeekend(items []string) (weekend holiday.Weekdays, err error) {
	for i, item := range items {
		if len(item) > maxText {
			return 0, fault.At(schema.Item(i), fault.Invalid("is too long to be days of the week"))
		}
		words := strings.FieldsFunc(strings.ToLower(item), func(r rune) bool { return strings.ContainsRune(" ,;/&", r) })
		if len(words) == 0 {
			words = []string{item}
		}
		for _, word := range words {
			if word == "none" || word == "and" {
				continue
			}
			from, to, isRun := strings.Cut(strings.ReplaceAll(word, "–", "-"), "-")
			first, known := datetime.WeekdayNamed(from)
			last, alsoKnown := datetime.WeekdayNamed(to)
			if !known || isRun && !alsoKnown {
				return 0, fault.At(schema.Item(i), fault.Invalid("%s is not a day of the week", fault.Quote(word)).
					Next(`use English day names, such as ["Friday", "Saturday"], or "none"`))
			}
			weekend |= 1 << first
			for isRun && first != last {
				first = (first + 1) % 7
				weekend |= 1 << first
			}
		}
	}
	return weekend, nil
}
