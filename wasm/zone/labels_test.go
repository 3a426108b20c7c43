package zone_test

import (
	"testing"

	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

func TestCalendarProgramsNames(t *testing.T) {
	for name, want := range map[string]string{
		"(UTC+01:00) Amsterdam, Berlin, Bern, Rome, Stockholm, Vienna": "Europe/Amsterdam",
		"(UTC+01:00) Bruxelles, Madrid, Paris":                         "Europe/Madrid",
		"(GMT-05.00) Eastern Time (US & Canada)":                       "America/New_York",
		"(GMT) Greenwich Mean Time : Dublin, Edinburgh, Lisbon":        "Europe/Dublin",
		"(GMT-06:00) Central Time - Mexico City":                       "America/Mexico_City",
		"(UTC-07:00) Chihuahua, La Paz, Mazatlan":                      "America/Mazatlan",
		"(UTC-04:00) Atlantic Time (Canada)":                           "America/Halifax",
		"(UTC-05:00) Indiana (East)":                                   "America/Indiana/Indianapolis",
		"(UTC+02:00) Istanbul":                                         "Europe/Istanbul",
		"(UTC-11:00) Coordinated Universal Time-11":                    "-11:00",
		"(UTC) Coordinated Universal Time":                             "UTC",
		"/mozilla.org/20070129_1/America/New_York":                     "America/New_York",
		"/softwarestudio.org/Tzfile/America/Argentina/Buenos_Aires":    "America/Argentina/Buenos_Aires",
		"tzone://Microsoft/Utc":                                        "UTC",

		// The offset alone would lose the summer time, so these are refused.
		"(UTC+01:00) Atlantis":     "",
		"(UTC+09:00) Berlin":       "",
		"tzone://Microsoft/Custom": "",
	} {
		got := ""
		if location, err := zone.Load(name); err == nil {
			got = location.String()
		}
		if got != want {
			t.Errorf("Load(%q) is %q, want %q", name, got, want)
		}
	}
}
