package phrase

import (
	"sync"
	"time"
	"unicode/utf8"

	"github.com/rickar/cal/v2"
	"github.com/rickar/cal/v2/us"

	"github.com/opencode-utilities/opencode-utilities/wasm/fold"
)

// A namedDay is a day that people call by a name, and the way to find its date.
type namedDay struct {
	// names start with the one that messages use. The holiday table is searched for each.
	names []string
	// rule gives the date, unless the holiday table does.
	rule *cal.Holiday
	// country is set if the date depends on the place. It is the one to follow
	// where the reader's own calendar has no day of this name.
	country string
	// afterEaster is set for a day that Orthodox countries count from their own Easter.
	afterEaster bool
}

// namedDays maps each folded name to its day. It is built on first use, to keep
// it out of the reactor's start.
var namedDays = sync.OnceValue(func() map[string]*namedDay {
	fixed := func(month time.Month, day int, names ...string) namedDay {
		return namedDay{names: names, rule: &cal.Holiday{Month: month, Day: day, Func: cal.CalcDayOfMonth}}
	}
	easter := func(days int, names ...string) namedDay {
		return namedDay{names: names, rule: &cal.Holiday{Offset: days, Func: cal.CalcEasterOffset}, afterEaster: true}
	}
	orthodox := func(days int, names ...string) namedDay {
		return namedDay{names: names, rule: &cal.Holiday{Offset: days, Julian: true, Func: cal.CalcEasterOffset}}
	}
	thanksgiving := func(days int, names ...string) namedDay {
		rule := *us.ThanksgivingDay
		rule.CalcOffset = days
		return namedDay{names: names, rule: &rule}
	}
	sunday := func(month time.Month, nth int) *cal.Holiday {
		return &cal.Holiday{Month: month, Weekday: time.Sunday, Offset: nth, Func: cal.CalcWeekdayOffset}
	}
	american := func(rule *cal.Holiday, names ...string) namedDay {
		return namedDay{names: names, rule: rule, country: "US"}
	}
	keptIn := func(country string, names ...string) namedDay { return namedDay{names: names, country: country} }

	days := []namedDay{
		fixed(time.January, 1, "New Year's Day", "New Year's", "New Year"),
		fixed(time.January, 6, "Epiphany"),
		fixed(time.January, 7, "Orthodox Christmas"),
		fixed(time.January, 26, "Australia Day"),
		fixed(time.February, 2, "Groundhog Day", "Groundhogs Day"),
		fixed(time.February, 14, "Valentine's Day", "Valentine's", "Valentine Day", "St Valentine's"),
		fixed(time.March, 8, "International Women's Day"),
		fixed(time.March, 17, "St Patrick's Day", "St Patrick's", "St Patrick Day", "St Paddy's"),
		fixed(time.April, 1, "April Fools' Day", "April Fools"),
		fixed(time.April, 22, "Earth Day"),
		fixed(time.April, 25, "Anzac Day"),
		fixed(time.May, 1, "May Day", "International Workers' Day"),
		fixed(time.May, 5, "Cinco de Mayo"),
		fixed(time.June, 19, "Juneteenth"),
		fixed(time.July, 1, "Canada Day"),
		fixed(time.July, 14, "Bastille Day"),
		fixed(time.October, 31, "Halloween", "All Hallows' Eve"),
		fixed(time.November, 1, "All Saints' Day", "All Saints"),
		fixed(time.November, 2, "All Souls' Day"),
		fixed(time.November, 5, "Guy Fawkes Night", "Guy Fawkes", "Bonfire Night"),
		fixed(time.November, 11, "Remembrance Day", "Armistice Day"),
		fixed(time.December, 24, "Christmas Eve", "Xmas Eve"),
		fixed(time.December, 25, "Christmas", "Xmas"),
		fixed(time.December, 26, "Boxing Day"),
		fixed(time.December, 31, "New Year's Eve", "New Year Eve", "NYE", "Hogmanay"),

		easter(-47, "Shrove Tuesday", "Mardi Gras", "Pancake Day", "Pancake Tuesday", "Fat Tuesday"),
		easter(-46, "Ash Wednesday"),
		easter(-21, "Mothering Sunday"),
		easter(-7, "Palm Sunday"),
		easter(-3, "Maundy Thursday", "Holy Thursday"),
		easter(-2, "Good Friday"),
		easter(-1, "Holy Saturday", "Easter Eve"),
		easter(0, "Easter", "Easter Sunday"),
		easter(1, "Easter Monday", "Easter Mon"),
		easter(39, "Ascension Day", "Ascension Thursday"),
		easter(49, "Pentecost", "Whit Sunday", "Whitsun"),
		easter(50, "Whit Monday", "Pentecost Monday"),
		easter(56, "Trinity Sunday"),
		easter(60, "Corpus Christi"),
		orthodox(-2, "Orthodox Good Friday"),
		orthodox(0, "Orthodox Easter", "Orthodox Easter Sunday"),
		orthodox(1, "Orthodox Easter Monday"),

		thanksgiving(0, "US Thanksgiving", "American Thanksgiving"),
		thanksgiving(1, "Black Friday"),
		thanksgiving(4, "Cyber Monday"),
		american(us.ThanksgivingDay, "Thanksgiving Day", "Thanksgiving"),
		american(us.MlkDay, "Martin Luther King Jr. Day", "Martin Luther King Day", "Martin Luther King's Day", "MLK Day", "MLK Jr. Day"),
		american(us.PresidentsDay, "Presidents' Day", "President Day", "Washington's Birthday"),
		american(us.MemorialDay, "Memorial Day"),
		american(us.IndependenceDay, "Independence Day"),
		american(us.LaborDay, "Labor Day", "Labour Day"),
		american(us.ColumbusDay, "Columbus Day", "Indigenous Peoples' Day"),
		american(us.VeteransDay, "Veterans Day", "Veteran Day"),
		american(sunday(time.May, 2), "Mother's Day"),
		american(sunday(time.June, 3), "Father's Day"),

		keptIn("CA", "Canadian Thanksgiving", "Thanksgiving Day"),
		keptIn("CN", "Chinese New Year", "Lunar New Year", "Spring Festival"),
		keptIn("CN", "Dragon Boat Festival"),
		keptIn("CN", "Mid-Autumn Festival"),
		keptIn("IN", "Diwali", "Deepavali"),
		keptIn("IN", "Holi"),
		keptIn("AE", "Eid al-Fitr", "Eid ul-Fitr"),
		keptIn("AE", "Eid al-Adha", "Eid ul-Adha"),
		keptIn("IL", "Rosh Hashanah", "Rosh Hashana"),
		keptIn("IL", "Yom Kippur"),
		keptIn("IL", "Passover", "Pesach"),
	}
	byName := map[string]*namedDay{}
	for i := range days {
		for _, name := range days[i].names {
			if key := fold.Name(name); byName[key] == nil {
				byName[key] = &days[i]
			}
		}
	}
	return byName
})

// namedDay reads "Easter", "Thanksgiving 2028" or "Labour Day in Germany".
func (p *parser) namedDay() finder {
	day, length := p.longestName(namedDays())
	if own, ownLength := p.longestName(p.ownHolidays); ownLength > length {
		day, length = own, ownLength
	}
	if day == nil {
		return nil
	}
	p.at += length
	p.take("day")
	weekend := p.take("weekend")
	year := p.year()
	in := p.datesOf(day, p.countryAfter())
	if year == nil {
		year = p.year()
	}
	if weekend {
		day := in
		in = func(year int) (period, error) {
			found, err := day(year)
			return nearestWeekend(found.first), err
		}
	}
	if year != nil {
		return p.inYear(year, in)
	}
	next := p.anyYear(in)
	return func(s search) period {
		s.recent = false // on 2 January, Christmas is the next one
		return next(s)
	}
}

// longestName returns the day whose name the most of the next tokens spell, and their number.
func (p *parser) longestName(days map[string]*namedDay) (day *namedDay, length int) {
	const maxTokens = 10
	if p.peek(0) == "" || isDigit(p.peek(0)[0]) || len(days) == 0 {
		return nil, 0
	}
	key := make([]byte, 0, 64)
	for i := 0; i < maxTokens && p.peek(i) != ""; i++ {
		word := p.peek(i)
		if word == "the" || word == "and" || !isAlphanumeric(word) {
			if i == 0 {
				break
			}
			continue
		}
		if word == "saint" || !isASCII(word) { // any other token is folded already
			word = fold.Name(word)
		}
		key = append(key, word...)
		if found := days[string(key)]; found != nil {
			day, length = found, i+1
		}
	}
	return day, length
}

func isASCII(text string) bool { return utf8.RuneCountInString(text) == len(text) }
