package holiday

import (
	"strings"
	"testing"

	"github.com/opencode-utilities/opencode-utilities/wasm/internal/rows"
	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

func TestEveryNameLeadsToACalendarAndAZone(t *testing.T) {
	for line := range strings.Lines(namesText) {
		name, _, _ := strings.Cut(line, "|")
		if rows.Find(namesText, name) == nil {
			t.Errorf("%s is out of order", name)
		}
		for _, m := range meaningsOf(name) {
			if _, err := openRegion(m.code[:2], strings.TrimPrefix(m.code[2:], "-")); err != nil {
				t.Errorf("%s: %v", name, err)
			}
			if m.zone != "" && !zone.Known(m.zone) {
				t.Errorf("%s: unknown zone %s", name, m.zone)
			}
		}
	}
}
