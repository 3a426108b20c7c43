package audio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/hajimehoshi/go-mp3"
)

const (
	// longestLeadingJunk is how far into a file its first frame may start:
	// a cut can leave most of a frame, and a tagger its padding.
	longestLeadingJunk = 4 << 10
	// longestQuickMP3 is the length in seconds that takes as long to decode
	// here as ffmpeg takes to start. From then on ffmpeg is many times faster.
	longestQuickMP3 = 15
)

func openMP3(file *io.SectionReader) (*stream, error) {
	start, first := firstFrame(peek(file, 0, longestLeadingJunk+4*longestMP3Frame))
	if first.size == 0 {
		return nil, errOtherFormat
	}
	if first.rate < 16_000 {
		return nil, errors.New("it is an MP3 file with a rate under 16 kHz")
	}
	leadIn, isInfo := infoFrame(peek(file, start, first.size))
	if isInfo {
		start += int64(first.size)
	}
	frames := func() *mp3Frames {
		return newMP3Frames(io.NewSectionReader(file, start, file.Size()-start), first.rate)
	}
	count, largest, misread := 0, 0, false
	for scan := frames(); scan.advance() == nil; count++ {
		largest, misread = max(largest, len(scan.frame)), misread || isMisread(scan.frame)
	}
	source := frames()
	if misread {
		if largest > largestRepackable {
			return nil, errors.New("it is an MP3 file of 22.05 kHz with a high bit rate")
		}
		source.rewrite = new(repacker).repack
	}
	decoder, err := mp3.NewDecoder(source)
	if err != nil {
		return nil, errors.New("it is a damaged MP3 file")
	}
	const channels = 2 // even for a mono file
	leadIn *= channels
	decode := decodeRaw(decoder, 2, channels, func(b []byte) float32 { return float32(int16(binary.LittleEndian.Uint16(b))) / (1 << 15) })
	next := func(dst []float32) ([]float32, error) {
		decoded, err := decode(dst)
		skipped := min(leadIn, len(decoded)-len(dst))
		leadIn -= skipped
		return append(decoded[:len(dst)], decoded[len(dst)+skipped:]...), err
	}
	seconds := float64(count*first.samples) / float64(first.rate)
	return &stream{rate: first.rate, channels: channels, seconds: seconds, next: next, slow: seconds > longestQuickMP3}, nil
}

// firstFrame finds the first frame. MP3 inside another container is not taken
// for a plain file, since more than frames follows it.
func firstFrame(head []byte) (int64, mp3Header) {
	for _, container := range []string{"ftyp", "RIFF", "FORM", "caff", "FLV\x01", "\x1A\x45\xDF\xA3", "\x30\x26\xB2\x75", "\x00\x00\x01\xBA", "\x47\x40"} {
		if at := bytes.Index(head[:min(8, len(head))], []byte(container)); at == 0 || at == 4 {
			return 0, mp3Header{}
		}
	}
	for at := range min(len(head), longestLeadingJunk) {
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

// The decoder drops the padding byte of 22.05 kHz frames at some bit rates,
// 32 kbit/s among them, and then makes noise. Since a frame's sound may start
// in earlier frames, every frame of such a file is given to it rewritten: at
// the highest bit rate, with all of its sound inside it.
const (
	repackedSize      = 522 // 160 kbit/s
	longestReachBack  = 255
	largestRepackable = repackedSize - longestReachBack
)

func isMisread(frame []byte) bool {
	header, padded := parseMP3Header(frame), frame[2]&2 != 0
	// The decoder pads a frame of twice the samples, and halves that.
	return header.rate == 22_050 && padded && (2*header.samples/8*header.bitrate/header.rate+1)/2 != header.size
}

type repacker struct{ reservoir, frame []byte }

func (r *repacker) repack(frame []byte) []byte {
	sideStart, sideSize := 4, 17
	if hasChecksum := frame[1]&1 == 0; hasChecksum {
		sideStart += 2
	}
	if isMono := frame[3]>>6 == 3; isMono {
		sideSize = 9
	}
	side, sound := frame[sideStart:sideStart+sideSize], frame[sideStart+sideSize:]
	r.frame = append(r.frame[:0], make([]byte, repackedSize)...)
	const noChecksum, highestUnpadded = 0x01, 0xE0
	copy(r.frame, []byte{frame[0], frame[1] | noChecksum, highestUnpadded, frame[3]})
	start := len(r.reservoir) - int(side[0])
	r.reservoir = append(r.reservoir, sound...)
	if start >= 0 { // else its beginning was cut off, and it stays silent
		copy(r.frame[5:], side[1:])
		copy(r.frame[4+sideSize:], r.reservoir[start:])
	}
	r.reservoir = r.reservoir[max(0, len(r.reservoir)-longestReachBack):]
	return r.frame
}
