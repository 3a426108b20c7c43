//go:build speech

package piper

import (
	"context"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/onnx"
)

// A Model is a loaded voice. It is safe for concurrent use.
type Model struct {
	settings *settings
	network  network
}

// A network turns phoneme ids into samples.
type network interface {
	run(ctx context.Context, ids []int64, s scales, speed float64) ([]float32, error)
	Close() error
}

// OpenPinned is a faster [Open] for the files of package voices, and no others:
// it takes their architecture for granted.
func OpenPinned(networkPath, settingsPath string) (*Model, error) {
	s, err := readSettings(settingsPath)
	if err != nil {
		return nil, err
	}
	n, err := openRebuilt(networkPath)
	if err != nil {
		return nil, err
	}
	return &Model{s, n}, nil
}

// Open loads any voice from its .onnx and .onnx.json files.
func Open(networkPath, settingsPath string) (*Model, error) {
	s, err := readSettings(settingsPath)
	if err != nil {
		return nil, err
	}
	n, err := openExported(networkPath, s.Speakers > 1)
	if err != nil {
		return nil, err
	}
	return &Model{s, n}, nil
}

// Language is that of the voice's phonemes, by its name in espeak-ng.
func (m *Model) Language() string { return m.settings.Espeak.Voice }

// SampleRate is in hertz.
func (m *Model) SampleRate() int { return m.settings.Audio.SampleRate }

// Say returns the sound of phonemes.
func (m *Model) Say(ctx context.Context, _, phonemes string, speed float64) ([]float32, error) {
	return m.network.run(ctx, m.settings.encode(phonemes), m.settings.Inference, speed)
}

// Close frees the model.
func (m *Model) Close() error { return m.network.Close() }

// exported is a network run just as its file describes it.
type exported struct {
	*onnx.Session
	inputs int
}

func openExported(path string, manySpeakers bool) (*exported, error) {
	inputs := []string{"input", "input_lengths", "scales"}
	if manySpeakers {
		inputs = append(inputs, "sid")
	}
	session, err := onnx.Open(path, inputs, []string{"output"}, onnx.Options{})
	if err != nil {
		return nil, err
	}
	return &exported{session, len(inputs)}, nil
}

func (e *exported) run(ctx context.Context, ids []int64, s scales, speed float64) ([]float32, error) {
	const firstSpeaker = 0
	inputs := []onnx.Tensor{
		onnx.NewTensor(ids, 1, len(ids)),
		onnx.NewTensor([]int64{int64(len(ids))}, 1),
		onnx.NewTensor([]float32{s.Noise, s.Length / float32(speed), s.DurationNoise}, 3),
		onnx.NewTensor([]int64{firstSpeaker}, 1),
	}
	outputs := make([]onnx.Tensor, 1)
	err := e.Run(ctx, inputs[:e.inputs], outputs)
	return onnx.Data[float32](outputs[0]), err
}
