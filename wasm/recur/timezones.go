package recur

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

// A VTIMEZONE's rules are followed through these years. Outlook starts them in 1601.
const (
	firstZoneYear = 1900
	lastZoneYear  = 2200
)

// These bound the work on one VTIMEZONE. London's whole history is far below both.
const (
	maxObservances = 250
	maxZoneWork    = 5000 // years searched, plus clock changes found
)

// Timezones finds the zones that an iCalendar text's TZID parameters name. The
// zero value knows the names that [zone.Load] does. It is not safe for concurrent use.
type Timezones struct {
	defined map[string][]observance
	loaded  map[string]loadedZone

	// The VTIMEZONE being read.
	tzid        string
	observances []observance
}

type loadedZone struct {
	location *time.Location
	err      error
}

// An observance is a STANDARD or DAYLIGHT component, as it was written.
type observance struct {
	daylight                          bool
	start, offsetFrom, offsetTo, rule string
	dates                             []string
}

// Add takes the next property of a VTIMEZONE, from its BEGIN to its END. The
// name is in upper case, and the value is unescaped.
func (z *Timezones) Add(name, value string) {
	component := strings.ToUpper(value)
	switch {
	case name == "BEGIN" && component == "VTIMEZONE":
		z.tzid, z.observances = "", nil
	case name == "BEGIN" && len(z.observances) <= maxObservances:
		z.observances = append(z.observances, observance{daylight: component == "DAYLIGHT"})
	case name == "TZID":
		z.tzid = strings.Trim(value, `" `)
	case len(z.observances) == 0:
	case name == "END" && component == "VTIMEZONE":
		if z.defined == nil {
			z.defined = map[string][]observance{}
		}
		z.defined[z.tzid] = z.observances
	default:
		z.observances[len(z.observances)-1].set(name, value)
	}
}

func (o *observance) set(name, value string) {
	switch name {
	case "DTSTART":
		o.start = value
	case "TZOFFSETFROM":
		o.offsetFrom = value
	case "TZOFFSETTO":
		o.offsetTo = value
	case "RRULE":
		o.rule = value
	case "RDATE":
		o.dates = append(o.dates, strings.Split(value, ",")...)
	}
}

// Load returns the zone for a TZID. An IANA or Windows name follows the IANA
// database, because exported definitions are often cut short or out of date. Any
// other name follows its VTIMEZONE if it has one.
func (z *Timezones) Load(tzid string) (*time.Location, error) {
	tzid = strings.Trim(tzid, `" `)
	if known, ok := z.loaded[tzid]; ok {
		return known.location, known.err
	}
	location, err := zone.Load(tzid)
	if observances, ok := z.defined[tzid]; ok && (err != nil || !isStandardName(tzid, location)) {
		location, err = buildZone(tzid, observances)
	}
	if z.loaded == nil {
		z.loaded = map[string]loadedZone{}
	}
	z.loaded[tzid] = loadedZone{location, err}
	return location, err
}

// isStandardName minds letter case: Google has exported a Europe/lisbon that is an hour from Lisbon.
func isStandardName(tzid string, location *time.Location) bool {
	name := location.String()
	return strings.Contains(name, "/") && strings.HasSuffix(tzid, name) || strings.Contains(tzid, " Standard Time")
}

// A transition is a clock change to the offset with an index in a TZif file.
type transition struct {
	at    int64
	index byte
}

// buildZone writes a VTIMEZONE as TZif, the only form in which package time takes a zone.
func buildZone(tzid string, observances []observance) (*time.Location, error) {
	invalid := func(problem string) error {
		return fault.Invalid("the VTIMEZONE %s cannot be read: %s", fault.Quote(tzid), problem)
	}
	if len(observances) > maxObservances {
		return nil, invalid("it has too many parts")
	}
	var (
		transitions []transition
		types       []byte
		before      []int // each observance's TZOFFSETFROM
		work        int
	)
	for i, o := range observances {
		to, toOK := zone.ParseOffset(o.offsetTo)
		from, fromOK := zone.ParseOffset(cmp.Or(o.offsetFrom, o.offsetTo))
		if !toOK || !fromOK {
			return nil, invalid("it needs offsets such as +0100")
		}
		onsets, years, err := o.onsets(zone.Fixed(from))
		if err != nil {
			return nil, invalid(fault.From(err).Problem)
		}
		work += years + len(onsets)
		if work > maxZoneWork {
			return nil, invalid("it has too many clock changes")
		}
		for _, onset := range onsets {
			transitions = append(transitions, transition{onset.Unix(), byte(i + 1)})
		}
		types, before = appendZoneType(types, to, o.daylight), append(before, from)
	}
	slices.SortStableFunc(transitions, func(a, b transition) int { return cmp.Compare(a.at, b.at) })
	types = append(appendZoneType(nil, before[transitions[0].index-1], false), types...)

	// An empty version 1 block comes first. The only abbreviation is the empty one.
	header := "TZif2" + strings.Repeat("\x00", 27)
	file := []byte(header + strings.Repeat("\x00", 12) + header)
	for _, count := range []int{len(transitions), len(observances) + 1, 1} {
		file = binary.BigEndian.AppendUint32(file, uint32(count))
	}
	for _, t := range transitions {
		file = binary.BigEndian.AppendUint64(file, uint64(t.at))
	}
	for _, t := range transitions {
		file = append(file, t.index)
	}
	return time.LoadLocationFromTZData(tzid, slices.Concat(file, types, []byte{0}))
}

func appendZoneType(types []byte, offset int, daylight bool) []byte {
	types = binary.BigEndian.AppendUint32(types, uint32(offset))
	if daylight {
		return append(types, 1, 0)
	}
	return append(types, 0, 0)
}

// onsets lists when an observance takes effect, and how many years it searched.
// Its clock times are in before, the offset that it replaces.
func (o observance) onsets(before *time.Location) (onsets []time.Time, years int, err error) {
	rule := &Rule{}
	if err := rule.readStart(cmp.Or(o.start, "16010101"), nil); err != nil {
		return nil, 0, err
	}
	onsets = append(onsets, datetime.Resolve(rule.start.Date, rule.start.Clock, before).Earlier)
	for _, text := range o.dates {
		date, err := ParseTimestamp("RDATE", text, nil)
		if err != nil {
			return nil, 0, err
		}
		onset, err := date.In(before)
		if err != nil {
			return nil, 0, err
		}
		onsets = append(onsets, onset)
	}
	if o.rule == "" {
		return onsets, 0, nil
	}
	if err := rule.readParts(o.rule); err != nil {
		return nil, 0, err
	}
	first, last := datetime.NewDate(firstZoneYear, time.January, 1), datetime.NewDate(lastZoneYear, time.December, 31)
	repeats, _, err := rule.List(Query{
		Location: before, Start: datetime.Stamp{Date: first}, Until: datetime.Stamp{Date: last}, Count: maxZoneWork,
	})
	years = min(cmp.Or(rule.until.Date, last), last).Year() - max(rule.start.Date, first).Year()
	return append(onsets, repeats...), max(years, 0), err
}
