package audio

import (
	"errors"
	"io"
	"math"

	pcm "github.com/go-audio/audio"
	"github.com/go-audio/wav"
)

// A WAVWriter writes a mono, 16-bit WAV file as its samples arrive.
type WAVWriter struct {
	encoder *wav.Encoder
	levels  pcm.IntBuffer
	samples int64
}

// NewWAVWriter returns a writer of samples at rate hertz to an empty file.
func NewWAVWriter(file io.WriteSeeker, rate int) *WAVWriter {
	// The encoder waits for the disk if it sees an *os.File, so the type is hidden.
	hidden := struct{ io.WriteSeeker }{file}
	return &WAVWriter{
		encoder: wav.NewEncoder(hidden, rate, 16, 1, integerPCM),
		levels:  pcm.IntBuffer{Format: &pcm.Format{NumChannels: 1, SampleRate: rate}},
	}
}

// Write adds samples. Those beyond -1 and 1 are clipped.
func (w *WAVWriter) Write(samples []float32) error {
	if int64(w.encoder.WrittenBytes)+2*int64(len(samples)) > math.MaxUint32 {
		return errors.New("a WAV file cannot hold more than 4 GiB")
	}
	w.levels.Data = w.levels.Data[:0]
	for _, sample := range samples {
		w.levels.Data = append(w.levels.Data, int(math.RoundToEven(float64(clip(sample))*math.MaxInt16)))
	}
	w.samples += int64(len(samples))
	return w.encoder.Write(&w.levels)
}

// Samples returns how many samples have been written.
func (w *WAVWriter) Samples() int64 { return w.samples }

// Close completes the header. It leaves the file open, and positioned at its end.
func (w *WAVWriter) Close() error {
	// The encoder starts its header on the first write, and there may have been none.
	return errors.Join(w.Write(nil), w.encoder.Close())
}
