package audio

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"

	"github.com/pion/opus"
	"github.com/pion/opus/pkg/oggreader"
)

const (
	opusRate          = 48_000
	longestOpusPacket = opusRate * 120 / 1000 // samples
	longestOggPage    = 27 + 255 + 255*255
)

func openOpus(file *io.SectionReader) (*stream, error) {
	packets, head, err := oggreader.NewWith(bufio.NewReader(file))
	if err != nil {
		return nil, errors.New("it is an Ogg file that does not start with Opus")
	}
	if head.ChannelMap != 0 {
		return nil, errors.New("it is an Opus file with more than two channels")
	}
	if tags, _, err := packets.ParseNextPacket(); err != nil || !bytes.HasPrefix(tags, []byte("OpusTags")) {
		return nil, errors.New("it is an Ogg file that is damaged or holds more than Opus")
	}
	channels := int(head.Channels)
	decoder, err := opus.NewDecoderWithOutput(opusRate, channels)
	if err != nil {
		return nil, err
	}
	gain := float32(math.Pow(10, float64(int16(head.OutputGain))/256/20))
	samples := make([]float32, longestOpusPacket*channels)
	leadIn := int(head.PreSkip)
	next := func(dst []float32) ([]float32, error) {
		packet, _, err := packets.ParseNextPacket()
		switch {
		case errors.Is(err, io.ErrUnexpectedEOF) && atEnd(file):
			return dst, io.EOF
		case err != nil:
			return dst, err
		case bytes.HasPrefix(packet, []byte("Opus")):
			return dst, nil // the headers of another file, joined on
		}
		n, err := decoder.DecodeToFloat32(packet, samples)
		if err != nil {
			return dst, err
		}
		skipped := min(leadIn, n)
		leadIn -= skipped
		for _, sample := range samples[skipped*channels : n*channels] {
			dst = append(dst, clip(sample*gain))
		}
		return dst, nil
	}
	return &stream{rate: opusRate, channels: channels, seconds: opusSeconds(file), next: next}, nil
}

// opusSeconds returns the time from the first page of sound to the last, which
// is short of the length by that first page. A page counts the samples up to
// its end, and in a capture of a live stream not from zero.
func opusSeconds(file *io.SectionReader) float64 {
	first, last := positions(file, 0), positions(file, max(0, file.Size()-2*longestOggPage))
	if len(first) == 0 || len(last) == 0 {
		return 0
	}
	return max(0, float64(last[len(last)-1]-first[0])/opusRate)
}

// positions returns the sample counts of the pages that start soon after offset.
func positions(file io.ReaderAt, offset int64) []int64 {
	var counts []int64
	for _, page := range bytes.Split(peek(file, offset, 2*longestOggPage), []byte("OggS\x00"))[1:] {
		if len(page) >= 9 {
			if count := int64(binary.LittleEndian.Uint64(page[1:])); count > 0 {
				counts = append(counts, count)
			}
		}
	}
	return counts
}

func atEnd(file *io.SectionReader) bool {
	offset, _ := file.Seek(0, io.SeekCurrent)
	return offset == file.Size()
}
