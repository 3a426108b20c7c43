package timetool

import (
	"cmp"
	"fmt"
	"iter"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/holiday"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
	"github.com/opencode-utilities/opencode-utilities/wasm/workday"
)

var _ = define(tool.Spec{
	Name: "time_business_days",
	Description: "Count business days (between: from and to included), or step from date (next, prev, add).\n" +
		"A country brings its weekend, nationwide holidays and make-up working days; region adds its own. " +
		"With no calendar keys, the calendar named default applies, or else Monday to Friday. " +
		"Adding 0 days moves a day off to the next business day.",
}, countBusinessDays)

// listLimit bounds each list of holidays in a count. Over a long range the count
// is what is wanted, and a sample shows what it rests on.
func listLimit(days int) int {
	if days > 5*366 {
		return 10
	}
	return 100
}

type businessDaysInput struct {
	Mode     string `json:"mode" enum:"between,next,prev,add"`
	From     string `json:"from,omitempty" also:"number"`
	To       string `json:"to,omitempty" also:"number"`
	Date     string `json:"date,omitempty" also:"number"`
	Days     *int   `json:"days,omitempty" min:"-100000" max:"100000"`
	Timezone string `json:"timezone,omitempty"`
	workday.Spec
}

type businessDaysOutput struct {
	*businessCount
	BusinessDate datetime.Date `json:"business_date,omitzero"`
	Weekday      string        `json:"weekday,omitempty"`
	calendarBasis
}

type businessCount struct {
	BusinessDays int               `json:"business_days" doc:"negative when to is earlier"`
	CalendarDays int               `json:"calendar_days" doc:"both ends included"`
	Skipped      []holiday.Holiday `json:"holidays_skipped"`
	NotSkipped   []holiday.Holiday `json:"regional_holidays_not_skipped"`
}

// calendarBasis tells what an answer was worked out from.
type calendarBasis struct {
	Calendar    string           `json:"calendar,omitempty" doc:"the named calendar that applied"`
	Place       string           `json:"place,omitempty" doc:"whose holidays applied"`
	Coverage    holiday.Coverage `json:"coverage,omitzero"`
	Provisional bool             `json:"provisional,omitempty" doc:"rests on estimated or unannounced dates; see notes"`
	Notes       []string         `json:"notes,omitempty"`
}

func basisOf(calendar *workday.Calendar, from, to datetime.Date) calendarBasis {
	doubts := calendar.Doubts(from, to)
	basis := calendarBasis{Calendar: calendar.Name, Provisional: len(doubts) > 0, Notes: doubts}
	if calendar.Holidays != nil {
		basis.Place, basis.Coverage = calendar.Holidays.Name(), calendar.Holidays.Coverage()
	}
	if calendar.WorksAllWeek() {
		basis.Notes = append(basis.Notes, "The calendar has no weekend, so all seven days of the week count.")
	}
	return basis
}

func countBusinessDays(call *tool.Call, in businessDaysInput) (out businessDaysOutput, err error) {
	calendar, err := in.ResolveOrDefault(call.Options.Calendars)
	if err != nil {
		return out, err
	}
	in.Timezone = cmp.Or(in.Timezone, calendar.Timezone)
	if in.Mode == "between" {
		return businessDaysBetween(call, in, calendar)
	}
	days, err := in.step()
	if err != nil {
		return out, err
	}
	key, text := "date", in.Date
	if text == "" && in.From != "" {
		key, text = "from", in.From
	}
	date, err := readDate(call, key, text, in.Timezone)
	if err != nil {
		return out, err
	}
	if out.BusinessDate, err = calendar.Add(date, days); err != nil {
		return out, err
	}
	out.Weekday, out.calendarBasis = out.BusinessDate.Weekday().String(), basisOf(calendar, date, out.BusinessDate)
	return out, nil
}

// step returns how many business days a mode other than between moves.
func (in businessDaysInput) step() (int, error) {
	switch {
	case in.Mode == "add" && in.Days == nil:
		return 0, neededBy("add", "days")
	case in.Mode == "add":
		return *in.Days, nil
	case in.Days != nil && *in.Days != 0 && *in.Days != 1:
		return 0, fault.At("days", fault.Invalid("is for mode add").Next("use mode add, with days negative to go back"))
	case in.Mode == "prev":
		return -1, nil
	default:
		return 1, nil
	}
}

func neededBy(mode, key string) error {
	return fault.At(key, fault.Invalid("is required in mode %s", mode).Next("add it and call again"))
}

func businessDaysBetween(call *tool.Call, in businessDaysInput, calendar *workday.Calendar) (out businessDaysOutput, err error) {
	switch {
	case in.From == "":
		return out, neededBy("between", "from")
	case in.To == "":
		return out, neededBy("between", "to")
	}
	from, err := readDate(call, "from", in.From, in.Timezone)
	if err != nil {
		return out, err
	}
	to, err := readDate(call, "to", in.To, in.Timezone)
	if err != nil {
		return out, err
	}
	days, err := calendar.Count(from, to)
	if err != nil {
		return out, err
	}
	from, to = min(from, to), max(from, to)
	out.calendarBasis = basisOf(calendar, from, to)
	out.businessCount = &businessCount{days, int(to-from) + 1, []holiday.Holiday{}, []holiday.Holiday{}}
	place := calendar.Holidays
	if place == nil {
		return out, nil
	}

	var last datetime.Date // each day lost is listed once
	out.Skipped = out.list("holidays_skipped", place.Holidays(from, to), func(h holiday.Holiday) bool {
		skipped := h.Date != last && place.Keeps(h) && calendar.Skips(h.Date)
		if skipped {
			last = h.Date
		}
		return skipped
	})
	if place.ShowsRegional() {
		out.NotSkipped = out.list("regional_holidays_not_skipped", place.Holidays(from, to), func(h holiday.Holiday) bool {
			if h.Nationwide || h.HalfDay {
				return false
			}
			worked, _ := calendar.IsWorkday(h.Date) // the count has checked the coverage
			return worked
		})
	}
	return out, nil
}

// list returns the first of the wanted holidays for a key, and notes if there are more.
func (b *businessDaysOutput) list(key string, holidays iter.Seq[holiday.Holiday], wanted func(holiday.Holiday) bool) []holiday.Holiday {
	listed, limit := []holiday.Holiday{}, listLimit(b.CalendarDays)
	for next := range holidays {
		switch {
		case !wanted(next):
		case len(listed) < limit:
			listed = append(listed, next)
		default:
			b.Notes = append(b.Notes, fmt.Sprintf("The count is whole, but %s lists only the first %d; for more, count a year at a time from %v.",
				key, limit, next.Date))
			return listed
		}
	}
	return listed
}
