package datetime

import (
	"slices"
	"strings"
)

// An amount is a decimal number that is not negative.
type amount struct{ whole, billionths int64 }

// amount reads "90", "1.5", "1 1/2", "twenty-five", "an", "half an" or "two and
// a half", and the spaces after it.
func (s *scanner) amount() (count amount, ok bool) {
	if billionths := s.fraction(); billionths != 0 {
		s.takeAny("of an", "of a", "an", "a")
		return amount{billionths: billionths}, true
	}
	count, ok = s.decimal(".,")
	if !ok {
		count, ok = s.wordedNumber()
	}
	s.spaces()
	if ok && count.billionths == 0 {
		count.billionths = s.andFraction()
	}
	return count, ok
}

// andFraction reads the "and a half" or "1/2" after a whole number, in billionths.
func (s *scanner) andFraction() int64 {
	ahead := *s
	if ahead.take("-") || startsWithLetter(ahead.rest) {
		if !ahead.takeAny("and") {
			return 0
		}
		ahead.take("-")
		if ahead.takeAny("a quarter") {
			*s = ahead
			return 25e7
		}
	}
	billionths := ahead.fraction()
	if billionths != 0 {
		*s = ahead
	}
	return billionths
}

// fraction reads "1/2", "¾", "half" or "a quarter of", in billionths, and the spaces after it.
// It returns 0 if no fraction is next, or for one such as 1/3 that billionths cannot hold
// exactly.
func (s *scanner) fraction() (billionths int64) {
	ahead := *s
	switch {
	case ahead.takePrefix("½"), ahead.takeAny("half", "a half", "an half", "one half"):
		billionths = 5e8
	case ahead.takePrefix("¼"):
		billionths = 25e7
	case ahead.takePrefix("¾"):
		billionths = 75e7
	case ahead.takeAny("quarter", "a quarter", "one quarter"):
		billionths = ahead.beforeUnit(25e7)
	case ahead.takeAny("three quarters", "three quarter"):
		billionths = ahead.beforeUnit(75e7)
	default:
		numerator, denominator := ahead.digits(), ahead.field("/", 1)
		if len(numerator) == 1 && number(numerator) < number(denominator) && 1e9%number(denominator) == 0 {
			billionths = int64(number(numerator)) * int64(1e9/number(denominator))
		}
	}
	if billionths != 0 {
		ahead.spaces()
		*s = ahead
	}
	return billionths
}

// beforeUnit returns billionths if a unit is next, and otherwise 0: "a quarter"
// alone is three months.
func (s *scanner) beforeUnit(billionths int64) int64 {
	ahead := *s
	ahead.take("-")
	ahead.takeAny("of an", "of a", "an")
	if !ahead.unitFollows() {
		return 0
	}
	return billionths
}

// maxDigits is more than any valid duration needs, and still fits an int64.
const maxDigits = 18

// decimal reads a number. points lists the characters that may be its decimal point. If the
// list starts with ".", a comma before three digits separates thousands, as in 1,000.
func (s *scanner) decimal(points string) (count amount, ok bool) {
	whole, fraction := s.digits(), ""
	for points[0] == '.' && whole != "" && whole != "0" && len(whole) <= maxDigits {
		ahead := *s
		if !ahead.take(",") || len(ahead.digits()) != 3 {
			break
		}
		whole, *s = whole+s.rest[1:4], ahead
	}
	if ahead := *s; ahead.take(points) && (whole != "" || s.rest[0] == '.') {
		fraction = ahead.digits()
		if fraction != "" {
			*s = ahead
		}
	}
	significant := strings.TrimLeft(whole, "0")
	count = amount{int64(number(significant[:min(len(significant), maxDigits)])), int64(billionths(fraction))}
	return count, whole != "" || fraction != ""
}

var (
	smallNumbers = [...]string{
		"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
		"eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
	}
	tens = [...]string{"twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"}
)

// wordedNumber reads "an", "a couple of", "twenty-five" or "two thousand and nine".
func (s *scanner) wordedNumber() (count amount, ok bool) {
	if s.takeAny("a couple", "couple", "a pair") {
		s.takeAny("of")
		return amount{whole: 2}, true
	}
	group, ok := 1, s.takeAny("a", "an")
	if !ok {
		group, ok = s.belowHundred()
	}
	if !ok {
		return amount{}, false
	}
	total := 0
	for _, scale := range [...]struct {
		name string
		size int
	}{{"thousand", 1000}, {"hundred", 100}, {"dozen", 12}} {
		ahead := *s
		ahead.spaces()
		if group == 0 || !ahead.takeAny(scale.name) {
			continue
		}
		total, group, *s = total+group*scale.size, 0, ahead
		ahead.takeAny("and")
		if next, found := ahead.belowHundred(); found {
			group, *s = next, ahead
		}
	}
	return amount{whole: int64(total + group)}, true
}

func (s *scanner) belowHundred() (int, bool) {
	ahead := *s
	word := strings.ToLower(ahead.letters())
	if small := slices.Index(smallNumbers[:], word); small >= 0 {
		*s = ahead
		return small, true
	}
	ten := slices.Index(tens[:], word)
	if ten < 0 {
		return 0, false
	}
	*s = ahead
	if ahead.take("-") || ahead.spaces() {
		if ones := slices.Index(smallNumbers[:10], strings.ToLower(ahead.letters())); ones > 0 {
			*s = ahead
			return 20 + 10*ten + ones, true
		}
	}
	return 20 + 10*ten, true
}
