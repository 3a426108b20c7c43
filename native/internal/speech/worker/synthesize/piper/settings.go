//go:build speech

package piper

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
)

// settings is what we use of the .onnx.json file beside a model.
type settings struct {
	Audio struct {
		SampleRate int `json:"sample_rate"`
	} `json:"audio"`
	Espeak struct {
		Voice string `json:"voice"`
	} `json:"espeak"`
	Inference   scales             `json:"inference"`
	PhonemeType string             `json:"phoneme_type"`
	IDs         map[string][]int64 `json:"phoneme_id_map"`
	Speakers    int                `json:"num_speakers"`
}

// scales say how much the sound and the timing vary, and how slow the speech is.
type scales struct {
	Noise         float32 `json:"noise_scale"`
	Length        float32 `json:"length_scale"`
	DurationNoise float32 `json:"noise_w"`
}

func readSettings(path string) (*settings, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	s := settings{Inference: scales{Noise: 0.667, Length: 1, DurationNoise: 0.8}, PhonemeType: "espeak"}
	err = json.Unmarshal(data, &s)
	switch {
	case err != nil:
	case s.PhonemeType != "espeak":
		err = fmt.Errorf("its phoneme_type is %q, and only \"espeak\" is supported", s.PhonemeType)
	case s.Audio.SampleRate <= 0 || s.Espeak.Voice == "" || len(s.IDs) == 0:
		err = errors.New("it lacks audio.sample_rate, espeak.voice or phoneme_id_map")
	}
	if err != nil {
		return nil, fmt.Errorf("reading the voice's settings in %s: %w", path, err)
	}
	return &s, nil
}

// encode returns the network's input: a start, each phoneme that the voice
// knows with a blank after it, and an end.
func (s *settings) encode(phonemes string) []int64 {
	var ids []int64
	for _, phoneme := range "^" + phonemes {
		if known := s.IDs[string(phoneme)]; known != nil {
			ids = append(append(ids, known...), s.IDs["_"]...)
		}
	}
	return append(ids, s.IDs["$"]...)
}
