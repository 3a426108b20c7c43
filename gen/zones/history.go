package main

import (
	"bytes"
	"encoding/binary"
	"regexp"
	"slices"
	"strings"
	"time"
)

// lastListedYear is how far recurring changes are written out. Package time
// finds a listed change by binary search, but parses the rule anew for each later one.
const lastListedYear = 2050

// A clock is what TZif calls a local time type: an offset from UTC, with its name.
type clock struct {
	abbreviation string
	offset       int
	dst          bool
}

// A history is a zone's clocks in order, the Unix time at which each starts, and
// the POSIX rule for the years after the last.
type history struct {
	clocks []clock
	starts []int64
	rule   string
}

func readHistory(tzif []byte) (*history, error) {
	location, err := time.LoadLocationFromTZData("", tzif)
	if err != nil {
		return nil, err
	}
	footer := bytes.TrimSuffix(tzif, []byte("\n"))
	h := &history{rule: string(footer[bytes.LastIndexByte(footer, '\n')+1:])}
	recurs := strings.Contains(h.rule, ",")
	for t := (time.Time{}).In(location); ; {
		now := clock{dst: t.IsDST()}
		now.abbreviation, now.offset = t.Zone()
		if len(h.clocks) == 0 || now != h.clocks[len(h.clocks)-1] {
			h.clocks, h.starts = append(h.clocks, now), append(h.starts, t.Unix())
		}
		_, end := t.ZoneBounds()
		// Under the rule, and only then, a period ends at the turn of the year.
		if underRule := end.UTC().Format("01-02 15:04") == "01-01 00:00"; end.IsZero() || recurs && underRule && end.Year() > lastListedYear {
			return h, nil
		}
		if !end.After(t) { // package time ends a leap year a day early
			end = end.Add(24 * time.Hour)
		}
		t = end
	}
}

// irishRule is the one rule for the future that flags the winter.
var irishRule = regexp.MustCompile(`^IST-1GMT0,(.+),(.+)`)

// flagSummers makes daylight saving time the time that is set ahead. IANA has it
// the other way round for Ireland, Morocco and Namibia, whose winters or
// Ramadans it flags. Offsets are untouched.
func (h *history) flagSummers() {
	const year = 366 * 24 * 60 * 60
	was, last := slices.Clone(h.clocks), len(h.clocks)-1
	setBack := func(i int) bool {
		behind := func(j int) bool { return j > last || !was[j].dst && was[j].offset > was[i].offset }
		return i > 0 && was[i].dst && behind(i-1) && behind(i+1)
	}
	for i := 1; i <= last; i++ {
		switch {
		case setBack(i):
			h.clocks[i].dst = false
		case i < last && (setBack(i-1) || setBack(i+1)) && h.starts[i+1]-h.starts[i] < year:
			h.clocks[i].dst = was[i-1].offset <= was[i].offset && was[i+1].offset < was[i].offset
		}
	}
	h.rule = irishRule.ReplaceAllString(h.rule, "GMT0IST,$2,$1")
}

// encode writes a TZif file (RFC 9636).
func (h *history) encode() []byte {
	var times, indexes, types, names []byte
	distinct := []clock{h.clocks[0]}
	for i := 1; i < len(h.clocks); i++ {
		at := slices.Index(distinct[1:], h.clocks[i]) + 1 // type 0 is for the time before the first change alone
		if at == 0 {
			at, distinct = len(distinct), append(distinct, h.clocks[i])
		}
		times = binary.BigEndian.AppendUint64(times, uint64(h.starts[i]))
		indexes = append(indexes, byte(at))
	}
	for _, clock := range distinct {
		name, dst := []byte(clock.abbreviation+"\x00"), byte(0)
		if !bytes.Contains(names, name) {
			names = append(names, name...)
		}
		if clock.dst {
			dst = 1
		}
		types = append(binary.BigEndian.AppendUint32(types, uint32(clock.offset)), dst, byte(bytes.Index(names, name)))
	}
	return slices.Concat(header(0, 0, 0), header(len(indexes), len(distinct), len(names)), times, indexes, types, names, []byte("\n"+h.rule+"\n"))
}

func header(times, types, nameBytes int) []byte {
	header := append([]byte("TZif2"), make([]byte, 27)...)
	for _, count := range []int{times, types, nameBytes} {
		header = binary.BigEndian.AppendUint32(header, uint32(count))
	}
	return header
}
