package zone

import (
	"slices"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/wasm/fold"
)

// A Filter narrows a list of zones. An empty field lets every zone through.
type Filter struct {
	// Region is the start of a name, such as Europe or America/Argentina.
	Region string
	// Country is an upper-case ISO 3166 alpha-2 code.
	Country string
	// Query is a part of a name, or any name that [Load] knows.
	Query string
}

// List returns IANA names in order: UTC and the zones of places. Old names and
// the Etc zones are listed only when nothing else passes the filter.
func List(filter Filter) []string {
	var meant []string
	part := fold.Name(filter.Query)
	if filter.Query != "" {
		meant = meanings(filter.Query)
	}
	current, others := []string{}, []string{}
	for line := range strings.Lines(zoneTable) {
		row := parseEntry(line)
		name := row.name
		switch {
		case filter.Country != "" && row.country != filter.Country:
		case filter.Region != "" && !inRegion(name, filter.Region):
		case filter.Query != "" && !slices.Contains(meant, name) && (part == "" || !strings.Contains(fold.Name(name), part)):
		case row.country != "" || name == "UTC":
			current = append(current, name)
		default:
			others = append(others, name)
		}
	}
	if len(current) == 0 {
		return others
	}
	return current
}

func inRegion(zone, region string) bool {
	region = strings.Trim(region, "/") + "/"
	zone += "/"
	return len(zone) >= len(region) && strings.EqualFold(zone[:len(region)], region)
}
