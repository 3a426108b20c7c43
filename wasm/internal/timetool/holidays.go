package timetool

import (
	"cmp"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/holiday"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
	"github.com/opencode-utilities/opencode-utilities/wasm/workday"
)

var _ = define(tool.Spec{
	Name: "time_holidays",
	Description: "Public holidays of a country, region or market: list a year, check a date, or find the next.\n" +
		"Without region, regional holidays are shown too, but only a nationwide one makes is_holiday true. " +
		"Mode next starts after date. Mode places lists the countries and markets, or one country's regions.",
}, findHolidays)

type holidaysInput struct {
	Mode     string `json:"mode" enum:"list,check,next,places"`
	Country  string `json:"country,omitempty"`
	Region   string `json:"region,omitempty" also:"number"`
	Market   string `json:"market,omitempty" doc:"e.g. NYSE, ECB"`
	Year     int    `json:"year,omitempty" min:"0" max:"9999"`
	Date     string `json:"date,omitempty" also:"number"`
	Timezone string `json:"timezone,omitempty"`
	Count    int    `json:"count,omitempty" min:"0" max:"100" doc:"for next; default 5"`
}

type holidaysOutput struct {
	Place string `json:"place,omitempty"`
	*holidayList
	*holidayCheck
	Countries []holiday.Place  `json:"countries,omitempty"`
	Markets   []holiday.Place  `json:"markets,omitempty"`
	Regions   []holiday.Place  `json:"regions,omitzero"`
	Coverage  holiday.Coverage `json:"coverage"`
	Notes     []string         `json:"notes,omitempty"`
}

type holidayList struct {
	Count          int               `json:"count"`
	Holidays       []holiday.Holiday `json:"holidays"`
	ExtraWorkdays  []datetime.Date   `json:"extra_workdays" doc:"weekend days that are worked"`
	NextNationwide *holiday.Holiday  `json:"next_nationwide,omitempty" doc:"when next lists none"`
}

type holidayCheck struct {
	Date          datetime.Date     `json:"date"`
	Weekday       string            `json:"weekday"`
	IsHoliday     bool              `json:"is_holiday" doc:"a day off in the whole place"`
	IsBusinessDay bool              `json:"is_business_day"`
	Holiday       *holiday.Holiday  `json:"holiday,omitempty" doc:"also a regional holiday or a half day"`
	Others        []holiday.Holiday `json:"others,omitempty" doc:"more on the same date"`
}

func findHolidays(call *tool.Call, in holidaysInput) (out holidaysOutput, err error) {
	spec := workday.Spec{Rules: workday.Rules{Country: in.Country, Region: in.Region, Market: in.Market}}
	if in.Mode == "places" && !spec.Given() {
		return holidaysOutput{Countries: holiday.Countries(), Markets: holiday.Markets(), Coverage: holiday.Widest()}, nil
	}
	calendar, err := spec.ResolveOrDefault(call.Options.Calendars)
	if err != nil {
		return out, err
	}
	place := calendar.Holidays
	if place == nil {
		return out, fault.At("country", fault.Invalid("is required, unless market is given").Next("add it and call again"))
	}
	out.Place, out.Coverage = place.Name(), place.Coverage()
	if in.Mode == "places" {
		out.Regions = place.Regions()
		return out, nil
	}

	from, err := in.start(call, calendar)
	if err != nil {
		return out, err
	}
	if err := place.CheckYear(from.Year()); err != nil {
		return out, err
	}
	to := from
	switch in.Mode {
	case "list":
		from, to = holiday.Coverage{StartYear: from.Year(), EndYear: from.Year()}.Dates()
		out.holidayList = listOf(place, place.List(from, to), from, to)
	case "check":
		out.holidayCheck, err = checkHoliday(calendar, from)
	case "next":
		out.holidayList, to, err = nextHolidays(place, from+1, cmp.Or(in.Count, 5))
	}
	out.Notes = calendar.Doubts(from, to)
	if _, last := out.Coverage.Dates(); in.Mode == "next" && to == last {
		out.Notes = append(out.Notes, "No later holidays are known.")
	}
	return out, err
}

// start returns the date that the call is about or, for a list, one in its year.
func (in holidaysInput) start(call *tool.Call, calendar *workday.Calendar) (datetime.Date, error) {
	switch {
	case in.Mode == "list" && in.Year != 0:
		return datetime.NewDate(in.Year, 1, 1), nil
	case in.Year != 0 && in.Date == "":
		return 0, fault.At("year", fault.Invalid("is for mode list").Next("give date instead, or use mode list"))
	default:
		return readDate(call, "date", in.Date, cmp.Or(in.Timezone, calendar.Timezone))
	}
}

func listOf(place *holiday.Calendar, holidays []holiday.Holiday, from, to datetime.Date) *holidayList {
	extra := append([]datetime.Date{}, place.ExtraWorkdays(from, to)...)
	return &holidayList{Count: len(holidays), Holidays: holidays, ExtraWorkdays: extra}
}

func checkHoliday(calendar *workday.Calendar, date datetime.Date) (check *holidayCheck, err error) {
	check = &holidayCheck{Date: date, Weekday: date.Weekday().String()}
	if found := calendar.Holidays.List(date, date); len(found) > 0 {
		check.IsHoliday, check.Holiday, check.Others = calendar.Holidays.Keeps(found[0]), &found[0], found[1:]
	}
	check.IsBusinessDay, err = calendar.IsWorkday(date)
	return check, err
}

// nextHolidays also returns the last day that its list speaks for.
func nextHolidays(place *holiday.Calendar, from datetime.Date, count int) (*holidayList, datetime.Date, error) {
	_, last := place.Coverage().Dates()
	found, kept := []holiday.Holiday{}, false
	var nationwide *holiday.Holiday
	for next := range place.Holidays(from, last) {
		if len(found) < count {
			found = append(found, next)
		} else if !kept && place.Keeps(next) {
			nationwide = new(next)
		}
		if kept = kept || place.Keeps(next); kept && len(found) == count {
			break
		}
	}
	if len(found) == 0 && place.Note() == "" {
		return nil, last, place.CheckYear(last.Year() + 1)
	}
	if len(found) == count {
		last = found[count-1].Date
	}
	list := listOf(place, found, from, last)
	list.NextNationwide = nationwide
	return list, last, nil
}
