package audio

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
)

const wavHeaderSize = 44

// A WAVWriter writes a mono, 16-bit WAV file as its samples arrive.
type WAVWriter struct {
	file    io.WriterAt
	rate    int
	samples int64
	encoded []byte
}

// NewWAVWriter returns a writer of samples at rate hertz to an empty file.
func NewWAVWriter(file io.WriterAt, rate int) *WAVWriter {
	return &WAVWriter{file: file, rate: rate}
}

// Write adds samples. Those beyond -1 and 1 are clipped.
func (w *WAVWriter) Write(samples []float32) error {
	offset := wavHeaderSize + 2*w.samples
	if offset+2*int64(len(samples)) > math.MaxUint32 {
		return errors.New("a WAV file cannot hold more than 4 GiB")
	}
	w.encoded = w.encoded[:0]
	for _, sample := range samples {
		level := int16(math.RoundToEven(float64(clip(sample)) * math.MaxInt16))
		w.encoded = binary.LittleEndian.AppendUint16(w.encoded, uint16(level))
	}
	w.samples += int64(len(samples))
	_, err := w.file.WriteAt(w.encoded, offset)
	return err
}

// Samples returns how many samples have been written.
func (w *WAVWriter) Samples() int64 { return w.samples }

// Close writes the header. It leaves the file open.
func (w *WAVWriter) Close() error {
	format := wavFormat{Encoding: integerPCM, Channels: 1, Rate: uint32(w.rate), ByteRate: uint32(2 * w.rate), BlockAlign: 2, Bits: 16}
	_, err := w.file.WriteAt(format.header(uint32(2*w.samples)), 0)
	return err
}

// header returns the start of the plainest file that holds size bytes in this format.
func (f wavFormat) header(size uint32) []byte {
	header := binary.LittleEndian.AppendUint32([]byte("RIFF"), wavHeaderSize-8+size)
	header = binary.LittleEndian.AppendUint32(append(header, "WAVEfmt "...), wavFormatSize)
	header, _ = binary.Append(header, binary.LittleEndian, f) // fails only for a type of no fixed size
	return binary.LittleEndian.AppendUint32(append(header, "data"...), size)
}
