package datetime

import (
	"slices"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// A Unit is what a duration is counted in.
type Unit int

// The units, from years to seconds in the order of ISO 8601.
const (
	Year Unit = iota
	Month
	Week
	Day
	Hour
	Minute
	Second
	Millisecond
	Microsecond
	Nanosecond
	Fortnight
	Quarter
	Decade
	Century
)

const isoDesignators = "YMWDHMS"

var units = [...]struct {
	name  string
	other []string
	size  Duration
}{
	Year:        {"year", []string{"y", "yr", "yrs"}, Duration{Years: 1}},
	Month:       {"month", []string{"mo", "mos", "mth", "mths", "mons"}, Duration{Months: 1}},
	Week:        {"week", []string{"w", "wk", "wks"}, Duration{Weeks: 1}},
	Day:         {"day", []string{"d"}, Duration{Days: 1}},
	Hour:        {"hour", []string{"h", "hr", "hrs"}, Duration{Seconds: 3600}},
	Minute:      {"minute", []string{"m", "min", "mins"}, Duration{Seconds: 60}},
	Second:      {"second", []string{"s", "sec", "secs"}, Duration{Seconds: 1}},
	Millisecond: {"millisecond", []string{"ms", "msec", "msecs", "millis"}, Duration{Nanoseconds: 1e6}},
	Microsecond: {"microsecond", []string{"us", "usec", "µs", "μs"}, Duration{Nanoseconds: 1e3}},
	Nanosecond:  {"nanosecond", []string{"ns", "nsec"}, Duration{Nanoseconds: 1}},
	Fortnight:   {"fortnight", nil, Duration{Weeks: 2}},
	Quarter:     {"quarter", []string{"qtr", "qtrs"}, Duration{Months: 3}},
	Decade:      {"decade", nil, Duration{Years: 10}},
	Century:     {"century", []string{"centuries"}, Duration{Years: 100}},
}

// UnitNamed reads a unit's name, singular, plural or short: "hour", "hours", "hrs" or "h".
func UnitNamed(word string) (Unit, bool) {
	word = strings.ToLower(word)
	singular := strings.TrimSuffix(word, "s")
	for i := range units {
		if singular == units[i].name || slices.Contains(units[i].other, word) {
			return Unit(i), true
		}
	}
	return 0, false
}

func (u Unit) String() string { return units[u].name }

// times returns the duration of count units. A fraction carries over into smaller units, as
// far as they have a fixed size: 1.5 days is 1 day and 12 hours.
func (u Unit) times(count amount) (Duration, error) {
	size := units[u].size
	if size.Nanoseconds != 0 {
		perSecond := int64(1e9 / size.Nanoseconds)
		nanoseconds := count.whole%perSecond*int64(size.Nanoseconds) + count.billionths/perSecond
		return Duration{Seconds: count.whole / perSecond, Nanoseconds: int(nanoseconds)}, nil
	}
	if count.whole > int64(MaxDate)*secondsPerDay {
		return Duration{}, errOutOfRange()
	}
	whole := int(count.whole)
	months := count.billionths * int64(size.Years*12+size.Months)
	if months%1e9 != 0 {
		return Duration{}, fault.Invalid("that fraction of a %s has no fixed length", u).Next("give it in days")
	}
	days := count.billionths * int64(size.Weeks*7+size.Days)
	nanoseconds := days%1e9*secondsPerDay + count.billionths*size.Seconds
	return Duration{
		Years: whole * size.Years, Months: whole*size.Months + int(months/1e9),
		Weeks: whole * size.Weeks, Days: whole*size.Days + int(days/1e9),
		Seconds: count.whole*size.Seconds + nanoseconds/int64(time.Second), Nanoseconds: int(nanoseconds % 1e9),
	}, nil
}
