package weather

import (
	"encoding/json"
	"testing"
)

func BenchmarkCachedCurrent(b *testing.B) {
	w := newWorld(b, winterNoon)
	input := []byte(`{"location":"Portland, OR"}`)
	run, call := w.tool("weather_current"), w.newCall()
	for b.Loop() {
		output, err := run.Run(b.Context(), call, input)
		if err != nil {
			b.Fatal(err)
		}
		_, _ = json.Marshal(output)
	}
}
