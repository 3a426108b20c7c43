package dispatch

import (
	"encoding/json"
	"testing"

	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

func TestOnlyTurningOnAsks(t *testing.T) {
	server := tool.NewServer(toggleTool())
	for _, c := range [][3]string{
		{"speech_toggle", `{"mode":" OFF "}`, `{"output":{"mode":"off"}}`},
		{"speech_toggle", `{"mode":"notify"}`, `{"needs":[{"action":"utilities_speech_toggle","resources":["notify"],"save":["notify"]}]}`},
	} {
		got, err := json.Marshal(server.Serve(t.Context(), tool.Request{Tool: c[0], Input: []byte(c[1])}, nil))
		if err != nil || string(got) != c[2] {
			t.Errorf("%s %s = %s, %v; want %s", c[0], c[1], got, err, c[2])
		}
	}
}
