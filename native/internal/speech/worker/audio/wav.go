package audio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	pcm "github.com/go-audio/audio"
	"github.com/go-audio/wav"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// The encodings that a format chunk can name.
const (
	integerPCM = 1
	floatPCM   = 3
	aLaw       = 6
	muLaw      = 7
	extensible = 0xFFFE
)

// wavFormat is the fixed part of a format chunk, as it lies in the file.
type wavFormat struct {
	Encoding, Channels uint16
	Rate, ByteRate     uint32
	BlockAlign, Bits   uint16
}

// emptyFile returns the plainest WAV file in this format, with no samples.
func (f wavFormat) emptyFile() []byte {
	const riffSize, formatSize = 36, 16
	header := binary.LittleEndian.AppendUint32([]byte("RIFF"), riffSize)
	header = binary.LittleEndian.AppendUint32(append(header, "WAVEfmt "...), formatSize)
	header, _ = binary.Append(header, binary.LittleEndian, f) // fails only for a type of no fixed size
	return binary.LittleEndian.AppendUint32(append(header, "data"...), 0)
}

// An otherWAV is a sound WAV file of a kind that is left to ffmpeg.
type otherWAV string

func (kind otherWAV) Error() string { return "it is a WAV file with " + string(kind) }

func openWAV(file *io.SectionReader) (*stream, error) {
	if string(peek(file, 0, 4)) == "RIFX" {
		// ffmpeg reads these as noise, and reports nothing.
		return nil, fault.New(WAVUnsupported, "the WAV file is big-endian (RIFX)").Next("convert it to an ordinary WAV file, with sox -L for one")
	}
	chunk, data, err := findChunks(file)
	if err != nil {
		return nil, err
	}
	format, err := parseFormat(chunk)
	if err != nil {
		return nil, err
	}
	width, channels := int(format.Bits/8), int(format.Channels)
	frames := data.Size() / int64(width*channels)
	data = io.NewSectionReader(data, 0, frames*int64(width*channels))

	opened := &stream{channels: channels, seconds: float64(frames) / float64(format.Rate)}
	if format.Encoding == integerPCM && width >= 2 && width <= 4 {
		opened.next, err = decodeIntegers(data, format)
	} else if sample := sampleDecoder(format); sample != nil {
		opened.next = decodeRaw(data, block{rate: int(format.Rate), channels: channels}, width, sample)
	} else {
		err = otherWAV(fmt.Sprintf("encoding %#x at %d bits", format.Encoding, format.Bits))
	}
	return opened, err
}

// parseFormat returns the true encoding, and Bits rounded up to whole bytes.
func parseFormat(chunk []byte) (wavFormat, error) {
	var format wavFormat
	if _, err := binary.Decode(chunk, binary.LittleEndian, &format); err != nil {
		return format, invalidWAV("its format chunk is too short")
	}
	if format.Encoding == extensible {
		if len(chunk) < maxFormatSize {
			return format, invalidWAV("its extensible format chunk is too short")
		}
		format.Encoding = binary.LittleEndian.Uint16(chunk[24:])
	}
	if format.Channels == 0 || format.Rate == 0 {
		return format, invalidWAV("it claims %d channels at %d Hz", format.Channels, format.Rate)
	}
	switch format.Encoding {
	case integerPCM, floatPCM, aLaw, muLaw:
	default:
		return format, otherWAV(fmt.Sprintf("compressed samples (encoding %#x)", format.Encoding))
	}
	width := (int(format.Bits) + 7) / 8
	switch room := int(format.BlockAlign / format.Channels); {
	case width == 0 || width > 8:
		return format, invalidWAV("it claims %d-bit samples", format.Bits)
	case width == 3 && room == 4:
		// Programs disagree on which byte is the padding.
		return format, invalidWAV("it keeps 24-bit samples in 4 bytes without saying how")
	case format.Rate < minRate || format.Rate > maxRate:
		return format, otherWAV(fmt.Sprintf("a rate of %d Hz", format.Rate))
	}
	format.Bits = uint16(8 * width)
	return format, nil
}

// decodeIntegers reads the kinds that package wav gets right. That package
// believes any size and stops at 4 GiB, so it sees a header of ours and is then
// pointed at the samples.
func decodeIntegers(data io.Reader, format wavFormat) (func() (block, error), error) {
	decoder := wav.NewDecoder(bytes.NewReader(format.emptyFile()))
	if err := errors.Join(decoder.FwdToPCM(), decoder.Err()); err != nil {
		return nil, err
	}
	decoder.PCMChunk.R = data
	b := block{rate: int(format.Rate), channels: int(format.Channels)}
	levels, scale := &pcm.IntBuffer{Data: make([]int, blockLength(b.channels))}, fullScale(int(format.Bits))
	return func() (block, error) {
		n, err := decoder.PCMBuffer(levels)
		if n == 0 && err == nil {
			err = io.EOF
		}
		b.samples = b.samples[:0]
		for _, level := range levels.Data[:n] {
			b.samples = append(b.samples, float32(level)*scale)
		}
		return b, err
	}, nil
}

// fullScale is the factor that takes signed integers of that many bits to ±1.
func fullScale(bits int) float32 { return float32(math.Ldexp(1, 1-bits)) }

// sampleDecoder covers the kinds that package wav misreads or refuses.
func sampleDecoder(format wavFormat) func([]byte) float32 {
	switch [2]uint16{format.Encoding, format.Bits} {
	case [2]uint16{integerPCM, 8}:
		return func(b []byte) float32 { return (float32(b[0]) - 128) / 128 }
	case [2]uint16{floatPCM, 32}:
		return float32Sample
	case [2]uint16{floatPCM, 64}:
		return func(b []byte) float32 { return plausible(float32(math.Float64frombits(binary.LittleEndian.Uint64(b)))) }
	case [2]uint16{aLaw, 8}:
		return aLawSample
	case [2]uint16{muLaw, 8}:
		return muLawSample
	}
	return nil
}

func float32Sample(b []byte) float32 {
	return plausible(math.Float32frombits(binary.LittleEndian.Uint32(b)))
}

// The two G.711 codes hold a sign, three bits of exponent and four of mantissa.

func aLawSample(b []byte) float32 {
	code := b[0] ^ 0x55
	level := int(code&0x0F)<<4 + 8
	if exponent := code >> 4 & 7; exponent > 0 {
		level = (level + 0x100) << (exponent - 1)
	}
	if code&0x80 == 0 {
		level = -level
	}
	return float32(level) / (1 << 15)
}

func muLawSample(b []byte) float32 {
	const bias = 0x84
	code := ^b[0]
	level := (int(code&0x0F)<<3+bias)<<(code>>4&7) - bias
	if code&0x80 != 0 {
		level = -level
	}
	return float32(level) / (1 << 15)
}
