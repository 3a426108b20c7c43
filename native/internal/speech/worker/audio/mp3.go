package audio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/hajimehoshi/go-mp3"
)

// maxLeadingJunk is how far into a file its first frame may start: a cut can
// leave most of a frame, and a tagger its padding.
const maxLeadingJunk = 4 << 10

func openMP3(file *io.SectionReader) (*stream, error) {
	start, first := firstFrame(peek(file, 0, maxLeadingJunk+4*maxMP3Frame))
	if first.size == 0 {
		return nil, errOtherFormat
	}
	leadIn, isInfo := infoFrame(peek(file, start, first.size))
	if isInfo {
		start += int64(first.size)
	}
	frames := func() *mp3Frames {
		return newMP3Frames(io.NewSectionReader(file, start, file.Size()-start), first.rate)
	}
	opened := &stream{channels: 1}
	needsRepacking, largest := false, 0
	for scan := frames(); ; {
		if err := scan.advance(); errors.Is(err, errRateChanges) {
			continue
		} else if err != nil {
			break
		}
		header := parseMP3Header(scan.frame)
		if header.rate < 16_000 {
			return nil, errors.New("it is an MP3 file with a rate under 16 kHz")
		}
		opened.seconds += float64(header.samples) / float64(header.rate)
		opened.channels = max(opened.channels, header.channels)
		if header.rate == misreadRate {
			needsRepacking, largest = needsRepacking || isMisread(scan.frame), max(largest, header.size)
		}
	}
	source := frames()
	if needsRepacking {
		if largest > maxRepackable {
			return nil, errors.New("it is an MP3 file of 22.05 kHz with a high bit rate")
		}
		source.repacker = new(repacker)
	}
	opened.next, opened.slow = decodeMP3(source, leadIn), opened.seconds > maxQuickSeconds
	return opened, nil
}

// decodeMP3 leaves out the first leadIn frames. Its blocks are stereo even in a mono file.
func decodeMP3(source *mp3Frames, leadIn int) func() (block, error) {
	var decode func() (block, error)
	return func() (block, error) {
		if decode == nil {
			decoder, err := mp3.NewDecoder(source)
			if err != nil {
				return block{}, errors.New("it is a damaged MP3 file")
			}
			decode = decodeRaw(decoder, block{rate: source.rate, channels: 2}, 2, int16Sample)
		}
		b, err := decode()
		if errors.Is(err, errRateChanges) { // a decoder serves one rate
			decode, err = nil, nil
		}
		skipped := min(leadIn, b.frames())
		leadIn -= skipped
		b.samples = b.samples[skipped*b.channels:]
		return b, err
	}
}

func int16Sample(b []byte) float32 {
	return float32(int16(binary.LittleEndian.Uint16(b))) / (1 << 15)
}

// firstFrame finds the first frame. MP3 inside another container is not taken
// for a plain file, since more than frames follows it.
func firstFrame(head []byte) (int64, mp3Header) {
	for _, container := range []string{"ftyp", "RIFF", "FORM", "caff", "FLV\x01", "\x1A\x45\xDF\xA3", "\x30\x26\xB2\x75", "\x00\x00\x01\xBA", "\x47\x40"} {
		if at := bytes.Index(head[:min(8, len(head))], []byte(container)); at == 0 || at == 4 {
			return 0, mp3Header{}
		}
	}
	for at := range min(len(head), maxLeadingJunk) {
		if startsFrames(head[at:]) {
			return int64(at), parseMP3Header(head[at:])
		}
	}
	return 0, mp3Header{}
}

// infoFrame reports whether frame holds an encoder's notes in place of sound,
// and how many samples they say come before the recording.
func infoFrame(frame []byte) (leadIn int, isInfo bool) {
	const decoderDelay = 529
	opening := frame[:min(len(frame), 42)]
	at := max(bytes.Index(opening, []byte("Xing")), bytes.Index(opening, []byte("Info")))
	if at < 0 {
		return 0, false
	}
	if notes := frame[at:]; len(notes) >= 144 && notes[7] == 0x0F && notes[120] == 'L' { // LAME, Lavc or Lavf
		leadIn = int(binary.BigEndian.Uint16(notes[141:])>>4) + decoderDelay
	}
	return leadIn, true
}
