package audio

import (
	"bufio"
	"cmp"
	"errors"
	"io"

	"github.com/mewkiz/flac"
	"github.com/mewkiz/flac/frame"
)

const flacMagic = "fLaC"

func openFLAC(file *io.SectionReader) (*stream, error) {
	source := bufio.NewReader(file)
	decoder, err := startFLAC(source)
	if err != nil {
		return nil, err
	}
	var b block
	var decoded uint64 // frames of the current file
	next := func() (block, error) {
		if magic, _ := source.Peek(len(flacMagic)); string(magic) == flacMagic { // another file, joined on
			decoder, err = startFLAC(source)
			if err != nil {
				return b, err
			}
			decoded = 0
		}
		parsed, err := decoder.ParseNext()
		if err != nil {
			// A tag may follow the last frame, and a copy may stop in the middle of one.
			if decoded > 0 && (decoded == decoder.Info.NSamples || errors.Is(err, io.ErrUnexpectedEOF)) {
				err = io.EOF
			}
			return b, err
		}
		decoded += uint64(parsed.BlockSize)
		b.rate, b.channels = int(cmp.Or(parsed.SampleRate, decoder.Info.SampleRate)), len(parsed.Subframes)
		b.samples = appendFLACFrame(b.samples[:0], parsed, int(cmp.Or(parsed.BitsPerSample, decoder.Info.BitsPerSample)))
		return b, nil
	}
	info := decoder.Info
	return &stream{channels: int(info.NChannels), seconds: float64(info.NSamples) / float64(info.SampleRate), next: next}, nil
}

// startFLAC returns a decoder that reads from source itself, with no buffer of its own.
func startFLAC(source *bufio.Reader) (*flac.Stream, error) {
	damaged := errors.New("it is a damaged FLAC file")
	const streamInfo = 0 // any other first block would be allocated at the size it claims
	if head, _ := source.Peek(len(flacMagic) + 1); len(head) <= len(flacMagic) || head[len(flacMagic)]&0x7F != streamInfo {
		return nil, damaged
	}
	decoder, err := flac.New(source)
	switch {
	case err != nil:
		return nil, damaged
	case decoder.Info.BitsPerSample > 24:
		return nil, errors.New("it is a FLAC file with more than 24 bits")
	}
	return decoder, nil
}

func appendFLACFrame(dst []float32, parsed *frame.Frame, bits int) []float32 {
	scale := fullScale(bits)
	for i := range int(parsed.BlockSize) {
		for _, channel := range parsed.Subframes {
			dst = append(dst, float32(channel.Samples[i])*scale)
		}
	}
	return dst
}
