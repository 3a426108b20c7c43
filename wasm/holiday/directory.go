package holiday

import (
	"slices"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/fold"
)

// A directory finds places by their codes and names.
type directory struct {
	places []Place
	byKey  map[string]int
}

func (d *directory) add(code string, names []string) {
	if d.byKey == nil {
		d.byKey = map[string]int{}
	}
	for _, name := range names {
		if _, taken := d.byKey[key(name)]; !taken {
			d.byKey[key(name)] = len(d.places)
		}
	}
	d.byKey[key(code)] = len(d.places) // a code outranks another place's alias
	d.places = append(d.places, Place{code, names[0]})
}

// key folds a name, and makes the region 1 the same as 01.
func key(name string) string { return strings.TrimLeft(fold.Name(name), "0") }

func (d *directory) find(name string) (at int, found bool) {
	at, found = d.byKey[key(name)]
	return at, found
}

// withoutRegionType trims the words that say what kind of region a name is, as in
// "New York State" and "Canton of Zurich".
func withoutRegionType(name string) string {
	words := strings.Fields(strings.ToLower(name))
	for len(words) > 1 && slices.Contains(regionTypeWords, words[0]) {
		words = words[1:]
	}
	if last := len(words) - 1; last > 0 && slices.Contains(regionTypeWords, words[last]) {
		words = words[:last]
	}
	return strings.Join(words, " ")
}

var regionTypeWords = []string{"the", "state", "province", "canton", "region", "kanton", "freistaat", "estado", "provincia", "of", "de", "do"}

// suggest returns err, with the nearest known name as its next step if name looks like a typo.
func (d *directory) suggest(name string, err *fault.Error) error {
	const maxTypoLength = 64
	if len(name) > maxTypoLength {
		return err
	}
	names := make([]string, len(d.places))
	for i, place := range d.places {
		names[i] = place.Name
	}
	if nearest, edits := fault.Nearest(name, names); edits <= min(len(name)/4, 3) {
		return err.Next("if you mean %s, use that", nearest)
	}
	return err
}

// choices lists the places' names or, where they are many, their codes.
func (d *directory) choices() string {
	const maxNames = 20
	choices := make([]string, len(d.places))
	for i, place := range d.places {
		choices[i] = place.Name
		if len(d.places) > maxNames {
			choices[i] = place.Code
		}
	}
	return strings.Join(choices, ", ")
}
