package place

import (
	"math"
	"slices"
	"testing"

	"github.com/opencode-utilities/opencode-utilities/native/internal/weather/meteo"
)

var coordinateCases = map[string]string{
	"52.37, 4.89":                  "52.37, 4.89",
	"52.37,4.89":                   "52.37, 4.89",
	"52.37 4.89":                   "52.37, 4.89",
	"(52.37,\u00a0 4.89)":          "52.37, 4.89",
	"52,37; 4,89":                  "52.37, 4.89",
	"52,37, 4,89":                  "52.37, 4.89",
	"52,4":                         "52, 4",
	"52,4.89":                      "52, 4.89",
	"−33.87, +151.21":              "-33.87, 151.21",
	"33.87° s, 70.5° w":            "-33.87, -70.5",
	"4.89E 52.37N":                 "52.37, 4.89",
	`52°22'12"N 4°53'24"E`:         "52.37, 4.89",
	"52°22′N, 0°30′W":              "52.36667, -0.5",
	"-0.000001, -.5":               "0, -0.5",
	"-90,180":                      "-90, 180",
	"40.712775897, -74.0059728123": "40.71278, -74.00597",
	"90.1, 0":                      "refused",
	"0, -180.5":                    "refused",
	"52N 4N":                       "refused",
	"-52N 4E":                      "refused",
	"52°61'N 4°E":                  "refused",
	"52,37,4":                      "refused",
	"114 55":                       "a name",
	"10001":                        "a name",
	"100-0001":                     "a name",
	"NaN, Inf":                     "a name",
	"29 Palms, CA":                 "a name",
}

func TestCoordinates(t *testing.T) {
	for text, want := range coordinateCases {
		got := "a name"
		if point, err := parseCoordinates(text); err != nil {
			got = "refused"
		} else if point != nil {
			got = point.Name
		}
		if got != want {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range coordinateCases {
		f.Add(text)
	}
	f.Add("Seattle, WA 98101, United States")
	f.Fuzz(func(t *testing.T, text string) {
		query, err := Parse(text, "")
		if err != nil {
			return
		}
		result, _ := query.Find(func(meteo.PlaceQuery) ([]meteo.Place, error) {
			return []meteo.Place{{Name: "Seattle", Admin1: "Washington", CountryCode: "US"}}, nil
		})
		offEarth := func(p meteo.Place) bool { return !(math.Abs(p.Latitude) <= 90 && math.Abs(p.Longitude) <= 180) }
		if result.Searches > 5 || slices.ContainsFunc(result.Matches, offEarth) || query.Key() == "" {
			t.Errorf("found %+v", result)
		}
	})
}
