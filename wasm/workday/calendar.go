// Package workday is the one definition of a working day and of working hours.
//
// A day is worked unless it is on the weekend or a holiday. A country's make-up
// days are worked all the same, and a calendar's own closed and open dates have
// the last word.
package workday

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/holiday"
)

// A Calendar says which days are worked. It is safe for concurrent use. Outside
// the years for which its holidays are known, its methods return a
// [holiday.OutsideCoverage] error. The zero Calendar works Monday to Friday.
type Calendar struct {
	// Holidays is nil for a calendar with no country or market.
	Holidays *holiday.Calendar
	// Name, Timezone and Hours come from a named calendar, and may be empty.
	Name, Timezone, Hours string
	// FiscalYear is zero unless a named calendar has one.
	FiscalYear datetime.FiscalYear

	// weekend replaces that of Holidays if ownWeekend is set.
	weekend    holiday.Weekdays
	ownWeekend bool
	overrides  overrides
	// members, if there are any, decide which days are worked. See [Joint].
	members []*Calendar
}

// Coverage returns the years for which all of c's holidays are known.
func (c *Calendar) Coverage() holiday.Coverage {
	covered := c.Holidays.Coverage()
	for _, member := range c.members {
		own := member.Holidays.Coverage()
		covered = holiday.Coverage{StartYear: max(covered.StartYear, own.StartYear), EndYear: min(covered.EndYear, own.EndYear)}
	}
	return covered
}

// bounds returns the first and last day that c knows about.
func (c *Calendar) bounds() (first, last datetime.Date) {
	if c.Holidays == nil && !slices.ContainsFunc(c.members, func(member *Calendar) bool { return member.Holidays != nil }) {
		return datetime.MinDate, datetime.MaxDate
	}
	return c.Coverage().Dates()
}

// IsWorkday reports whether date is worked.
func (c *Calendar) IsWorkday(date datetime.Date) (bool, error) {
	if err := c.check(date); err != nil {
		return false, err
	}
	return c.worked(date, date) != 0, nil
}

// Count returns the working days from one date to another, both included. It is
// negative when to is the earlier.
func (c *Calendar) Count(from, to datetime.Date) (int, error) {
	if to < from {
		count, err := c.Count(to, from)
		return -count, err
	}
	if err := c.check(from, to); err != nil {
		return 0, err
	}
	return c.count(from, to), nil
}

func (c *Calendar) count(from, to datetime.Date) (count int) {
	for ; from <= to; from += blockDays {
		count += bits.OnesCount64(c.worked(from, min(from+blockDays-1, to)))
	}
	return count
}

// Add returns the n'th working day after date, or before it when n is negative.
// date itself never counts. For zero it is date if that is worked, or else the
// next working day.
func (c *Calendar) Add(date datetime.Date, n int) (datetime.Date, error) {
	if err := c.check(date); err != nil {
		return 0, err
	}
	switch {
	case n < 0:
		return c.backward(date-1, -n)
	case n == 0:
		return c.forward(date, 1)
	default:
		return c.forward(date+1, n)
	}
}

func (c *Calendar) forward(from datetime.Date, n int) (datetime.Date, error) {
	_, last := c.bounds()
	for ; from <= last; from += blockDays {
		days := c.worked(from, min(from+blockDays-1, last))
		count := bits.OnesCount64(days)
		if n <= count {
			return from + nth(days, n), nil
		}
		n -= count
	}
	return 0, c.check(last + 1)
}

func (c *Calendar) backward(to datetime.Date, n int) (datetime.Date, error) {
	first, _ := c.bounds()
	for ; to >= first; to -= blockDays {
		from := max(to-blockDays+1, first)
		days := c.worked(from, to)
		count := bits.OnesCount64(days)
		if n <= count {
			return from + nth(days, count-n+1), nil
		}
		n -= count
	}
	return 0, c.check(first - 1)
}

// nth returns the position of the n'th lowest bit that is set.
func nth(days uint64, n int) datetime.Date {
	for range n - 1 {
		days &= days - 1
	}
	return datetime.Date(bits.TrailingZeros64(days))
}

// Days are tested in blocks, with one bit of a uint64 for each day, so that a
// count over a century takes hundreds of steps and not tens of thousands.
const blockDays = 64

// worked returns the working days of one block as a bit mask. The lowest bit is from.
func (c *Calendar) worked(from, to datetime.Date) uint64 {
	if c.IsJoint() {
		return c.inAllMembers((*Calendar).worked, from, to)
	}
	days := c.weekdays(from, to)
	for _, date := range c.Holidays.DaysOff(from, to) {
		days &^= 1 << (date - from)
	}
	for _, date := range c.Holidays.ExtraWorkdays(from, to) {
		days |= 1 << (date - from)
	}
	return c.overrides.apply(days, from, to)
}

// weekdays is [Calendar.worked] with only the weekend taken out.
func (c *Calendar) weekdays(from, to datetime.Date) (days uint64) {
	if c.IsJoint() {
		return c.inAllMembers((*Calendar).weekdays, from, to)
	}
	for start := from; start <= to; {
		weekend, until := c.weekendOn(start)
		until = min(until, to)
		// Rotate the week's seven bits to begin at from's weekday, and repeat them across the block.
		week := uint64(^weekend & everyDay)
		week = (week | week<<7) >> from.Weekday() & uint64(everyDay)
		const everySeventhBit = 0x8102040810204081
		days |= week * everySeventhBit & mask(start-from, until-from)
		start = until + 1
	}
	return days
}

// mask sets the bits from first to last.
func mask(first, last datetime.Date) uint64 { return (2<<(last-first) - 1) << first }

func (c *Calendar) weekendOn(date datetime.Date) (weekend holiday.Weekdays, until datetime.Date) {
	if c.ownWeekend {
		return c.weekend, datetime.MaxDate
	}
	return c.Holidays.Weekend(date)
}

// WorksAllWeek reports whether c was given a weekend of no days.
func (c *Calendar) WorksAllWeek() bool { return c.ownWeekend && c.weekend == 0 }

// Skips reports whether date is off although it is not on the weekend.
func (c *Calendar) Skips(date datetime.Date) bool {
	return c.weekdays(date, date)&^c.worked(date, date) != 0
}

func (c *Calendar) check(dates ...datetime.Date) error {
	for _, member := range c.members {
		if err := member.check(dates...); err != nil {
			return err
		}
	}
	first, last := c.bounds()
	for _, date := range dates {
		switch {
		case date >= first && date <= last:
		case c.Holidays != nil:
			return c.Holidays.CheckYear(date.Year())
		default:
			return date.Check()
		}
	}
	return nil
}

// Doubts returns a sentence for each reason why an answer about a range of days
// may yet change, such as a holiday whose date is estimated. Usually there is none.
func (c *Calendar) Doubts(from, to datetime.Date) (doubts []string) {
	if c.IsJoint() {
		for _, member := range c.members {
			doubts = append(doubts, member.Doubts(from, to)...)
		}
		return doubts
	}
	from, to = min(from, to), max(from, to)
	if note := c.Holidays.Note(); note != "" {
		doubts = append(doubts, note)
	}
	// An estimate is usually out by a day at most, which may move it into the range.
	if dates := c.Holidays.Estimated(from-1, to+1); len(dates) > 0 {
		doubts = append(doubts, fmt.Sprintf("Holidays on estimated dates may move; the first is %v.", dates[0]))
	}
	for year := from.Year(); year <= to.Year(); year++ {
		if !c.Holidays.Announced(year) {
			return append(doubts, fmt.Sprintf(
				"The extra days off and make-up working days of %s for %d are not yet announced, or not yet in the data.", c.Holidays.Name(), year))
		}
	}
	return doubts
}
