package assets

import (
	"testing"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

func TestFindModel(t *testing.T) {
	for name, want := range map[string]string{"parakeet-tdt-0.6b-v3": Parakeet, "Whisper-Tiny": "tiny", "small": "small"} {
		if got, err := FindModel(name); got.Name != want || err != nil {
			t.Errorf("FindModel(%q) = %q, %v", name, got.Name, err)
		}
	}
	if _, err := FindModel("../tiny"); !fault.Is(err, fault.InputInvalid) {
		t.Errorf("a path gave %v", err)
	}
}
