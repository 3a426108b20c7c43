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
	rate, channels, done := decoder.Info.SampleRate, int(decoder.Info.NChannels), uint64(0)
	next := func(dst []float32) ([]float32, error) {
		if magic, _ := source.Peek(len(flacMagic)); string(magic) == flacMagic { // another file, joined on
			done = 0
			if decoder, err = startFLAC(source); err == nil && decoder.Info.SampleRate != rate {
				err = errFormatChanges
			}
			return dst, err
		}
		block, err := decoder.ParseNext()
		if err != nil {
			// A tag may follow the last frame, and a copy may stop in the middle of one.
			if done > 0 && (done == decoder.Info.NSamples || errors.Is(err, io.ErrUnexpectedEOF)) {
				err = io.EOF
			}
			return dst, err
		}
		if len(block.Subframes) != channels {
			return dst, errFormatChanges
		}
		done += uint64(block.BlockSize)
		return appendFLACFrame(dst, block, int(cmp.Or(block.BitsPerSample, decoder.Info.BitsPerSample))), nil
	}
	return &stream{rate: int(rate), channels: channels, seconds: float64(decoder.Info.NSamples) / float64(rate), next: next}, nil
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

func appendFLACFrame(dst []float32, block *frame.Frame, bits int) []float32 {
	scale := fullScale(bits)
	for i := range int(block.BlockSize) {
		for _, channel := range block.Subframes {
			dst = append(dst, float32(channel.Samples[i])*scale)
		}
	}
	return dst
}
