package zone

import (
	"compress/flate"
	_ "embed" // for the tables
	"io"
	"strconv"
	"strings"
	"sync"
	"time"
)

// The tables that gen/zones writes. Their rows are sorted and searched in
// place, so that a first call decodes only the zones that it uses.
var (
	//go:embed data/version.txt
	version string
	//go:embed data/rules.bin
	rules string // a deflated TZif file for each zone, end to end
	//go:embed data/zones.tsv
	zoneTable string // IANA name, start and end in rules, country or "-"
	//go:embed data/names.bin
	deflatedNames string
)

// nameTable has rows of a folded name and the IANA names that it may mean.
var nameTable = sync.OnceValue(func() string { return string(inflate(deflatedNames)) })

// Version is the IANA release of the data, such as "2026f".
func Version() string { return version }

// An entry is a row of zoneTable.
type entry struct {
	name string
	// country is an ISO 3166 code, or "" for an old name or a zone of no place.
	country    string
	start, end int
}

// parseEntry panics on a row that gen/zones did not write, such as one whose
// line ending a checkout has changed: any answer from it could be wrong.
func parseEntry(line string) entry {
	fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
	if len(fields) == 4 {
		start, startErr := strconv.Atoi(fields[1])
		end, endErr := strconv.Atoi(fields[2])
		country := strings.TrimPrefix(fields[3], "-")
		if startErr == nil && endErr == nil && (len(country) == 2 || country == "") {
			return entry{fields[0], country, start, end}
		}
	}
	panic("zone: data/zones.tsv is corrupt")
}

// lookup returns the entry of an IANA name, spelt exactly.
func lookup(name string) (entry, bool) {
	line, found := searchRows(zoneTable, name)
	if !found {
		return entry{}, false
	}
	return parseEntry(line), true
}

// zonesNamed lists the zones that nameTable has under key.
func zonesNamed(key string) []string {
	line, found := searchRows(nameTable(), key)
	if !found {
		return nil
	}
	return strings.Split(line, "\t")[1:]
}

// searchRows finds the line whose first field is key, by binary search.
func searchRows(table, key string) (line string, found bool) {
	for table != "" {
		start := strings.LastIndexByte(table[:len(table)/2], '\n') + 1
		line, after, _ := strings.Cut(table[start:], "\n")
		first, _, _ := strings.Cut(line, "\t")
		switch {
		case first < key:
			table = after
		case first > key:
			table = table[:start]
		default:
			return line, true
		}
	}
	return "", false
}

// decode loads a zone that zoneTable is known to list.
func decode(name string) (*time.Location, error) {
	row, _ := lookup(name)
	return time.LoadLocationFromTZData(name, inflate(rules[row.start:row.end]))
}

func inflate(deflated string) []byte {
	data, err := io.ReadAll(flate.NewReader(strings.NewReader(deflated)))
	if err != nil {
		panic("zone: the embedded data is corrupt: " + err.Error())
	}
	return data
}
