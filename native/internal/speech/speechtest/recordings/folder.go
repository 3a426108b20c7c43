package recordings

import (
	"bytes"
	"encoding/json"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// Folder returns the recordings in one subfolder of a collection, such as "talk". The
// collection's index.jsonl has a line for each: its "file", "text" and "language".
func Folder(collection, name string) ([]Recording, error) {
	index, err := os.ReadFile(filepath.Join(collection, "index.jsonl"))
	if err != nil {
		return nil, err
	}
	var found []Recording
	for line := range bytes.Lines(index) {
		var entry struct{ File, Text, Language string }
		if err := json.Unmarshal(line, &entry); err != nil {
			return nil, err
		}
		if path.Dir(entry.File) == name {
			found = append(found, Recording{Path: filepath.Join(collection, entry.File), Language: entry.Language, Text: entry.Text})
		}
	}
	return found, nil
}

// Reverberate returns samples as heard in a room with the given impulse response, at their old peak level.
func Reverberate(samples, response []float32) []float32 {
	wet := make([]float32, len(samples))
	for delay, gain := range response[:min(len(response), len(samples))] {
		out := wet[delay:]
		for i, sample := range samples[:len(out)] {
			out[i] += gain * sample
		}
	}
	scale := slices.Max(samples) / slices.Max(wet)
	for i := range wet {
		wet[i] *= scale
	}
	return wet
}
