package timetool

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/holiday"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
	"github.com/opencode-utilities/opencode-utilities/wasm/workday"
)

var _ = define(tool.Spec{
	Name: "time_holidays",
	Description: "Public holidays of a country, region, city or market: list a year or from..to, check a date, or the next count.\n" +
		"Without region, only a nationwide holiday makes is_holiday true or is next; a list shows regional ones too if they are few. " +
		"Mode next starts after date. Mode places lists the countries and markets, or one country's regions.",
}, findHolidays)

const (
	// maxRegional is how many regional holidays a list shows without being asked to.
	maxRegional  = 15
	maxListYears = 5
)

type holidaysInput struct {
	Mode     string   `json:"mode,omitempty" enum:"list,check,next,places" arg:"true"`
	Country  string   `json:"country,omitempty"`
	Region   string   `json:"region,omitempty" also:"number" doc:"or a large city"`
	Market   string   `json:"market,omitempty" doc:"e.g. NYSE, ECB"`
	Places   []string `json:"places,omitempty" max:"10" doc:"several, or calendar names"`
	Year     int      `json:"year,omitempty" min:"0" max:"9999"`
	Date     string   `json:"date,omitempty" also:"number"`
	From     string   `json:"from,omitempty" also:"number"`
	To       string   `json:"to,omitempty" also:"number"`
	Timezone string   `json:"timezone,omitempty"`
	Count    int      `json:"count,omitempty" min:"0" max:"100" doc:"for next; default 5"`
	Regional bool     `json:"regional,omitempty" doc:"list every region's too"`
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
	tool.Assumptions
}

type holidayList struct {
	Count             int               `json:"count"`
	Holidays          []holiday.Holiday `json:"holidays"`
	RegionalNotListed int               `json:"regional_not_listed,omitempty" doc:"give region, or regional: true, to see them"`
	ExtraWorkdays     []datetime.Date   `json:"extra_workdays" doc:"weekend days that are worked"`
}

type holidayCheck struct {
	Date          datetime.Date     `json:"date"`
	Weekday       string            `json:"weekday"`
	IsHoliday     bool              `json:"is_holiday" doc:"a day off in the whole place"`
	IsBusinessDay bool              `json:"is_business_day"`
	Holiday       *holiday.Holiday  `json:"holiday,omitempty" doc:"also a regional holiday or a half day"`
	Others        []holiday.Holiday `json:"others,omitempty" doc:"more on the same date"`
	Off           []string          `json:"off,omitempty" doc:"those of places that do not work then"`
}

func findHolidays(call *tool.Call, in holidaysInput) (out holidaysOutput, err error) {
	spec := workday.Spec{Rules: workday.Rules{Country: in.Country, Region: in.Region, Market: in.Market}}
	if in.Mode == "places" && len(in.Places) > 0 {
		in.Mode = "" // the key places suggests that mode, but asks about holidays
	}
	if in.Mode == "places" && !spec.Given() {
		return holidaysOutput{Countries: holiday.Countries(), Markets: holiday.Markets(), Coverage: holiday.Widest()}, nil
	}
	calendar, err := spec.ResolveOrDefault(call.Options.Calendars)
	if len(in.Places) > 0 {
		calendar, err = readPlaces(call, spec, in.Places, askedDays{})
	}
	if err != nil {
		return out, err
	}
	if calendar.Holidays == nil && !calendar.IsJoint() {
		return out, fault.At("country", fault.Invalid("is required, unless region or market is given").Next("add it and call again"))
	}
	out.Place, out.Coverage = placeOf(calendar), calendar.Coverage()
	if in.Mode == "places" {
		out.Regions = calendar.Holidays.Regions()
		return out, nil
	}

	mode, span, err := in.question(call, calendar)
	if err != nil {
		return out, err
	}
	for _, member := range calendar.Members() {
		if err := cmp.Or(member.Holidays.CheckYear(span.from.Year()), member.Holidays.CheckYear(span.to.Year())); err != nil {
			return out, err
		}
	}
	switch mode {
	case "list":
		out.holidayList = listHolidays(calendar, span, in.Regional)
	case "check":
		out.holidayCheck, err = checkHoliday(calendar, span.from)
	case "next":
		span.from++
		out.holidayList, span.to, err = nextHolidays(calendar, span.from, cmp.Or(in.Count, 5), in.Regional)
	}
	out.Notes = basisOf(calendar, span.from, span.to).Notes
	if mode == "list" && !in.Regional && dropLongLocalNames(out.Holidays) {
		out.Notes = append(out.Notes, "local_name is left out for brevity; regional: true lists everything.")
	}
	if _, last := out.Coverage.Dates(); mode == "next" && span.to == last {
		out.Notes = append(out.Notes, "No later holidays are known.")
	}
	return out, err
}

// question returns the mode, given or implied, and the days that the call is about.
func (in holidaysInput) question(call *tool.Call, calendar *workday.Calendar) (mode string, span days, err error) {
	undated := in.Date == "" && in.From == "" && in.To == ""
	if undated && in.Year != 0 && (in.Mode == "" || in.Mode == "list") {
		return "list", wholeYear(in.Year), nil
	}
	span, err = readDateOrRange(call, calendar, in.Timezone, in.inYear(call, in.Date), in.inYear(call, in.From), in.inYear(call, in.To))
	if err != nil {
		return "", span, err
	}
	mode = in.mode(span)
	switch {
	case in.Year != 0 && span.from.Year() != in.Year && span.to.Year() != in.Year:
		return "", span, fault.At("year", fault.Invalid("is not the year of the date, %v", span.from).Next("give only the year or only the date"))
	case span.to != 0 && mode != "list":
		return "", span, fault.At("mode", fault.Invalid("%s takes one date, not the span from %v to %v", mode, span.from, span.to).Next("use mode list"))
	case mode != "list":
		span.to = span.from
	case span.to == 0 && in.From != "":
		span.to = wholeYear(span.from.Year()).to
		call.Assume("to: " + span.to.String())
	case span.to == 0:
		span = wholeYear(span.from.Year())
	}
	span = days{min(span.from, span.to), max(span.from, span.to)}
	if span.to-span.from > maxListYears*366 {
		return "", span, fault.New(fault.InputLimit, "a list covers %d years at most", maxListYears).Next("ask for a shorter range")
	}
	return mode, span, nil
}

// inYear adds the key year to a date that lacks one, such as "May 1".
func (in holidaysInput) inYear(call *tool.Call, text string) string {
	if text == "" || in.Year == 0 {
		return text
	}
	dated := text + " " + strconv.Itoa(in.Year)
	when, err := call.Trial().Read("", dated, tool.Reading{Zone: time.UTC})
	if err != nil || when.Start.HasTime { // 2028 was taken for 20:28
		return text
	}
	return dated
}

func (in holidaysInput) mode(span days) string {
	switch {
	case in.Mode != "":
		return in.Mode
	case span.to != 0:
		return "list"
	case in.Count != 0:
		return "next"
	case in.Date != "":
		return "check"
	}
	return "list"
}

func wholeYear(year int) days {
	return days{datetime.NewDate(year, time.January, 1), datetime.NewDate(year, time.December, 31)}
}

func listHolidays(calendar *workday.Calendar, span days, allRegional bool) *holidayList {
	if calendar.IsJoint() {
		return listOfPlaces(calendar, span, allRegional)
	}
	place := calendar.Holidays
	all := place.List(span.from, span.to)
	if allRegional || !place.ShowsRegional() {
		return listOf(place, all, span)
	}
	nationwide := slices.DeleteFunc(slices.Clone(all), func(day holiday.Holiday) bool { return !day.Nationwide })
	regional := len(all) - len(nationwide)
	if regional <= maxRegional {
		return listOf(place, all, span)
	}
	list := listOf(place, nationwide, span)
	list.RegionalNotListed = regional
	return list
}

// dropLongLocalNames removes the local names of a list, and reports that it did,
// if the list would otherwise cost a model more than about 1,200 tokens.
func dropLongLocalNames(holidays []holiday.Holiday) bool {
	const maxBytes, bytesPerEntry, bytesPerRegion = 3800, 90, 15
	size, local := 0, 0
	for _, day := range holidays {
		size += bytesPerEntry + len(day.Name) + bytesPerRegion*len(day.Regions)
		local += len(day.LocalName)
	}
	if local == 0 || size+local <= maxBytes {
		return false
	}
	for i := range holidays {
		holidays[i].LocalName = ""
	}
	return true
}

func listOf(place *holiday.Calendar, holidays []holiday.Holiday, span days) *holidayList {
	extra := append([]datetime.Date{}, place.ExtraWorkdays(span.from, span.to)...)
	return &holidayList{Count: len(holidays), Holidays: holidays, ExtraWorkdays: extra}
}

func checkHoliday(calendar *workday.Calendar, date datetime.Date) (check *holidayCheck, err error) {
	if calendar.IsJoint() {
		return checkPlaces(calendar, date)
	}
	check = &holidayCheck{Date: date, Weekday: date.Weekday().String()}
	if found := calendar.Holidays.List(date, date); len(found) > 0 {
		check.IsHoliday, check.Holiday, check.Others = calendar.Holidays.Keeps(found[0]), &found[0], found[1:]
	}
	check.IsBusinessDay, err = calendar.IsWorkday(date)
	return check, err
}

// nextHolidays lists the first days off from a date on. It also returns the last day that it looked at.
func nextHolidays(calendar *workday.Calendar, from datetime.Date, count int, regional bool) (*holidayList, datetime.Date, error) {
	if calendar.IsJoint() {
		list, last := nextOfPlaces(calendar, from, count, regional)
		return list, last, nil
	}
	place := calendar.Holidays
	_, last := place.Coverage().Dates()
	found := []holiday.Holiday{}
	for next := range place.Holidays(from, last) {
		if regional || place.Keeps(next) {
			found = append(found, next)
		}
		if len(found) == count {
			last = next.Date
			break
		}
	}
	if len(found) == 0 && place.Note() == "" {
		return nil, last, place.CheckYear(last.Year() + 1)
	}
	return listOf(place, found, days{from, last}), last, nil
}
