package holiday

// This file reads what gen/holidays/table.py writes. A place is a DEFLATE
// stream of unsigned varints. A text is its length and bytes; a list of dates
// is a text of the days from each to the next, starting at 1970-01-01.
//
//	note, last announced year, extra workdays
//	views: region code, names, first and last year, dates of weekends, their days
//	kinds: name, local name, flags, views that have it, views that work on it
//	the dates of each kind

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"io"
	"math/bits"
	"slices"
	"strings"
	"sync"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
)

const (
	flagNationwide = 1 << iota
	flagObserved
	flagEstimated
	flagHalfDay
)

const unixEpoch datetime.Date = 719163

// A place is a country or a market.
type place struct {
	code, name string
	note       string
	announced  int
	extra      []datetime.Date
	// The first calendar is the nationwide one; the rest are the regions'.
	calendars []Calendar
	regions   func() *directory
	kinds     []kind
}

// An entry packs a holiday's days since 1970 above the index of its kind, so
// that entries sort by date, and then in the order of the kinds.
type entry int

const kindBits = 15

func (e entry) date() datetime.Date { return unixEpoch + datetime.Date(e>>kindBits) }
func (e entry) kind() int           { return int(e & (1<<kindBits - 1)) }

// A kind is all that a holiday is, apart from its date.
type kind struct {
	Holiday
	// seenIn has a byte for the index of each calendar that has the holiday.
	seenIn string
	// dates is still encoded: a region needs few of its country's kinds.
	dates dateList
}

// An inflater keeps its buffers from one place to the next, since a meeting opens many at once.
type inflater struct {
	stream io.Reader
	buffer bytes.Buffer
}

func (f *inflater) inflate(deflated string) ([]byte, error) {
	if f.stream == nil {
		f.stream = flate.NewReader(strings.NewReader(""))
	}
	f.buffer.Reset()
	err := f.stream.(flate.Resetter).Reset(strings.NewReader(deflated), nil)
	if err == nil {
		_, err = f.buffer.ReadFrom(f.stream)
	}
	return bytes.Clone(f.buffer.Bytes()), err
}

func decode(code, name string, data []byte) *place {
	r := reader{data}
	p := &place{code: code, name: name, note: r.text(), announced: r.number(), extra: r.dates()}

	p.calendars = make([]Calendar, r.number())
	for i := range p.calendars {
		c := &p.calendars[i]
		c.place, c.index = p, byte(i)
		c.regionCode, c.regionNames = r.text(), strings.Split(r.text(), "|")
		c.coverage = Coverage{r.number(), r.number()}
		c.weekendsFrom = r.dates()
		for range c.weekendsFrom {
			c.weekends = append(c.weekends, Weekdays(r.number()))
		}
	}

	p.regions = sync.OnceValue(p.indexRegions)

	p.kinds = make([]kind, r.number())
	for i := range p.kinds {
		p.kinds[i] = p.readKind(&r)
	}
	for i := range p.kinds {
		p.kinds[i].dates = r.bytes()
	}
	return p
}

// entries returns, sorted, those of the wanted kinds.
func (p *place) entries(wanted func(*kind) bool) (entries []entry) {
	for i := range p.kinds {
		if k := &p.kinds[i]; wanted(k) {
			for date := range k.dates.each {
				entries = append(entries, entry(date-unixEpoch)<<kindBits|entry(i))
			}
		}
	}
	slices.Sort(entries)
	return entries
}

// days returns the dates of the wanted kinds, in order and each once. Marking
// them in a bit set is several times quicker than sorting.
func (p *place) days(wanted func(*kind) bool) []datetime.Date {
	_, last := Widest().Dates()
	marks, most := make([]uint64, (last-unixEpoch)/64+1), 0
	for i := range p.kinds {
		if k := &p.kinds[i]; wanted(k) {
			for date := range k.dates.each {
				day := uint(date - unixEpoch)
				marks[day/64] |= 1 << (day % 64)
				most++
			}
		}
	}
	days := make([]datetime.Date, 0, most)
	for i, word := range marks {
		for ; word != 0; word &= word - 1 {
			days = append(days, unixEpoch+datetime.Date(64*i+bits.TrailingZeros64(word)))
		}
	}
	return days
}

func (p *place) readKind(r *reader) kind {
	k := kind{Holiday: Holiday{Name: r.text(), LocalName: r.text(), Regions: []string{}}}
	flags := r.number()
	k.Nationwide, k.Observed = flags&flagNationwide != 0, flags&flagObserved != 0
	k.Estimated, k.HalfDay = flags&flagEstimated != 0, flags&flagHalfDay != 0
	k.seenIn, k.ExceptRegions = r.text(), p.regionNames(r.text())
	if !k.Nationwide {
		k.Regions = p.regionNames(k.seenIn)
	}
	return k
}

func (p *place) regionNames(indexes string) []string {
	names := make([]string, len(indexes))
	for i := range names {
		names[i] = p.calendars[indexes[i]].regionNames[0]
	}
	return names
}

type reader struct{ rest []byte }

func (r *reader) number() int {
	value, size := binary.Uvarint(r.rest)
	r.rest = r.rest[size:]
	return int(value)
}

func (r *reader) bytes() []byte {
	size := r.number()
	data := r.rest[:size]
	r.rest = r.rest[size:]
	return data
}

func (r *reader) text() string { return string(r.bytes()) }

func (r *reader) dates() []datetime.Date { return slices.Collect(dateList(r.bytes()).each) }

// A dateList is a list of dates, still encoded.
type dateList []byte

func (l dateList) each(yield func(datetime.Date) bool) {
	date := unixEpoch
	for r := (reader{l}); len(r.rest) > 0; {
		if date += datetime.Date(r.number()); !yield(date) {
			return
		}
	}
}
