package holiday

import (
	"strings"
	"testing"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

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
