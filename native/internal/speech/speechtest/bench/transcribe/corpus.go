//go:build speech

package main

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/speechtest/recordings"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/transcribe"
)

// A clip is a file of raw samples, and what is said in it.
type clip struct {
	Path     string  `json:"path"`
	Language string  `json:"language"`
	Text     string  `json:"text"`
	Seconds  float64 `json:"seconds"`
}

// writeCorpus decodes one half of the Asterisk prompts into dir, and returns the
// sets by name. Settings are tuned on half 0, and figures reported on half 1.
func writeCorpus(dir string, half int) (map[string][]clip, error) {
	lists := map[string][]recordings.Recording{}
	for _, language := range []string{"en", "fr", "es"} {
		all, err := recordings.Asterisk(language)
		if err != nil {
			return nil, err
		}
		for i := half; i < len(all); i += 2 {
			lists[language] = append(lists[language], all[i])
		}
	}
	var err error
	if lists["pocketsphinx"], err = recordings.Pocketsphinx(); err != nil {
		return nil, err
	}
	sets := map[string][]clip{}
	var english [][]float32
	for name, list := range lists {
		for i, recording := range list {
			samples, err := recording.Samples()
			if err != nil {
				return nil, err
			}
			c := clip{filepath.Join(dir, fmt.Sprintf("%s-%03d.f32", name, i)), recording.Language, recording.Text, recording.Seconds}
			if err := writeSamples(c.Path, samples); err != nil {
				return nil, err
			}
			if sets[name] = append(sets[name], c); name == "en" {
				english = append(english, samples)
			}
		}
	}

	// Ten minutes: the English prompts in turn, with pauses of 0.1 to 0.7 s.
	long := clip{Path: filepath.Join(dir, "long.f32"), Language: "en"}
	var joined []float32
	for i := 0; long.Seconds < 600; i++ {
		joined = append(joined, english[i%len(english)]...)
		joined = append(joined, make([]float32, (1+i%7)*transcribe.SampleRate/10)...)
		long.Text += sets["en"][i%len(english)].Text + " "
		long.Seconds = float64(len(joined)) / transcribe.SampleRate
	}
	sets["long"] = []clip{long}
	return sets, writeSamples(long.Path, joined)
}

func writeSamples(path string, samples []float32) error {
	raw, err := binary.Append(nil, binary.LittleEndian, samples)
	if err != nil {
		return err
	}
	return os.WriteFile(path, raw, 0o600)
}

func readSamples(path string) ([]float32, error) {
	raw, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	samples := make([]float32, len(raw)/4)
	_, err = binary.Decode(raw, binary.LittleEndian, samples)
	return samples, err
}
