package holiday

// This file reads what gen/holidays/table.py writes. Each place is a DEFLATE
// stream of unsigned varints. A text is its length and then its bytes. A list of
// dates is a text that holds the days from each date to the next, starting at
// 1970-01-01. In order, a place has:
//
//	its note, the last announced year and its extra workdays
//	for each region: code, names, zones, whether the first is the main one, first and last year, dates on which the weekend changes, each weekend's days
//	for each series: name, local name, flags, regions that have it, regions that work on it
//	for each series: its dates

import (
	"bytes"
	"cmp"
	"compress/flate"
	"encoding/binary"
	"io"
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
	flagCustomary
)

const unixEpoch datetime.Date = 719163

// A place is a country or a market.
type place struct {
	code, name       string
	note             string
	announcedThrough int
	extraWorkdays    []datetime.Date
	// regions[0] is the nationwide calendar.
	regions []region
	series  []series

	directoryOnce sync.Once
	regionsByName directory
}

// A series is one holiday, with all the dates on which it falls.
type series struct {
	Holiday
	// customary marks a working day that most people or the banks take off.
	customary bool
	// regions and except have the index of each region that has the holiday, and that works on it.
	regions, except []byte
	// namesOnce fills in the names of those, which few series of a large country are asked for.
	namesOnce sync.Once
	// dates stays encoded until it is needed: a region has few of its country's holidays.
	dates dateList
}

// An entry is one date of a series.
type entry struct {
	date   datetime.Date
	series int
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
	p := &place{code: code, name: name, note: r.text(), announcedThrough: r.number(), extraWorkdays: r.dates()}

	p.regions = make([]region, r.number())
	for i := range p.regions {
		region := &p.regions[i]
		region.place, region.index = p, byte(i)
		region.code, region.names = r.text(), strings.Split(r.text(), "|")
		region.zones, region.hasMainZone = strings.FieldsFunc(r.text(), isSeparator), r.number() != 0
		region.coverage = Coverage{r.number(), r.number()}
		region.weekendsFrom = r.dates()
		for range region.weekendsFrom {
			region.weekends = append(region.weekends, Weekdays(r.number()))
		}
	}

	p.series = make([]series, r.number())
	for i := range p.series {
		p.series[i].read(&r)
	}
	for i := range p.series {
		p.series[i].dates = r.bytes()
	}
	return p
}

func isSeparator(r rune) bool { return r == '|' }

func (s *series) read(r *reader) {
	s.Name, s.LocalName = r.text(), r.text()
	flags := r.number()
	s.Nationwide, s.Observed = flags&flagNationwide != 0, flags&flagObserved != 0
	s.Estimated, s.HalfDay = flags&flagEstimated != 0, flags&flagHalfDay != 0
	s.customary = flags&flagCustomary != 0
	s.regions, s.except = r.bytes(), r.bytes()
}

// holiday returns a series' holiday, with no date.
func (p *place) holiday(index int) Holiday {
	s := &p.series[index]
	s.namesOnce.Do(func() {
		s.Regions, s.ExceptRegions = []string{}, p.regionNames(s.except)
		if !s.Nationwide && !s.customary {
			s.Regions = p.regionNames(s.regions)
		}
	})
	return s.Holiday
}

func (p *place) regionNames(indexes []byte) []string {
	names := make([]string, len(indexes))
	for i, index := range indexes {
		names[i] = p.regions[index].names[0]
	}
	return names
}

// Lists of holidays are decoded about eleven years at a time, since few calls need more.
const periodDays = 4096

// periods holds the parts of one list that have been decoded, by their first day.
type periods struct {
	sync.Mutex
	byStart map[datetime.Date][]entry
}

func (l *periods) get(p *place, wanted func(*series) bool, start datetime.Date) []entry {
	l.Lock()
	defer l.Unlock()
	if l.byStart == nil {
		l.byStart = map[datetime.Date][]entry{}
	}
	if _, decoded := l.byStart[start]; !decoded {
		l.byStart[start] = p.entries(wanted, start, start+periodDays-1)
	}
	return l.byStart[start]
}

// entries returns the dates of the wanted series in a range, in order. Those of one date are in the order of the series.
func (p *place) entries(wanted func(*series) bool, from, to datetime.Date) (entries []entry) {
	for i := range p.series {
		if s := &p.series[i]; wanted(s) {
			for date := range s.dates.each {
				if date > to {
					break
				}
				if date >= from {
					entries = append(entries, entry{date, i})
				}
			}
		}
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Or(int(a.date-b.date), a.series-b.series) })
	return entries
}

// dates returns the dates of the wanted series, in order and each once.
func (p *place) dates(wanted func(*series) bool) (dates []datetime.Date) {
	for i := range p.series {
		if s := &p.series[i]; wanted(s) {
			dates = slices.AppendSeq(dates, s.dates.each)
		}
	}
	slices.Sort(dates)
	return slices.Compact(dates)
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
		date += datetime.Date(r.number())
		if !yield(date) {
			return
		}
	}
}
