package holiday

import (
	"slices"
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
	rows, _ := splitRows("names.txt", namesText, 4)
	for _, row := range rows {
		m := meaning{code: row[0], zone: row[1], kind: nameKind(row[2])}
		for _, name := range row[3:] {
			if !slices.Contains(names.find(name), m) {
				t.Errorf("%s does not lead to %v", name, m)
			}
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
