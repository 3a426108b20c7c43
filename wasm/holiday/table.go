package holiday

import (
	_ "embed" // for the tables
	"strconv"
	"strings"
	"sync"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/internal/rows"
)

// gen/holidays writes these files.
var (
	// After a line with the source's version, each line of places.txt is a
	// country or a market: code|offset in table.bin, then a market's names.
	//
	//go:embed places.txt
	placesText string
	// Each line of names.txt is: folded name|calendar's code|a city's zone|[nameKind],
	// without the empty fields at its end.
	//
	//go:embed names.txt
	namesText string
	//go:embed table.bin
	table string
)

var version, placeRows, _ = strings.Cut(placesText, "\n")

var markets = sync.OnceValue(func() *directory {
	var d directory
	for line := range strings.Lines(placeRows) {
		if row := strings.Split(strings.TrimSpace(line), "|"); len(row) > 2 {
			d.add(row[0], row[2:])
		}
	}
	return &d
})

func damaged(file string) error {
	return fault.New(fault.Internal, "the embedded holiday file %s is damaged", file).
		Next("build again from a fresh clone")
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
	found := rows.Find(placeRows, code)
	if found == nil {
		return nil, damaged("places.txt")
	}
	offset, err := strconv.Atoi(found[0][0])
	if err != nil || offset >= len(table) {
		return nil, damaged("places.txt")
	}
	data, err := loaded.inflate(table[offset:]) // a DEFLATE stream marks its own end
	if err != nil {
		return nil, damaged("table.bin")
	}
	loaded.places[code] = decode(code, name, data)
	return loaded.places[code], nil
}
