package main

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/wasm/fold"
)

// The marks of the table of names, which wasm/zone/names.go describes and reads.
const (
	codeMark     = "#"
	namesakeMark = "~"
)

// A meaning is the zones that a name stands for alone, and those that it can
// stand for once a country or state is added.
type meaning struct{ likely, others []string }

// names holds the meaning of each folded name.
type names map[string]meaning

// gatherNames collects every kind of name. Where two kinds share one, the first wins.
func gatherNames(db *database, packages fs.FS) (names, error) {
	all := names{}
	for zone, written := range customary {
		for _, name := range written {
			all.add(name, zone)
		}
	}
	for name, zones := range ambiguous {
		all.add(name, zones...)
	}
	zones := slices.Sorted(maps.Keys(db.rules))
	for _, name := range zones {
		switch target := db.links[name]; {
		case strings.Contains(name, "GMT+"), strings.Contains(name, "GMT-"): // folding would lose the sign
		case target != "" && !strings.Contains(name, "/") && !strings.HasPrefix(target, "Etc/"):
			all.add(name, target) // Japan and CET say less than the zones they stand for
		default:
			all.add(name, name)
		}
	}
	if err := all.addWindows(db, packages); err != nil {
		return nil, err
	}
	if err := all.addPlaces(db, packages); err != nil {
		return nil, err
	}
	for _, name := range zones { // former names, such as Calcutta and Kiev
		region, _, _ := strings.Cut(name, "/")
		if target := db.links[name]; region != name && region != "Etc" && region != "Australia" && strings.HasPrefix(target, region) {
			all.add(path.Base(name), target)
		}
	}
	for key, meaning := range all {
		for _, name := range slices.Concat(meaning.likely, meaning.others) {
			if db.rules[name] == nil {
				return nil, fmt.Errorf("%s means %s, which is not a zone", key, name)
			}
		}
	}
	return all, nil
}

func (n names) add(name string, zones ...string) { n.record(fold.Name(name), meaning{likely: zones}) }

// record stores a meaning. If the key has one already, the new zones become its namesakes.
func (n names) record(key string, added meaning) {
	if known, ok := n[key]; ok {
		added = meaning{known.likely, slices.Concat(known.others, added.likely, added.others)}
	}
	n[key] = added
}

// addWindows reads CLDR's mapping from tzlocal's copy of it.
func (n names) addWindows(db *database, packages fs.FS) error {
	source, err := fs.ReadFile(packages, "tzlocal/windows_tz.py")
	if err != nil {
		return err
	}
	mapping, _, _ := strings.Cut(string(source), "}")
	for _, pair := range regexp.MustCompile(`"(.+)": "(.+)"`).FindAllStringSubmatch(mapping, -1) {
		name, zone := pair[1], pair[2]
		if target := db.links[zone]; target != "" && db.country[zone] == "" {
			zone = target // CLDR keeps old names, such as Asia/Calcutta
		}
		if !strings.HasPrefix(name, "UTC") { // those are read as offsets
			n.add(name, zone)
		}
	}
	return nil
}

// table has a line for each key, in order, with the zones that it may mean.
func (n names) table() []byte {
	rows := map[string][]string{}
	for key, meaning := range n {
		rows[key] = meaning.likely
		for _, zone := range meaning.others {
			if namesake := namesakeMark + key; !slices.Contains(meaning.likely, zone) && !slices.Contains(rows[namesake], zone) {
				rows[namesake] = append(rows[namesake], zone)
			}
		}
	}
	var table []byte
	for _, key := range slices.Sorted(maps.Keys(rows)) {
		table = append(table, key...)
		for _, zone := range rows[key] {
			table = fmt.Appendf(table, "\t%s", zone)
		}
		table = append(table, '\n')
	}
	return table
}
