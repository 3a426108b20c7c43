//go:build speech

package vad

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/onnx"
)

// The model sees each frame with some samples before it, and keeps an LSTM's state.
const contextSize, stateSize = 64, 128

// session stays loaded for the life of the process, since it is only a megabyte.
var session = sync.OnceValues(func() (*onnx.Session, error) {
	return onnx.Open(modelPath(), []string{"input", "h", "c"}, []string{"speech_probs", "hn", "cn"}, onnx.Options{Threads: 1})
})

// modelPath returns the model among the program's libraries. For a test or a
// benchmark, which has none beside it, scripts/speech.sh sets the variable.
func modelPath() string {
	program, _ := os.Executable() // without it, the error names a relative path
	return cmp.Or(os.Getenv("SPEECH_VAD_MODEL"), filepath.Join(filepath.Dir(program), "lib", "silero_vad.onnx"))
}

// A stream is what the model remembers of the audio so far.
type stream struct {
	context      [contextSize]float32
	hidden, cell []float32
	// peak follows the loudest recent sample.
	peak float32
	// offset follows the mean of the samples, over the latest offsetRows rows.
	offset, offsetRows float32
	rows               []float32
}

// New returns a detector for a new stream. [onnx.Load] must succeed before it is used.
func New() Detector {
	return (&stream{hidden: make([]float32, stateSize), cell: make([]float32, stateSize)}).detect
}

func (s *stream) detect(ctx context.Context, samples []float32) ([]float32, error) {
	model, err := session()
	frames := len(samples) / FrameSize
	if err != nil || frames == 0 {
		return nil, err
	}
	s.rows = s.rows[:0]
	for frame := range slices.Chunk(samples[:frames*FrameSize], FrameSize) {
		s.rows = append(append(s.rows, s.context[:]...), frame...)
		copy(s.context[:], frame[FrameSize-contextSize:])
		row := s.rows[len(s.rows)-contextSize-FrameSize:]
		s.centre(row)
		s.amplify(row)
	}
	state := func(values []float32) onnx.Tensor { return onnx.NewTensor(values, 1, 1, stateSize) }
	hidden, cell, probabilities := slices.Clone(s.hidden), slices.Clone(s.cell), make([]float32, frames)
	return probabilities, model.Run(ctx,
		[]onnx.Tensor{onnx.NewTensor(s.rows, frames, contextSize+FrameSize), state(hidden), state(cell)},
		[]onnx.Tensor{onnx.NewTensor(probabilities, frames), state(s.hidden), state(s.cell)})
}

// centre removes the DC offset that a cheap sound card adds, which would pass for loudness.
func (s *stream) centre(row []float32) {
	const rowsPerSecond = 31
	var sum float32
	for _, sample := range row {
		sum += sample
	}
	s.offsetRows = min(s.offsetRows+1, rowsPerSecond)
	s.offset += (sum/float32(len(row)) - s.offset) / s.offsetRows
	for i := range row {
		row[i] -= s.offset
	}
}

// amplify is automatic gain control, since the model misses faint speech. After
// a loud sound the gain comes back by about 3 dB a second.
func (s *stream) amplify(row []float32) {
	const target, maxGain, decay = 0.1, 100, 0.99
	s.peak = max(s.peak*decay, slices.Max(row), -slices.Min(row), target/maxGain)
	gain := max(target, min(s.peak, 1)) / s.peak
	for i := range row {
		row[i] *= gain
	}
}
