package holiday

import (
	"iter"
	"slices"
	"sort"
	"sync"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// A Calendar is the holidays of a country, of one of its regions or of a
// market. It is safe for concurrent use. The ranges that its methods take
// include both ends, and the slices that they return must not be changed.
//
// A nil or zero Calendar has no holidays, and a weekend of Saturday and Sunday.
type Calendar struct {
	region *region
	// cityZone is set if the calendar was opened by the name of a city.
	cityZone string
}

// A region is one calendar of a [place]: a subdivision's, or the nationwide one.
type region struct {
	place *place
	// index is the region's position in its place. The nationwide calendar is 0.
	index    byte
	code     string
	names    []string
	coverage Coverage
	// See [Calendar.Zones].
	zones       []string
	hasMainZone bool
	// weekends[i] applies from weekendsFrom[i] until the next change.
	weekendsFrom []datetime.Date
	weekends     []Weekdays

	// The dates are decoded on first use, since most calls need only one of the lists.
	listed, customary  periods
	daysOffOnce        sync.Once
	daysOff, estimated []datetime.Date
}

var nowhere = &region{
	place: &place{}, coverage: Widest(),
	weekendsFrom: []datetime.Date{datetime.MinDate}, weekends: []Weekdays{1<<time.Saturday | 1<<time.Sunday},
}

func (c *Calendar) data() *region {
	if c == nil || c.region == nil {
		return nowhere
	}
	return c.region
}

// Code is the ISO 3166 code of the country or region, or the market's code.
func (c *Calendar) Code() string {
	r := c.data()
	if r.nationwide() {
		return r.place.code
	}
	return r.place.code + "-" + r.code
}

// Name is the English name of the place: "Germany", or "Bavaria, Germany".
func (c *Calendar) Name() string {
	r := c.data()
	if r.nationwide() {
		return r.place.name
	}
	return r.names[0] + ", " + r.place.name
}

// Regions lists the regions of c's country.
func (c *Calendar) Regions() []Place { return append([]Place{}, c.data().place.directory().places...) }

// Zones returns the IANA name of one zone for each of the place's clocks, the
// most populous first. hasMain reports whether that one can stand for the whole
// place, as Madrid can for Spain but New York cannot for the United States.
func (c *Calendar) Zones() (zones []string, hasMain bool) {
	if c != nil && c.cityZone != "" {
		return []string{c.cityZone}, true
	}
	return c.data().zones, c.data().hasMainZone
}

// Coverage is the years that c is complete for.
func (c *Calendar) Coverage() Coverage { return c.data().coverage }

// CheckYear returns an [OutsideCoverage] error unless c covers year.
func (c *Calendar) CheckYear(year int) error {
	covered := c.Coverage()
	if year >= covered.StartYear && year <= covered.EndYear {
		return nil
	}
	return fault.New(OutsideCoverage, "the holidays of %s are known from %d to %d, not for %d",
		c.Name(), covered.StartYear, covered.EndYear, year).
		Next("stay within those years, or say that the holidays of %d are not known", year)
}

// Holidays yields the holidays and half days of a range in order. A nationwide
// calendar yields its regions' own too, after the nationwide ones of that date.
func (c *Calendar) Holidays(from, to datetime.Date) iter.Seq[Holiday] {
	r := c.data()
	return r.holidays(&r.listed, r.lists, from, to)
}

// List returns what [Calendar.Holidays] yields.
func (c *Calendar) List(from, to datetime.Date) []Holiday {
	const usual = 16 // holidays in a year
	return slices.AppendSeq(make([]Holiday, 0, usual), c.Holidays(from, to))
}

// Customary returns the days of a range that are no holiday of the whole place,
// but that most people or the banks take off, such as Brazil's Carnival.
func (c *Calendar) Customary(from, to datetime.Date) []Holiday {
	r := c.data()
	return slices.Collect(r.holidays(&r.customary, r.hasCustomary, from, to))
}

// ShowsRegional reports whether c is the nationwide calendar of a country with regions.
func (c *Calendar) ShowsRegional() bool {
	return c.data().nationwide() && len(c.data().place.regions) > 1
}

// Keeps reports whether one of c's [Calendar.Holidays] is a day off all over
// c: neither a half day nor, in a nationwide calendar, a region's own.
func (c *Calendar) Keeps(holiday Holiday) bool {
	return !holiday.HalfDay && (holiday.Nationwide || !c.data().nationwide())
}

// DaysOff returns the dates of the holidays that c keeps, each once.
func (c *Calendar) DaysOff(from, to datetime.Date) []datetime.Date {
	r := c.data()
	r.daysOffOnce.Do(r.decodeDaysOff)
	return datesWithin(r.daysOff, from, to)
}

// Estimated returns those of [Calendar.DaysOff] that may yet move.
func (c *Calendar) Estimated(from, to datetime.Date) []datetime.Date {
	r := c.data()
	r.daysOffOnce.Do(r.decodeDaysOff)
	return datesWithin(r.estimated, from, to)
}

// ExtraWorkdays returns the weekend days that are worked, to make up for days off.
func (c *Calendar) ExtraWorkdays(from, to datetime.Date) []datetime.Date {
	return datesWithin(c.data().place.extraWorkdays, from, to)
}

// Weekend returns the weekend as it is on date, and the last day that it holds.
func (c *Calendar) Weekend(date datetime.Date) (weekend Weekdays, until datetime.Date) {
	r := c.data()
	next, _ := slices.BinarySearch(r.weekendsFrom, date+1)
	next = max(next, 1)
	if next == len(r.weekendsFrom) {
		return r.weekends[next-1], datetime.MaxDate
	}
	return r.weekends[next-1], r.weekendsFrom[next] - 1
}

// Announced reports whether a year's days off and make-up days are all known.
// Some governments decree them a year at a time.
func (c *Calendar) Announced(year int) bool {
	last := c.data().place.announcedThrough
	return last == 0 || year <= last
}

// Note is a sentence that explains an unusual calendar, or "".
func (c *Calendar) Note() string { return c.data().place.note }

func (r *region) nationwide() bool { return r.index == 0 }

func (r *region) has(s *series) bool { return slices.Contains(s.regions, r.index) }

func (r *region) lists(s *series) bool {
	return !s.customary && (r.nationwide() && !s.Nationwide || r.has(s))
}

func (r *region) hasCustomary(s *series) bool { return s.customary && r.has(s) }

func (r *region) decodeDaysOff() {
	off := func(s *series) bool { return r.has(s) && !s.HalfDay && !s.customary }
	r.daysOff = r.place.dates(off)
	r.estimated = r.place.dates(func(s *series) bool { return s.Estimated && off(s) })
}

// holidays yields the dates that the wanted series have in a range. decoded must always come with the same wanted.
func (r *region) holidays(decoded *periods, wanted func(*series) bool, from, to datetime.Date) iter.Seq[Holiday] {
	first, last := Widest().Dates()
	return func(yield func(Holiday) bool) {
		for start := max(from, first) / periodDays * periodDays; start <= min(to, last); start += periodDays {
			for _, e := range entriesWithin(decoded.get(r.place, wanted, start), from, to) {
				if !yield(r.holiday(e)) {
					return
				}
			}
		}
	}
}

func (r *region) holiday(e entry) Holiday {
	holiday := r.place.holiday(e.series)
	holiday.Date, holiday.Weekday = e.date, e.date.Weekday().String()
	if !r.nationwide() {
		holiday.ExceptRegions = nil
	}
	return holiday
}

func entriesWithin(sorted []entry, from, to datetime.Date) []entry {
	sorted = sorted[sort.Search(len(sorted), func(i int) bool { return sorted[i].date >= from }):]
	return sorted[:sort.Search(len(sorted), func(i int) bool { return sorted[i].date > to })]
}

func datesWithin(sorted []datetime.Date, from, to datetime.Date) []datetime.Date {
	start, _ := slices.BinarySearch(sorted, from)
	length, _ := slices.BinarySearch(sorted[start:], to+1)
	return slices.Clip(sorted[start : start+length])
}
