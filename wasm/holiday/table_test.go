package holiday

import (
	"strings"
	"testing"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

func TestDamagedNamesAreAnError(t *testing.T) {
	for _, text := range []string{strings.ReplaceAll(namesText, "\n", "\r\n"), "", "DE-BY||nickname|Bavaria\n"} {
		if _, err := parseNames(text); !fault.Is(err, fault.Internal) {
			t.Errorf("%.30q: got %v", text, err)
		}
	}
}

func TestEveryNameLeadsToACalendarAndAZone(t *testing.T) {
	names, err := loadNames()
	if err != nil {
		t.Fatal(err)
	}
	for name, meanings := range names {
		for _, m := range meanings {
			if _, err := openRegion(m.code[:2], strings.TrimPrefix(m.code[2:], "-")); err != nil {
				t.Errorf("%s: %v", name, err)
			}
			if _, err := zone.Load(m.zone); err != nil && m.zone != "" {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

func TestADamagedIndexIsAnError(t *testing.T) {
	for name, text := range map[string]string{
		"CRLF line ends": strings.ReplaceAll(placesText, "\n", "\r\n"), "empty": "",
		"no offset": "holidays 1\nUS|\n", "an offset past the end": "holidays 1\nUS|99999999\n",
	} {
		if _, err := parseIndex(text); !fault.Is(err, fault.Internal) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
