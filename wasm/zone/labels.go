package zone

import (
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/fold"
)

// labelledZones holds the Outlook labels that name no place in the table, by folded name.
var labelledZones = map[string]string{
	"internationaldatelinewest": "Etc/GMT+12",
	"indianaeast":               "America/Indiana/Indianapolis",
	"greenland":                 "America/Nuuk",
	"westcentralafrica":         "Africa/Lagos",
	"srijayawardenepura":        "Asia/Colombo",
	"aleutianislands":           "America/Adak",
	"bajacalifornia":            "America/Tijuana",
	"centralamerica":            "America/Guatemala",
	"chokurdakh":                "Asia/Srednekolymsk",
	"eeurope":                   "Europe/Chisinau",
	"midatlantic":               "Etc/GMT+2",
	"nukualofa":                 "Pacific/Tongatapu",
	"nursultanastana":           "Asia/Almaty",
	"yukon":                     "America/Whitehorse",
}

// fromCalendar reads the names that calendar programs write: an IANA name behind
// a prefix, such as /mozilla.org/20070129_1/Europe/Berlin, or Outlook's label,
// such as "(UTC+01:00) Amsterdam, Berlin, Bern, Rome, Stockholm, Vienna".
func fromCalendar(name string) (*time.Location, bool) {
	if len(name) > maxNameLength {
		return nil, false
	}
	name = strings.TrimSpace(name)
	if label, ok := strings.CutPrefix(name, "("); ok {
		return fromLabel(label)
	}
	if strings.EqualFold(name, "tzone://Microsoft/Utc") {
		return time.UTC, true
	}
	for rest, more := name, true; more; {
		_, rest, more = strings.Cut(rest, "/")
		if isIANA(rest) && (name[0] == '/' || strings.Contains(rest, "/")) {
			location, err := decode(rest)
			return location, err == nil
		}
	}
	return nil, false
}

// fromLabel reads what follows a label's opening bracket. The offset there is
// standard time, so the summer time must come from one of the places.
func fromLabel(label string) (*time.Location, bool) {
	written, places, _ := strings.Cut(label, ")")
	offset, ok := parseOffsetName(strings.ReplaceAll(written, ".", ":"))
	if !ok && written != "UTC" && written != "GMT" {
		return nil, false
	}
	if key := fold.Name(places); key == "" || strings.HasPrefix(key, "coordinateduniversal") {
		return Fixed(offset), true
	}
	// In "Central Time - Mexico City" and "Greenwich Mean Time : Dublin", only the place is exact.
	places = strings.ReplaceAll(strings.TrimSuffix(places, " - Old"), " - ", ":")
	places = places[strings.LastIndexByte(places, ':')+1:]
	// A label outlives its place's offset, so one that is an hour out is the second choice.
	var near *time.Location
	for place := range strings.FieldsFuncSeq(places, func(r rune) bool { return strings.ContainsRune(",;/", r) }) {
		for _, name := range placeMeanings(place) {
			location, err := decode(name)
			if err != nil {
				continue
			}
			difference := standardOffset(location) - offset
			if difference == 0 {
				return location, true
			}
			if near == nil && max(difference, -difference) <= 3600 {
				near = location
			}
		}
	}
	return near, near != nil
}

// placeMeanings is [meanings] for one place in a label, such as "Atlantic Time (Canada)" or "Solomon Is.".
func placeMeanings(place string) []string {
	if name, ok := labelledZones[fold.Name(place)]; ok {
		return []string{name}
	}
	if zones := meanings(place); zones != nil {
		return zones
	}
	place, _, _ = strings.Cut(place, "(")
	place, _, _ = strings.Cut(place, " Is")
	return meanings(place)
}

// standardOffset is the lower of a zone's winter and summer offsets under its latest rules.
func standardOffset(location *time.Location) int {
	offsets := seasonalOffsets(location)
	return min(offsets[0], offsets[1])
}
