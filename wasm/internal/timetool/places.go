package timetool

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/holiday"
	"github.com/opencode-utilities/opencode-utilities/wasm/schema"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
	"github.com/opencode-utilities/opencode-utilities/wasm/workday"
)

// readPlaces returns the calendar of the days on which all of places work, or
// what [readCalendar] returns if there are none. The weekend, closed and open
// keys of spec apply to each place. A place in spec is one more, unless it only
// gives the country of some of them.
func readPlaces(call *tool.Call, spec workday.Spec, places []string, asked askedDays) (*workday.Calendar, error) {
	if len(places) == 0 {
		return readCalendar(call, spec, asked)
	}
	if err := readOverrides(call, spec, asked); err != nil {
		return nil, err
	}
	var members []*workday.Calendar
	namesOneMore := cmp.Or(spec.Calendar, spec.Country, spec.Region, spec.Market) != ""
	for i, text := range places {
		one, err := placeNamed(call, text, spec.Country)
		if err != nil {
			return nil, fault.At("places"+schema.Item(i), err)
		}
		if one.Region != "" && cmp.Or(spec.Calendar, spec.Region, spec.Market) == "" {
			namesOneMore = false
		}
		one.Weekend, one.Closed, one.Open = spec.Weekend, spec.Closed, spec.Open
		member, err := one.Resolve(call.Options.Calendars)
		if err != nil {
			return nil, err
		}
		members = append(members, member)
	}
	if namesOneMore {
		member, err := spec.Resolve(call.Options.Calendars)
		if err != nil {
			return nil, err
		}
		members = slices.Insert(members, 0, member)
	}
	members = withoutRepeats(members)
	joint, err := workday.Joint(members[0], members[1:]...)
	return joint, fault.At("places", err)
}

// placeNamed reads a name as the first that it fits of: a calendar in the options,
// a region of country, any country, region or city, and a market.
func placeNamed(call *tool.Call, text, country string) (spec workday.Spec, err error) {
	if isCalendarName(call, text) || strings.EqualFold(text, workday.DefaultName) {
		return workday.Spec{Calendar: text}, nil
	}
	if text == "me" || text == "Me" { // ME is Montenegro
		return workday.Spec{Calendar: workday.DefaultName}, nil
	}
	if country != "" {
		if _, err := holiday.Open(country, text, ""); err == nil {
			return workday.Spec{Rules: workday.Rules{Country: country, Region: text}}, nil
		}
	}
	_, err = holiday.Open(text, "", "")
	if err == nil {
		return workday.Spec{Rules: workday.Rules{Country: text}}, nil
	}
	if _, err := holiday.Open("", "", text); err == nil {
		return workday.Spec{Rules: workday.Rules{Market: text}}, nil
	}
	return spec, withKey("", err).Next("give one country, region, large city, market or calendar's name in each item")
}

// withKey returns err with key in place of the one that it blames, which the call does not have.
func withKey(key string, err error) *fault.Error {
	blamed := *fault.From(err)
	blamed.Key = key
	return &blamed
}

func isCalendarName(call *tool.Call, text string) bool {
	for name := range call.Options.Calendars {
		if strings.EqualFold(name, text) {
			return true
		}
	}
	return false
}

func withoutRepeats(calendars []*workday.Calendar) (distinct []*workday.Calendar) {
	for _, calendar := range calendars {
		if !slices.ContainsFunc(distinct, func(other *workday.Calendar) bool { return labelOf(other) == labelOf(calendar) }) {
			distinct = append(distinct, calendar)
		}
	}
	return distinct
}

// labelOf is what a result calls one of several places.
func labelOf(calendar *workday.Calendar) string {
	return cmp.Or(calendar.Name, calendar.Holidays.Name(), workday.DefaultName)
}

// placeOf names the place of a calendar, or all the places of a joint one.
func placeOf(calendar *workday.Calendar) string {
	if !calendar.IsJoint() {
		return calendar.Holidays.Name()
	}
	var labels []string
	for _, member := range calendar.Members() {
		labels = append(labels, labelOf(member))
	}
	return strings.Join(labels, "; ")
}

// holidaysOfPlaces lists, in order, the holidays and closed days of a joint
// calendar's members. One that several of them share is listed once. The holidays
// that only some regions of a member have are returned apart.
func holidaysOfPlaces(joint *workday.Calendar, span days) (own, regional []holiday.Holiday) {
	own, regional = []holiday.Holiday{}, []holiday.Holiday{}
	for _, member := range joint.Members() {
		label := []string{labelOf(member)}
		for day := range member.Holidays.Holidays(span.from, span.to) {
			day.Places = label
			worked, _ := member.IsWorkday(day.Date)
			switch {
			case member.Holidays.ShowsRegional() && !day.Nationwide:
				regional = append(regional, day)
			case !worked || day.HalfDay: // a calendar may be open on a holiday
				day.LocalName, day.Regions, day.ExceptRegions = "", []string{}, nil
				own = append(own, day)
			}
		}
		for date := range member.Closures(span.from, span.to) {
			own = append(own, holiday.Holiday{Date: date, Weekday: date.Weekday().String(), Name: "Closed", Regions: []string{}, Places: label})
		}
	}
	slices.SortStableFunc(own, byDate)
	slices.SortStableFunc(regional, byDate)
	return mergeShared(own), regional
}

// holidaysOf yields, in order, the days off of the whole of a calendar's place, or of any of its places.
func holidaysOf(calendar *workday.Calendar, from, to datetime.Date) iter.Seq[holiday.Holiday] {
	return func(yield func(holiday.Holiday) bool) {
		if !calendar.IsJoint() {
			for day := range calendar.Holidays.Holidays(from, to) {
				if calendar.Holidays.Keeps(day) && !yield(day) {
					return
				}
			}
			return
		}
		for ; from <= to; from += 365 { // a year at a time, since the caller may want few of a century's
			year, _ := holidaysOfPlaces(calendar, days{from, min(from+364, to)})
			for _, day := range year {
				if !day.HalfDay && !yield(day) {
					return
				}
			}
		}
	}
}

func byDate(a, b holiday.Holiday) int { return cmp.Compare(a.Date, b.Date) }

// mergeShared makes one entry of those in a sorted list that have the same date and name.
func mergeShared(sorted []holiday.Holiday) []holiday.Holiday {
	merged, firstOfDate := sorted[:0], 0
	for _, day := range sorted {
		if len(merged) > 0 && merged[firstOfDate].Date != day.Date {
			firstOfDate = len(merged)
		}
		at := slices.IndexFunc(merged[firstOfDate:], func(other holiday.Holiday) bool {
			return other.Name == day.Name && other.HalfDay == day.HalfDay
		})
		if at < 0 {
			merged = append(merged, day)
			continue
		}
		shared := &merged[firstOfDate+at]
		shared.Places = slices.Concat(shared.Places, day.Places)
		shared.Nationwide, shared.Estimated = shared.Nationwide && day.Nationwide, shared.Estimated || day.Estimated
	}
	return merged
}

// listOfPlaces is [listHolidays] for a joint calendar.
func listOfPlaces(joint *workday.Calendar, span days, withRegional bool) *holidayList {
	own, regional := holidaysOfPlaces(joint, span)
	list := &holidayList{Holidays: own, RegionalNotListed: len(regional), ExtraWorkdays: []datetime.Date{}}
	if withRegional {
		list.Holidays, list.RegionalNotListed = slices.Concat(own, regional), 0
		slices.SortStableFunc(list.Holidays, byDate)
	}
	for _, member := range joint.Members() {
		list.ExtraWorkdays = append(list.ExtraWorkdays, member.Holidays.ExtraWorkdays(span.from, span.to)...)
	}
	slices.Sort(list.ExtraWorkdays)
	list.Count, list.ExtraWorkdays = len(list.Holidays), slices.Compact(list.ExtraWorkdays)
	return list
}

// nextOfPlaces is [nextHolidays] for a joint calendar. It lists its last date whole, so that no place is left out.
func nextOfPlaces(joint *workday.Calendar, from datetime.Date, count int, withRegional bool) (*holidayList, datetime.Date) {
	listed := func(span days) *holidayList {
		list := listOfPlaces(joint, span, withRegional)
		list.Holidays = slices.DeleteFunc(list.Holidays, func(day holiday.Holiday) bool { return day.HalfDay && !withRegional })
		list.Count, list.RegionalNotListed = len(list.Holidays), 0
		return list
	}
	_, last := joint.Coverage().Dates()
	for start := from; start <= last; start += 365 {
		year := listed(days{start, min(start+364, last)})
		if year.Count >= count {
			last = year.Holidays[count-1].Date
			break
		}
		count -= year.Count
	}
	return listed(days{from, last}), last
}

// checkPlaces is [checkHoliday] for a joint calendar.
func checkPlaces(joint *workday.Calendar, date datetime.Date) (*holidayCheck, error) {
	check := &holidayCheck{Date: date, Weekday: date.Weekday().String()}
	own, regional := holidaysOfPlaces(joint, days{date, date})
	check.IsHoliday = slices.ContainsFunc(own, func(day holiday.Holiday) bool { return !day.HalfDay })
	if found := slices.Concat(own, regional); len(found) > 0 {
		check.Holiday, check.Others = &found[0], found[1:]
	}
	for _, member := range joint.Members() {
		worked, err := member.IsWorkday(date)
		if err != nil {
			return nil, err
		}
		if !worked {
			check.Off = append(check.Off, labelOf(member))
		}
	}
	check.IsBusinessDay = check.Off == nil
	return check, nil
}
