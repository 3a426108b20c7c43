package country

import (
	"strings"
	"testing"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

func TestADamagedTableIsAnError(t *testing.T) {
	for name, text := range map[string]string{
		"CRLF line ends": strings.ReplaceAll(embedded, "\n", "\r\n"), "a byte order mark": "\ufeff" + embedded, "empty": "", "no name": "DE|DEU\n",
	} {
		if _, err := parseTable(text); !fault.Is(err, fault.Internal) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
