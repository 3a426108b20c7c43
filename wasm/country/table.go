package country

import (
	_ "embed" // for the table
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/fold"
)

// embedded is written by gen/holidays. Each line is a country, in the order of
// the codes: alpha-2|alpha-3|English name, then any other names.
//
//go:embed countries.txt
var embedded string

// A table holds each country's codes and names, by its alpha-2 code.
type table map[string][]string

const englishName = 2 // its position in a line

var loadTable = sync.OnceValues(func() (table, error) { return parseTable(embedded) })

func parseTable(text string) (table, error) {
	countries := table{}
	for i, line := range strings.Split(strings.TrimSuffix(text, "\n"), "\n") {
		fields := strings.Split(line, "|")
		if len(fields) <= englishName || len(fields[0]) != 2 || len(fields[1]) != 3 || strings.ContainsFunc(line, unicode.IsControl) {
			return nil, fault.New(fault.Internal, "line %d of the embedded countries.txt is damaged", i+1).
				Next("build again from a fresh clone, whose files keep their LF line ends")
		}
		countries[fields[0]] = fields
	}
	return countries, nil
}

// mustLoadTable is for the functions that return no error. Only a damaged build makes it panic.
func mustLoadTable() table {
	countries, err := loadTable()
	if err != nil {
		panic(err)
	}
	return countries
}

// codesByName maps each folded name to the countries that have it.
var codesByName = sync.OnceValue(func() map[string][]string {
	countries := mustLoadTable()
	codes := make(map[string][]string, 4*len(countries))
	for _, code := range Codes() {
		for _, name := range countries[code] {
			key := fold.Name(name)
			if !slices.Contains(codes[key], code) {
				codes[key] = append(codes[key], code)
			}
		}
	}
	return codes
})
