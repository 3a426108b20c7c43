//go:build speech

package kitten

import (
	"context"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/assets/voices"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/onnx"
)

// tail is how many samples the network adds after the speech.
const tail = 5000

// A Model is a loaded voice. It is safe for concurrent use.
type Model struct {
	session *onnx.Session
	voice   voices.Voice
	styles  []float32
}

// Open loads a voice from the network's .onnx file and the styles' .npz file.
func Open(networkPath, stylesPath string, voice voices.Voice) (*Model, error) {
	styles, err := readStyles(stylesPath, voice.Style)
	if err != nil {
		return nil, err
	}
	session, err := onnx.Open(networkPath, []string{"input_ids", "style", "speed"}, []string{"waveform"}, onnx.Options{})
	if err != nil {
		return nil, err
	}
	return &Model{session, voice, styles}, nil
}

// Language is that of the voice's phonemes, by its name in espeak-ng.
func (m *Model) Language() string { return "en-us" }

// SampleRate is in hertz.
func (m *Model) SampleRate() int { return m.voice.SampleRate }

// Say returns the sound of phonemes. The length of their text picks the style.
func (m *Model) Say(ctx context.Context, text, phonemes string, speed float64) ([]float32, error) {
	ids := encode(phonemes)
	outputs := make([]onnx.Tensor, 1)
	err := m.session.Run(ctx, []onnx.Tensor{
		onnx.NewTensor(ids, 1, len(ids)),
		onnx.NewTensor(m.styles[min(len(text), styleCount-1)*styleWidth:], 1, styleWidth),
		onnx.NewTensor([]float32{float32(speed * m.voice.Pace)}, 1),
	}, outputs)
	audio := onnx.Data[float32](outputs[0])
	return audio[:max(0, len(audio)-tail)], err
}

// Close frees the model.
func (m *Model) Close() error { return m.session.Close() }
