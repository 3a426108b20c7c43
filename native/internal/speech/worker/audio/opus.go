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
	opusRate      = 48_000
	maxOpusPacket = opusRate * 120 / 1000 // samples
	maxOggPage    = 27 + 255 + 255*255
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
	pages := opusPages{
		file: file, packets: packets, decoder: decoder, leadIn: int(head.PreSkip),
		gain:   float32(math.Pow(10, float64(int16(head.OutputGain))/256/20)),
		block:  block{rate: opusRate, channels: channels},
		output: make([]float32, maxOpusPacket*channels),
	}
	pages.advance()
	seconds := opusSeconds(file)
	return &stream{channels: channels, seconds: seconds, next: pages.next, slow: seconds > maxQuickSeconds}, nil
}

// opusPages decodes an Ogg file a page at a time, since only pages have
// timestamps. A recorder of calls writes no packets while nobody speaks.
type opusPages struct {
	file    *io.SectionReader
	packets *oggreader.OggReader
	decoder opus.Decoder
	gain    float32
	leadIn  int // frames still to skip
	block   block
	output  []float32

	// The packet that comes next, its page, or the error in their place.
	packet []byte
	page   *oggreader.OggPageHeader
	err    error

	// position is the frame at which the latest page ended. offset turns a page's
	// own count into that, and is known once timed is set.
	position, offset int64
	timed            bool
}

func (p *opusPages) advance() {
	p.packet, p.page, p.err = p.packets.ParseNextPacket()
	if errors.Is(p.err, io.ErrUnexpectedEOF) && atEnd(p.file) {
		p.err = io.EOF
	}
}

func (p *opusPages) next() (block, error) {
	if p.err != nil {
		return block{}, p.err
	}
	b := &p.block
	b.samples = b.samples[:0]
	page := p.page
	for ; p.err == nil && p.page == page; p.advance() {
		if len(p.packet) == 0 {
			continue
		}
		if bytes.HasPrefix(p.packet, []byte("Opus")) { // the headers of another file, joined on
			p.timed = false
			continue
		}
		n, err := p.decoder.DecodeToFloat32(p.packet, p.output)
		if err != nil {
			return block{}, err
		}
		skipped := min(p.leadIn, n)
		p.leadIn -= skipped
		for _, sample := range p.output[skipped*b.channels : n*b.channels] {
			b.samples = append(b.samples, plausible(sample*p.gain))
		}
	}
	// A page counts the frames up to its end, and in a capture of a live stream not from zero.
	frames, count := int64(b.frames()), int64(page.GranulePosition)
	if !p.timed {
		p.offset, p.timed = p.position+frames-count, frames > 0
	}
	p.position = count + p.offset
	b.start = float64(p.position-frames) / opusRate
	return *b, nil
}

// opusSeconds returns the time from the first page of sound to the last, which
// is short of the length by that first page.
func opusSeconds(file *io.SectionReader) float64 {
	first, last := positions(file, 0), positions(file, max(0, file.Size()-2*maxOggPage))
	if len(first) == 0 || len(last) == 0 {
		return 0
	}
	return max(0, float64(last[len(last)-1]-first[0])/opusRate)
}

// positions returns the sample counts of the pages that start soon after offset.
func positions(file io.ReaderAt, offset int64) []int64 {
	var counts []int64
	for _, page := range bytes.Split(peek(file, offset, 2*maxOggPage), []byte("OggS\x00"))[1:] {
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
