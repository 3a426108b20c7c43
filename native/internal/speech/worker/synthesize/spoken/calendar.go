package spoken

import (
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/numberword"
)

const (
	monthPattern = `(Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)`
	dayPattern   = `(0?[1-9]|[12]\d|3[01])(?:st|nd|rd|th)?`
	// A space before the letters is optional, and so are the stops.
	halfDayPattern = `(?: ?([AaPp])(?:\.[Mm]\b\.?|[Mm]\b))`
)

// calendarRules read the dates and times that start with a digit.
func calendarRules() []rule {
	return []rule{
		newRule(`(\d{4})[-/](\d\d?)[-/](\d\d?)(?:(T)|\b)`, func(r *reader, m []string) bool {
			if !r.sayDate(m[1], value(m[2]), value(m[3])) {
				return false
			}
			if m[4] != "" || r.ahead(1) == ' ' && r.ahead(4) == ':' {
				r.add("at")
				r.block, r.at = r.block[r.at:], 0 // so that the time is not glued to the T
			}
			return true
		}),
		newRule(`(\d\d?)([-/.])(\d\d?)[-/.]((?:19|20)\d\d)\b`, (*reader).sayLocalDate),
		newRule(`(\d\d?):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?(?:`+halfDayPattern+`|(Z)\b|(\+\d\d|-\d\d):(\d\d)\b|\b)`, (*reader).sayTime),
		newRule(`(1[0-2]|0?[1-9])(?:\.([0-5]\d))?`+halfDayPattern, func(r *reader, m []string) bool {
			return r.sayTime([]string{m[0], m[1], m[2], "", m[3], "", "", ""})
		}),
		newRule(dayPattern+`[ -]`+monthPattern+`\b(?:[ -](\d{4})\b)?`, func(r *reader, m []string) bool {
			if r.last != "the" {
				r.add("the")
			}
			r.add(numberword.Ordinal(value(m[1])), "of", monthName(m[2]))
			return m[3] == "" || r.say(inPairs(m[3]))
		}),
		newRule(`'?(1[1-9]\d0|20\d0|[2-9]0)'?s\b`, func(r *reader, m []string) bool {
			isDecade := len(m[1]) == 4 || m[0][0] == '\'' || isAmong(r.last, "the", "early", "late", "mid", "his", "her", "their", "my", "your")
			return isDecade && !isAmong(r.nextWord(), "timeout", "limit", "delay", "interval") && r.say(pluralOf(inPairs(m[1])))
		}),
	}
}

var weekdays = map[string]string{
	"Mon": "monday", "Tue": "tuesday", "Tues": "tuesday", "Wed": "wednesday", "Thu": "thursday",
	"Thur": "thursday", "Thurs": "thursday", "Fri": "friday", "Sat": "saturday", "Sun": "sunday",
}

// monthRules read the dates that start with a name.
func monthRules() []rule {
	return []rule{
		newRule(monthPattern+`\.? (?:(\d{4})|`+dayPattern+`(?:-`+dayPattern+`)?(?:,? (\d{4}))?)\b`, func(r *reader, m []string) bool {
			if isOneOf(r.ahead(1), ".:,") && isDigit(r.ahead(2)) {
				return false
			}
			r.add(monthName(m[1]))
			if m[2] != "" {
				return r.say(inPairs(m[2]))
			}
			r.add(numberword.Ordinal(value(m[3])))
			if m[4] != "" {
				r.add("to", numberword.Ordinal(value(m[4])))
			}
			if m[5] != "" {
				r.mark(',')
				r.add(inPairs(m[5]))
			}
			return true
		}),
		newRule(`(Mon|Tues?|Wed|Thu(?:rs?)?|Fri|Sat|Sun)\b(-)?`, func(r *reader, m []string) bool {
			name := weekdays[m[1]]
			// "Sat" and "Sun" are words too, so they need a date or a range beside them.
			after := strings.TrimLeft(r.block[r.at:min(r.at+8, len(r.block))], ",. ") + "   "
			_, beforeDay := weekdays[after[:3]]
			if m[2] != "" {
				return beforeDay && r.say(name, "to")
			}
			inDate := isDigit(after[0]) || monthName(after[:3]) != "" || r.behind(1) == '-'
			return (inDate || m[1][0] != 'S') && r.say(name)
		}),
	}
}

// monthName returns the month that starts with the same three letters, or "".
func monthName(abbreviation string) string {
	for month := time.January; month <= time.December; month++ {
		if month.String()[:3] == abbreviation[:3] {
			return strings.ToLower(month.String())
		}
	}
	return ""
}

func (r *reader) sayDate(year string, month, day int64) bool {
	if month < 1 || month > 12 || day < 1 || day > 31 {
		return false
	}
	r.add(strings.ToLower(time.Month(month).String()), numberword.Ordinal(day))
	r.mark(',')
	return r.say(inPairs(year))
}

// sayLocalDate names the month only where the numbers leave no doubt which it is.
func (r *reader) sayLocalDate(m []string) bool {
	first, second := value(m[1]), value(m[3])
	if (max(first, second) > 12 || first == second) && r.sayDate(m[4], min(first, second), max(first, second)) {
		return true
	}
	if m[2] == "." {
		return false // as likely a version
	}
	for _, part := range []int64{first, second} {
		r.add(numberword.Cardinal(part))
		r.mark(',')
	}
	return r.say(inPairs(m[4]))
}

func (r *reader) sayTime(m []string) bool {
	hour, minute, seconds, halfDay, utc, offsetHours, offsetMinutes := value(m[1]), value(m[2]), m[3], m[4], m[5], m[6], m[7]
	if offsetHours != "" && offsetHours[0] == '-' && seconds == "" {
		r.at -= len("-00:00") // 9:00-17:00 is a range
		offsetHours = ""
	}
	switch {
	case minute != 0:
		r.add(numberword.Cardinal(hour), secondPair(minute))
	case halfDay != "":
		r.add(numberword.Cardinal(hour))
	case m[1] == "00":
		r.add("midnight")
	case 1 <= hour && hour <= 12:
		r.add(numberword.Cardinal(hour), "o'clock")
	default:
		r.add(numberword.Cardinal(hour), "hundred")
	}
	if halfDay != "" {
		r.add(strings.ToUpper(halfDay) + "M")
	}
	if strings.Trim(seconds, "0.") != "" {
		r.add("and", counted(strings.TrimPrefix(seconds, "0"), "second"))
	}
	if utc != "" || offsetHours != "" {
		r.add("UTC")
	}
	if offsetHours != "" {
		r.add(signNames[offsetHours[:1]], numberword.Cardinal(value(offsetHours[1:])))
		if offsetMinutes != "00" {
			r.add(secondPair(value(offsetMinutes)))
		}
	}
	if r.block[r.at-1] == '.' && startsSentence(r.nextWord()) {
		r.endSentence()
	}
	r.sayRange()
	return true
}
