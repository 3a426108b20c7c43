package main

import (
	"bytes"
	"cmp"
	"compress/flate"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
)

// A database is one release of the IANA time zone database.
type database struct {
	version string
	rules   map[string][]byte // the TZif file of each zone and link
	links   map[string]string // a link's target
	country map[string]string // of the zones that zone.tab lists
}

func readDatabase(zoneinfo fs.FS) (*database, error) {
	db := &database{rules: map[string][]byte{}, links: map[string]string{}, country: map[string]string{}}
	source, err := fs.ReadFile(zoneinfo, "tzdata.zi")
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(string(source)) {
		switch fields := strings.Fields(line); {
		case strings.HasPrefix(line, "# version "):
			db.version = fields[2]
		case fields[0] == "Z" && fields[1] != "Factory": // a placeholder, not a place
			db.rules[fields[1]] = nil
		case fields[0] == "L":
			db.rules[fields[2]], db.links[fields[2]] = nil, fields[1]
		}
	}
	for name := range db.rules {
		db.rules[name], err = fs.ReadFile(zoneinfo, name)
		if err != nil {
			return nil, err
		}
	}
	table, err := fs.ReadFile(zoneinfo, "zone.tab")
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(string(table)) {
		if fields := strings.Fields(line); line[0] != '#' {
			db.country[fields[2]] = fields[0]
		}
	}
	return db, nil
}

// pack joins the distinct histories, each deflated, and indexes them with a line for each
// zone: its name, where its file starts and ends, and its country.
func (db *database) pack() (index, rules []byte, err error) {
	starts := map[string]int{}
	for _, name := range slices.Sorted(maps.Keys(db.rules)) {
		history, err := readHistory(db.rules[name])
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", name, err)
		}
		history.flagSummers()
		file := deflate(history.encode())
		start, packed := starts[string(file)]
		if !packed {
			start, starts[string(file)] = len(rules), len(rules)
			rules = append(rules, file...)
		}
		index = fmt.Appendf(index, "%s\t%d\t%d\t%s\n", name, start, start+len(file), cmp.Or(db.country[name], "-"))
	}
	return index, rules, nil
}

func deflate(data []byte) []byte {
	var deflated bytes.Buffer
	writer, _ := flate.NewWriter(&deflated, flate.BestCompression) // the level is valid, and a buffer takes every write
	_, _ = writer.Write(data)
	_ = writer.Close()
	return deflated.Bytes()
}
