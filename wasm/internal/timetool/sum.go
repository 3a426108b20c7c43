package timetool

import (
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/schema"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

const secondsPerDay = 24 * 60 * 60

// A durationSum is the total and the mean of several durations.
type durationSum struct {
	Total durationSize  `json:"total"`
	Mean  *durationSize `json:"mean,omitempty" doc:"absent if there are months or years"`
}

type durationSize struct {
	ISODuration string   `json:"iso_duration"`
	Human       string   `json:"human"`
	Seconds     *float64 `json:"seconds,omitempty"`
	Hours       *float64 `json:"hours,omitempty"`
}

// sumDurations reads the key durations. It returns their sum as it moves a date,
// where days stay calendar days, and as a length, where a day is 24 hours.
func sumDurations(call *tool.Call, texts []string) (shift datetime.Duration, sum *durationSum, err error) {
	var months, days int
	var seconds, nanoseconds int64
	hasDays := false
	for i, text := range texts {
		one, err := call.ReadDuration("durations"+schema.Item(i), text)
		if err != nil {
			return shift, nil, err
		}
		months, days = months+12*one.Years+one.Months, days+7*one.Weeks+one.Days
		seconds, nanoseconds = seconds+one.Seconds, nanoseconds+int64(one.Nanoseconds)
		hasDays = hasDays || one.Weeks != 0 || one.Days != 0
	}
	length := elapsed(seconds+int64(days)*secondsPerDay, nanoseconds)
	shift = elapsed(seconds, nanoseconds)
	if days != 0 && shift.HasClock() && shift.Negative() != (days < 0) { // the parts of a duration share one sign
		shift, days = length, 0
	}
	if months != 0 && length.HasClock() && length.Negative() != (months < 0) {
		return shift, nil, fault.At("durations", fault.Invalid("add months and take away smaller units, or the reverse, so they have no one total").
			Next("add them to a date one at a time"))
	}
	shift.Years, shift.Months, shift.Days = months/12, months%12, days

	if months != 0 {
		call.Assume("months differ in length, so there is no mean and no count of seconds")
		return shift, &durationSum{Total: durationSize{ISODuration: shift.String(), Human: signedHuman(shift)}}, nil
	}
	if hasDays {
		call.Assume("a day is 24 hours in the total and the mean")
	}
	count := int64(len(texts))
	fraction := time.Duration((length.Seconds%count*1e9 + int64(length.Nanoseconds)) / count)
	if length.Seconds/count != 0 {
		fraction = fraction.Round(time.Millisecond)
	}
	mean := elapsed(length.Seconds/count, int64(fraction))
	return shift, &durationSum{Total: sizeOf(length, hasDays), Mean: new(sizeOf(mean, hasDays))}, nil
}

// elapsed returns the duration of so many seconds and nanoseconds, which may differ in sign.
func elapsed(seconds, nanoseconds int64) datetime.Duration {
	return datetime.Elapsed(time.Unix(0, 0), time.Unix(seconds, nanoseconds))
}

// sizeOf describes elapsed time. It stays in hours unless inDays is set, as a timesheet's total should.
func sizeOf(length datetime.Duration, inDays bool) durationSize {
	seconds := float64(length.Seconds) + float64(length.Nanoseconds)/1e9
	if inDays {
		length.Days, length.Seconds = int(length.Seconds/secondsPerDay), length.Seconds%secondsPerDay
	}
	return durationSize{length.String(), signedHuman(length), new(seconds), new(seconds / 3600)}
}

func signedHuman(duration datetime.Duration) string {
	if duration.Negative() {
		return "minus " + duration.Human()
	}
	return duration.Human()
}
