package datetime

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// A Duration is an amount of calendar time and of elapsed time. Its fields
// share one sign.
type Duration struct {
	// These move the calendar, keeping the time of day.
	Years, Months, Weeks, Days int
	// These are elapsed time, which can exceed what a [time.Duration] holds.
	Seconds     int64
	Nanoseconds int
}

// Elapsed returns the time from one instant to another, with no calendar part.
func Elapsed(from, to time.Time) Duration {
	if to.Before(from) {
		return Elapsed(to, from).Negated()
	}
	seconds, nanoseconds := to.Unix()-from.Unix(), to.Nanosecond()-from.Nanosecond()
	if nanoseconds < 0 {
		seconds, nanoseconds = seconds-1, nanoseconds+1e9
	}
	return Duration{Seconds: seconds, Nanoseconds: nanoseconds}
}

// Negated returns d with the other sign.
func (d Duration) Negated() Duration {
	return Duration{-d.Years, -d.Months, -d.Weeks, -d.Days, -d.Seconds, -d.Nanoseconds}
}

// Negative reports whether d leads into the past.
func (d Duration) Negative() bool {
	return min(d.Years, d.Months, d.Weeks, d.Days, d.Nanoseconds) < 0 || d.Seconds < 0
}

// HasCalendar reports whether d has years, months, weeks or days.
func (d Duration) HasCalendar() bool {
	return d.Years != 0 || d.Months != 0 || d.Weeks != 0 || d.Days != 0
}

// HasClock reports whether d has hours or anything smaller.
func (d Duration) HasClock() bool { return d.Seconds != 0 || d.Nanoseconds != 0 }

// Clock returns the hours and smaller units, saturating at about 292 years.
func (d Duration) Clock() time.Duration {
	const maxSeconds = math.MaxInt64/int64(time.Second) - 1
	return time.Duration(max(-maxSeconds, min(maxSeconds, d.Seconds)))*time.Second + time.Duration(d.Nanoseconds)
}

func (d Duration) plus(other Duration) Duration {
	nanoseconds := d.Nanoseconds + other.Nanoseconds
	return Duration{
		d.Years + other.Years, d.Months + other.Months, d.Weeks + other.Weeks, d.Days + other.Days,
		d.Seconds + other.Seconds + int64(nanoseconds/1e9), nanoseconds % 1e9,
	}
}

// counts writes the number of each unit from years to seconds, unsigned, or "" for none.
func (d Duration) counts() (counts [7]string) {
	if d.Negative() {
		d = d.Negated()
	}
	for i, count := range [...]int64{
		int64(d.Years), int64(d.Months), int64(d.Weeks), int64(d.Days), d.Seconds / 3600, d.Seconds / 60 % 60, d.Seconds % 60,
	} {
		if count != 0 {
			counts[i] = strconv.FormatInt(count, 10)
		}
	}
	if d.Nanoseconds != 0 || d == (Duration{}) {
		counts[Second] = string(appendFraction(strconv.AppendInt(nil, d.Seconds%60, 10), d.Nanoseconds))
	}
	return counts
}

// String writes d in ISO 8601, such as -P1DT2H.
func (d Duration) String() string {
	text := []byte("-P")
	if !d.Negative() {
		text = text[1:]
	}
	for i, count := range d.counts() {
		if Unit(i) == Hour && (d.HasClock() || !d.HasCalendar()) {
			text = append(text, 'T')
		}
		if count != "" {
			text = append(append(text, count...), isoDesignators[i])
		}
	}
	return string(text)
}

// Human writes the size of d in words, without its sign: "1 day, 2 hours".
func (d Duration) Human() string { return strings.Join(d.words(), ", ") }

// Relative writes d as seen from its start, in its two largest units: "in 1
// day, 2 hours", "3 minutes ago" or "now". Fractions of a second are dropped.
func (d Duration) Relative() string {
	d.Nanoseconds = 0
	if d == (Duration{}) {
		return "now"
	}
	words := d.words()
	size := strings.Join(words[:min(len(words), 2)], ", ")
	if d.Negative() {
		return size + " ago"
	}
	return "in " + size
}

func (d Duration) words() (words []string) {
	for i, count := range d.counts() {
		if count == "1" {
			words = append(words, "1 "+Unit(i).String())
		} else if count != "" {
			words = append(words, count+" "+Unit(i).String()+"s")
		}
	}
	return words
}
