package zone

import (
	"path"
	"slices"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/wasm/fold"
)

// A key in nameTable is a folded name, perhaps with these marks before it.
const (
	// codeMark goes before the code of a country or of a state of the US.
	codeMark = "#"
	// namesakeMark goes before a key that means its zone only with a country or
	// state added, as London means America/Toronto in "London, Canada".
	namesakeMark = "~"
)

const maxNameLength = 100

// meanings lists the IANA names that name may stand for.
func meanings(name string) []string {
	if len(name) > maxNameLength {
		return nil
	}
	name = strings.TrimSpace(name)
	const etc = "Etc/GMT" // folding such a name would lose its sign, so its case is mended here
	if len(name) > len(etc) && strings.EqualFold(name[:len(etc)], etc) {
		name = etc + name[len(etc):]
	}
	if name == "UTC" || strings.Contains(name, "/") && isIANA(name) {
		return []string{name}
	}
	if strings.ContainsAny(name, "+=") || strings.HasSuffix(name, "-") {
		return nil
	}
	if place, region, qualified := strings.Cut(name, ","); qualified {
		return within(fold.Name(place), fold.Name(region))
	}
	key := fold.Name(name)
	if zones := zonesNamed(key); zones != nil {
		return zones
	}
	if bare := withoutClockWords(key); bare != key {
		return zonesNamed(bare)
	}
	// Asia/Mumbai is no IANA name, but it is plain what it means.
	if region, _, hasRegion := strings.Cut(name, "/"); hasRegion {
		return keepIf(zonesNamed(fold.Name(path.Base(name))), func(zone string) bool { return inRegion(zone, region) })
	}
	return nil
}

func isIANA(name string) bool {
	_, found := lookup(name)
	return found
}

// withoutClockWords turns the key of "Pacific Daylight Time" into that of "Pacific".
func withoutClockWords(key string) string {
	for _, word := range [...]string{"uscanada", "zone", "time", "savings", "saving", "standard", "daylight", "summer", "local"} {
		key = strings.TrimSuffix(key, word)
	}
	return key
}

// within finds a place in a country, or in a state of the US.
func within(place, region string) []string {
	area := zonesIn(region)
	inArea := func(zone string) bool { return slices.Contains(area, zone) }
	if zones := keepIf(zonesNamed(place), inArea); zones != nil {
		return zones
	}
	return keepIf(zonesNamed(namesakeMark+place), inArea)
}

// zonesIn lists every zone of a country or state, given its folded name or code.
func zonesIn(region string) []string {
	return slices.Concat(zonesNamed(region), zonesNamed(namesakeMark+region), zonesNamed(codeMark+region), zonesNamed(namesakeMark+codeMark+region))
}

func keepIf(zones []string, wanted func(string) bool) (kept []string) {
	for _, zone := range zones {
		if wanted(zone) {
			kept = append(kept, zone)
		}
	}
	return kept
}
