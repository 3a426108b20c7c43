package workday

import (
	"slices"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/holiday"
)

// Joint returns the calendar of the days that all the given ones work. Its
// Holidays, Timezone, Hours and FiscalYear are those of the first, and it has no Name. It
// is an error if their weekends together leave no day to work on.
func Joint(first *Calendar, others ...*Calendar) (*Calendar, error) {
	joint := &Calendar{Holidays: first.Holidays, Timezone: first.Timezone, Hours: first.Hours, FiscalYear: first.FiscalYear}
	joint.members = slices.Clone(first.Members())
	for _, other := range others {
		joint.members = append(joint.members, other.Members()...)
	}
	var weekends holiday.Weekdays
	for _, member := range joint.members {
		if !member.overrides.opensAny() {
			weekend, _ := member.weekendOn(datetime.MaxDate)
			weekends |= weekend
		}
	}
	if weekends == everyDay {
		return nil, fault.Invalid("have no working day of the week in common").Next("ask about each by itself")
	}
	return joint, nil
}

// Members returns the calendars that [Joint] made c of, or else c alone. The slice must not be changed.
func (c *Calendar) Members() []*Calendar {
	if c.IsJoint() {
		return c.members
	}
	return []*Calendar{c}
}

// IsJoint reports whether [Joint] made c.
func (c *Calendar) IsJoint() bool { return c.members != nil }

// inAllMembers returns the days of a block that days gives for every member.
func (c *Calendar) inAllMembers(days func(*Calendar, datetime.Date, datetime.Date) uint64, from, to datetime.Date) uint64 {
	common := ^uint64(0)
	for _, member := range c.members {
		common &= days(member, from, to)
	}
	return common
}
