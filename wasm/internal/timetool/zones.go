package timetool

import (
	"github.com/opencode-utilities/opencode-utilities/wasm/country"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

var _ = define(tool.Spec{
	Name: "time_zones",
	Description: "List IANA time zone names by region, country or search text.\n" +
		"query is a part of a name, or a city or abbreviation. With no input, every place's zone is listed.",
}, listZones)

type zonesInput struct {
	Region  string `json:"region,omitempty" max:"100" doc:"e.g. Europe"`
	Country string `json:"country,omitempty" max:"100"`
	Query   string `json:"query,omitempty" max:"100"`
}

type zonesOutput struct {
	Count     int      `json:"count"`
	Timezones []string `json:"timezones"`
}

func listZones(_ *tool.Call, in zonesInput) (out zonesOutput, err error) {
	filter := zone.Filter{Region: in.Region, Query: in.Query}
	if in.Country != "" {
		filter.Country, err = country.Code(in.Country)
		if err != nil {
			return out, fault.At("country", err)
		}
	}
	names := zone.List(filter)
	if len(names) == 0 && len(zone.List(zone.Filter{Region: in.Region})) == 0 {
		return out, fault.At("region", fault.Invalid("no zone's name starts with %s", fault.Quote(in.Region)).
			Next("use Africa, America, Antarctica, Arctic, Asia, Atlantic, Australia, Europe, Indian or Pacific"))
	}
	return zonesOutput{len(names), names}, nil
}
