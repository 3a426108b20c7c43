package spoken

import (
	"cmp"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/numberword"
)

const (
	numberPattern   = `(\d{1,3}(?:,\d{3})+\b(?:\.\d+)?|\d+(?:\.\d+)?|\.\d+)`
	currencyPattern = `([$€£¥₹₩])`
	currencyCodes   = `USD|EUR|GBP|JPY|INR|CHF|CAD|AUD`
	scalePattern    = `(?:( (?:thousand|million|billion|trillion)|[kKmMbBT]|bn)\b)?`
)

// A currency has a unit, and a name for a hundredth of it if people count in those.
type currency struct{ unit, hundredth string }

var (
	currencies = map[string]currency{
		"$": {"dollar", "cent"}, "USD": {"US dollar", "cent"}, "CAD": {"canadian dollar", "cent"}, "AUD": {"australian dollar", "cent"},
		"€": {"euro", "cent"}, "EUR": {"euro", "cent"}, "£": {"pound", "penny"}, "GBP": {"pound", "penny"},
		"¥": {unit: "yen"}, "JPY": {unit: "yen"}, "₹": {unit: "rupee"}, "INR": {unit: "rupee"},
		"₩": {unit: "won"}, "CHF": {unit: "swiss franc"}, "¢": {unit: "cent"},
	}
	powerAdjectives = map[string]string{"^2": "square", "^3": "cubic"}
	fractionNames   = map[string]string{"2": "half", "4": "quarter"}
	scaleNames      = map[string]string{"k": "thousand", "m": "million", "b": "billion", "bn": "billion", "t": "trillion"}

	units = map[string]string{
		"%": "percent", "°": "degree", "°C": "degree celsius", "°F": "degree fahrenheit", "px": "pixel", "fps": "frame per second",
		"rpm": "revolution per minute", "ns": "nanosecond", "µs": "microsecond", "ms": "millisecond", "s": "second", "sec": "second",
		"secs": "second", "min": "minute", "mins": "minute", "h": "hour", "hr": "hour", "hrs": "hour", "wk": "week", "mo": "month",
		"yr": "year", "yrs": "year", "nm": "nanometer", "µm": "micrometer", "mm": "millimeter", "cm": "centimeter", "m": "meter",
		"km": "kilometer", "ft": "foot", "yd": "yard", "mi": "mile", "mph": "mile per hour", "kph": "kilometer per hour", "kn": "knot",
		"kt": "knot", "µg": "microgram", "mg": "milligram", "g": "gram", "kg": "kilogram", "oz": "ounce", "lb": "pound",
		"lbs": "pound", "ml": "milliliter", "mL": "milliliter", "L": "liter", "tsp": "teaspoon", "tbsp": "tablespoon",
		"kcal": "kilocalorie", "B": "byte", "kB": "kilobyte", "KB": "kilobyte", "kb": "kilobyte", "MB": "megabyte", "mb": "megabyte",
		"GB": "gigabyte", "gb": "gigabyte", "TB": "terabyte", "PB": "petabyte", "KiB": "kibibyte", "MiB": "mebibyte",
		"GiB": "gibibyte", "TiB": "tebibyte", "kbit": "kilobit", "Mbit": "megabit", "Gbit": "gigabit", "kbps": "kilobit per second",
		"Kbps": "kilobit per second", "Mbps": "megabit per second", "Gbps": "gigabit per second", "Hz": "hertz", "kHz": "kilohertz",
		"MHz": "megahertz", "GHz": "gigahertz", "dB": "decibel", "hPa": "hectopascal", "V": "volt", "W": "watt", "kW": "kilowatt",
		"MW": "megawatt", "kWh": "kilowatt hour", "mA": "milliamp", "mAh": "milliamp hour",
	}
)

// quantityRules read numbers, with the signs and units around them.
func quantityRules() []rule {
	return []rule{
		newRule(currencyPattern+` ?`+numberPattern+`(?:-[$€£]?`+numberPattern+`)?`+scalePattern, func(r *reader, m []string) bool {
			if m[3] == "" {
				return r.sayMoney(m[2], m[4], m[1])
			}
			r.add(decimal(m[2]), "to")
			return r.sayMoney(m[3], m[4], m[1])
		}),
		newRule(`(\d+[.,]\d\d|\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?)`+scalePattern+` ?([$€£¥₹¢]|(?:`+currencyCodes+`)\b)`,
			func(r *reader, m []string) bool {
				amount := m[1]
				if comma := len(amount) - len(",00"); comma > 0 && amount[comma] == ',' {
					amount = amount[:comma] + "." + amount[comma+1:]
				}
				return !isAlphanumeric(r.ahead(1)) && r.sayMoney(amount, m[2], m[3])
			}),
		newRule(`[1-9]\d{0,2}(?:(?: \d{3}){0,3} 000|(?:\.\d{3}){1,3}\.000)\b`, func(r *reader, m []string) bool {
			return r.say(whole(strings.NewReplacer(" ", ",", ".", ",").Replace(m[0])))
		}),
		newRule(`\d+(?:\.\d+){2,}`, func(r *reader, m []string) bool {
			if strings.Count(m[0], ".") == 3 {
				return r.say(dotted(m[0], "dot"))
			}
			return r.say(dotted(m[0], "point"))
		}),
		newRule(`(\d{1,3}(?:,\d{3}){1,4}|\d{1,15})(?:st|nd|rd|th|ST|ND|RD|TH)\b`, func(r *reader, m []string) bool {
			return r.say(numberword.Ordinal(value(m[1])))
		}),
		newRule(`(?:(\d{1,3}) )?(\d{1,6})/(\d{1,6})\b`, (*reader).sayFraction),
		newRule(`(?:(\d+)h ?)?(?:(\d+)m(?:in)? ?)?(?:(\d+(?:\.\d+)?)s)?\b`, (*reader).sayDuration),
		newRule(`(\d)'(\d\d?)"`, func(r *reader, m []string) bool { return r.say(whole(m[1]), "foot", whole(m[2])) }),
		newRule(`(\d+(?:\.\d+)?)[eE]([-+]?)(\d{1,3})\b`, func(r *reader, m []string) bool {
			return r.say(decimal(m[1]), "times ten to the power of", signNames[strings.Trim(m[2], "+")], numberword.Cardinal(value(m[3])))
		}),
		newRule(numberPattern+`(?:[x×] ?(\d+)|x\b|×)`, func(r *reader, m []string) bool {
			if m[2] == "" {
				return r.say(decimal(m[1]), "times")
			}
			return r.say(inPairsIfWhole(m[1]), "by", inPairs(m[2]))
		}),
		newRule(numberPattern+`([ -]?)(%|° ?[CF]\b|°|µ?[A-Za-z]{1,4}\b)(\^[23]\b)?`, (*reader).sayMeasure),
		newRule(numberPattern, (*reader).sayNumber),
	}
}

func inPairsIfWhole(number string) string {
	if strings.ContainsAny(number, ".,") {
		return decimal(number)
	}
	return inPairs(number)
}

func (r *reader) sayMoney(amount, scale, symbol string) bool {
	unit, hundredth := currencies[symbol].unit, currencies[symbol].hundredth
	integer, cents, _ := strings.Cut(amount, ".")
	switch {
	case scale != "":
		r.add(decimal(amount), cmp.Or(scaleNames[strings.ToLower(scale)], scale), pluralOf(unit))
	case len(cents) != 2 || hundredth == "":
		r.add(counted(amount, unit))
	case cents == "00":
		r.add(counted(cmp.Or(integer, "0"), unit))
	case strings.Trim(integer, "0") == "":
		r.add(counted(strings.TrimPrefix(cents, "0"), hundredth))
	default:
		r.add(counted(integer, unit), "and", counted(strings.TrimPrefix(cents, "0"), hundredth))
	}
	r.sayRate()
	return true
}

func (r *reader) sayMeasure(m []string) bool {
	number, gap, symbol, power := m[1], m[2], strings.ReplaceAll(m[3], " ", ""), m[4]
	unit, known := units[symbol]
	if gap == "" && isAmong(symbol, "k", "M", "bn") {
		return r.say(decimal(number), scaleNames[strings.ToLower(symbol)])
	}
	// With no space, "5m" may be minutes and "7B" billions, so they stay letters.
	if !known || r.ahead(1) == '\'' || gap == "" && power == "" && r.ahead(1) != '/' && isAmong(symbol, "m", "B") {
		return false
	}
	if adjective, found := powerAdjectives[power]; found {
		unit = adjective + " " + unit
	}
	if gap == "-" {
		r.add(decimal(number), unit) // a 5-km run
	} else {
		r.add(counted(number, unit))
	}
	r.sayRate()
	r.sayRange()
	return true
}

// sayRate reads the "/h" of "km/h".
func (r *reader) sayRate() {
	if r.ahead(1) != '/' || !isLetter(r.ahead(2)) {
		return
	}
	r.add("per")
	r.at++
	from := r.at
	if unit, known := units[r.take(isLetter)]; known {
		r.add(unit)
	} else {
		r.at = from
	}
}

// sayRange reads a dash between the number just read and another.
func (r *reader) sayRange() {
	if r.ahead(1) == '-' && isDigit(r.ahead(2)) && !r.inChain() {
		r.at++
		r.add("to")
	}
}

// inChain tells a serial number such as 12-34-56 from a range.
func (r *reader) inChain() bool {
	peek := reader{block: r.block, at: r.at + 1}
	peek.take(isDigit)
	return r.behind(1) == '-' && isAlphanumeric(r.behind(2)) || peek.ahead(1) == '-' && isDigit(peek.ahead(2))
}

func (r *reader) sayFraction(m []string) bool {
	above, below := value(m[2]), value(m[3])
	common := above < below && above > 0 && (below <= 4 || below == 8 || m[1] != "" && below <= 16)
	switch {
	case r.ahead(1) == '/' || m[1] != "" && !common:
		return false
	case m[0] == "24/7" || m[0] == "50/50" || m[1] == "" && max(above, below) <= 31 && isAmong(r.last, "on", "until", "due", "since"):
		return r.say(numberword.Cardinal(above), numberword.Cardinal(below))
	case above > below || m[2][0] == '0' && len(m[2]) > 1 || m[3][0] == '0' || len(m[2]) == 4 && len(m[3]) == 4:
		return r.say(inPairs(m[2]), "slash", inPairs(m[3]))
	case !common || isAmong(r.last, "step", "page", "part", "test", "attempt", "phase"):
		return r.say(numberword.Cardinal(above), "out of", numberword.Cardinal(below))
	}
	if m[1] != "" {
		r.add(whole(m[1]), "and")
	}
	return r.say(counted(m[2], cmp.Or(fractionNames[m[3]], numberword.Ordinal(below))))
}

// sayDuration reads "1h30m". A single part is left to [reader.sayMeasure].
func (r *reader) sayDuration(m []string) bool {
	var parts []string
	for i, unit := range []string{"hour", "minute", "second"} {
		if number := m[i+1]; number != "" {
			if len(number) == 2 {
				number = strings.TrimPrefix(number, "0")
			}
			parts = append(parts, counted(number, unit))
		}
	}
	return len(parts) > 1 && r.say(parts...)
}

func (r *reader) sayNumber(m []string) bool {
	switch {
	case isDigit(r.ahead(1)) || m[0][0] == '.' && r.behind(1) == '.':
		return false // longer than a rule can see, or after an ellipsis
	case isAmong(r.last, "version", "python", "go", "node", "ruby", "php") && !strings.Contains(m[0], ",") && m[0][0] != '.':
		r.add(dotted(m[0], "point"))
	case r.isYearOrLabel(m[0]):
		r.add(inPairs(m[0]))
	default:
		r.add(decimal(m[0]))
	}
	r.sayRange()
	return true
}

// isYearOrLabel tells "in 1984" and "port 8080" from "1984 files".
func (r *reader) isYearOrLabel(number string) bool {
	if strings.ContainsAny(number, ".,") {
		return false
	}
	if isAmong(r.last, "port", "room", "flight", "error", "status", "colon", "HTTP", "RFC") {
		return true
	}
	n, next := value(number), r.nextWord()
	counts := len(next) > 3 && strings.HasSuffix(next, "s") && isLower(next[0]) && next != "this" || next == "people"
	afterCue := isAmong(r.last, "in", "since", "by", "until", "from", "to", "year", "of", "before", "after", "around", "between", "and")
	return len(number) == 4 && !counts && n < 2100 && (n >= 1900 || n >= 1000 && (afterCue || r.ahead(1) == '-'))
}
