package holiday

import (
	_ "embed" // for the tables
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// gen/holidays writes these files.
var (
	// After a line with the source's version, each line of places.txt is a
	// country or a market: code|offset in table.bin, then a market's names.
	//
	//go:embed places.txt
	placesText string
	// Each line of names.txt is: calendar's code|a city's zone|[nameKind]|names.
	//
	//go:embed names.txt
	namesText string
	//go:embed table.bin
	table string
)

// An index is the parsed form of places.txt.
type index struct {
	version string
	offsets map[string]int
	markets directory
}

var loadIndex = sync.OnceValues(func() (*index, error) { return parseIndex(placesText) })

// mustLoadIndex is for the functions that return no error. Only a damaged build makes it panic.
func mustLoadIndex() *index {
	places, err := loadIndex()
	if err != nil {
		panic(err)
	}
	return places
}

func parseIndex(text string) (*index, error) {
	version, lines, _ := strings.Cut(text, "\n")
	rows, err := splitRows("places.txt", lines, 2)
	if err != nil {
		return nil, err
	}
	places := &index{version: version, offsets: make(map[string]int, len(rows))}
	for _, row := range rows {
		offset, err := strconv.Atoi(row[1])
		if err != nil || offset < 0 || offset >= len(table) {
			return nil, damaged("places.txt")
		}
		places.offsets[row[0]] = offset
		if names := row[2:]; len(names) > 0 {
			places.markets.add(row[0], names)
		}
	}
	return places, nil
}

// splitRows splits an embedded file into lines of at least minFields fields.
func splitRows(file, text string, minFields int) (rows [][]string, err error) {
	for line := range strings.SplitSeq(strings.TrimSuffix(text, "\n"), "\n") {
		fields := strings.Split(line, "|")
		if len(fields) < minFields || strings.ContainsFunc(line, unicode.IsControl) {
			return nil, damaged(file)
		}
		rows = append(rows, fields)
	}
	return rows, nil
}

func damaged(file string) error {
	return fault.New(fault.Internal, "the embedded holiday file %s is damaged", file).
		Next("build again from a fresh clone, whose files keep their LF line ends")
}

// loaded holds the places that have been decoded, by code.
var loaded = struct {
	sync.Mutex
	inflater
	places map[string]*place
}{places: map[string]*place{}}

// load returns the holidays of a country or a market, and decodes them on first use.
func load(code, name string) (*place, error) {
	loaded.Lock()
	defer loaded.Unlock()
	if p, found := loaded.places[code]; found {
		return p, nil
	}
	places, err := loadIndex()
	if err != nil {
		return nil, err
	}
	offset, found := places.offsets[code]
	if !found {
		return nil, damaged("places.txt")
	}
	data, err := loaded.inflate(table[offset:]) // a DEFLATE stream marks its own end
	if err != nil {
		return nil, damaged("table.bin")
	}
	loaded.places[code] = decode(code, name, data)
	return loaded.places[code], nil
}
