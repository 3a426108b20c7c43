package ics

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"

	ical "github.com/arran4/golang-ical"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/recur"
)

// maxLineLength is how much is read of a line that holds no list. It also bounds
// what the library is given, whose time grows with the square of a line's parameters.
const maxLineLength = 2000

// A calendar is what is kept of a file, which may hold several VCALENDARs.
type calendar struct {
	components []*component
	zones      recur.Timezones
	// tzids are the names that its VTIMEZONEs define.
	tzids []string
	// freeBusy reports that it has a VFREEBUSY, and cutShort that it stops before its END.
	freeBusy, cutShort bool
}

// A header holds a VCALENDAR's own properties.
type header struct {
	name, tzid string
	cancels    bool
}

// A component is a VEVENT as it was written.
type component struct {
	*header
	line int
	// uid and summary are the raw lines without the property's name. A summary is parsed only if
	// its event is listed.
	uid, summary            string
	duration                string
	sequence                int
	start, end, replaces    dates
	rdates, exdates         []dates
	rrules, exrules         []string
	cancelled, free, allDay bool
	// unreadable names a property that is not valid iCalendar.
	unreadable string
}

// dates is a property whose value is one or more dates, date-times or periods.
type dates struct {
	name, value, tzid       string
	dateOnly, thisAndFuture bool
}

// A parser follows a file's components. The library's ParseCalendar would parse
// and keep every description and attendee, and fail a whole file for one bad line.
type parser struct {
	calendar
	header *header
	event  *component
	// inner names the open component if it is not an event: VTIMEZONE, or one whose lines are
	// skipped, such as VALARM.
	inner string
}

func parse(ctx context.Context, file io.Reader) (*calendar, error) {
	var (
		p      parser
		pieces []string // of the line that is not yet known to be whole
		number int
	)
	stream := ical.NewCalendarStream(transform.NewReader(file, transform.Chain(unicode.BOMOverride(transform.Nop), &lineEnds{})))
	for ctx.Err() == nil {
		line, lineNumber, err := stream.ReadLine()
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		if line == nil {
			break
		}
		// A line that names no property was folded without its leading space.
		piece := string(*line)
		if propertyName(piece) != "" {
			p.add(strings.Join(pieces, ""), number)
			pieces, number = pieces[:0], lineNumber
		}
		pieces = append(pieces, piece)
		if len(p.components) > maxEvents {
			return nil, fault.New(fault.InputLimit, "has over %d events", maxEvents).Next(exportLess)
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	p.add(strings.Join(pieces, ""), number)
	if p.header == nil {
		return nil, fault.Invalid("is not an iCalendar file: no line is BEGIN:VCALENDAR").
			Next("give an .ics file; unpack it first if the export is a .zip")
	}
	return &p.calendar, nil
}

// propertyName returns the name that a content line starts with, in upper case, or "".
func propertyName(line string) string {
	end := strings.IndexFunc(line, func(r rune) bool {
		return r != '-' && r != '_' && (r < 'A' || r > 'Z') && (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
	if end < 1 || line[0] < 'A' || line[end] != ':' && line[end] != ';' {
		return ""
	}
	return strings.ToUpper(line[:end])
}

func (p *parser) add(line string, number int) {
	name := propertyName(line)
	rest := line[len(name):]
	if len(rest) > maxLineLength && name != "RDATE" && name != "EXDATE" && name != "RRULE" && name != "EXRULE" {
		rest = rest[:maxLineLength]
	}
	switch {
	case name == "":
	case name == "BEGIN":
		p.begin(strings.ToUpper(strings.TrimSpace(rest[1:])), number)
	case name == "END":
		p.end(strings.ToUpper(strings.TrimSpace(rest[1:])))
	case p.inner == "VTIMEZONE":
		p.zones.Add(name, text(name, rest))
		if name == "TZID" {
			p.tzids = append(p.tzids, text(name, rest))
		}
	case p.inner != "":
	case p.event != nil:
		p.event.set(name, rest)
	case p.header != nil:
		p.header.set(name, rest)
	}
}

// begin opens a component. An event never lies inside another component, so a
// missing END does not hide the events after it.
func (p *parser) begin(kind string, number int) {
	switch {
	case kind == "VCALENDAR":
		p.header, p.event, p.inner, p.cutShort = &header{}, nil, "", true
	case kind == "VEVENT":
		p.header = cmp.Or(p.header, &header{})
		p.event, p.inner = &component{header: p.header, line: number}, ""
		p.components = append(p.components, p.event)
	case kind == "VTIMEZONE", p.inner == "VTIMEZONE":
		p.inner = "VTIMEZONE"
		p.zones.Add("BEGIN", kind)
	case p.inner == "":
		p.inner = kind
		p.freeBusy = p.freeBusy || kind == "VFREEBUSY"
	}
}

// end closes a component. kind may have a stray line joined to it.
func (p *parser) end(kind string) {
	switch {
	case strings.HasPrefix(kind, "VCALENDAR"):
		p.event, p.inner, p.cutShort = nil, "", false
	case strings.HasPrefix(kind, "VEVENT"):
		p.event, p.inner = nil, ""
	case strings.HasPrefix(kind, p.inner):
		if p.inner == "VTIMEZONE" {
			p.zones.Add("END", p.inner)
		}
		p.inner = ""
	}
}

// lineEnds turns CR LF, CR CR LF and a lone CR into LF. The library knows only the first.
type lineEnds struct{ afterCR bool }

func (l *lineEnds) Reset() { l.afterCR = false }

func (l *lineEnds) Transform(dst, src []byte, _ bool) (written, read int, err error) {
	for read, c := range src {
		if written == len(dst) {
			return written, read, transform.ErrShortDst
		}
		switch {
		case c != '\r' && c != '\n':
			dst[written] = c
			written++
		case !l.afterCR:
			dst[written] = '\n'
			written++
		}
		l.afterCR = c == '\r'
	}
	return written, len(src), nil
}
