package audio

// The MP3 decoder takes any two bytes that look like a frame's start for one,
// in cover art too. So the frames are found here, and it sees nothing else.

import (
	"bufio"
	"errors"
	"io"
)

const (
	id3HeaderSize = 10
	maxMP3Frame   = 1441
)

// An mp3Header describes a Layer III frame. Its zero value is no frame.
type mp3Header struct{ rate, channels, bitrate, samples, size int }

func parseMP3Header(data []byte) mp3Header {
	if len(data) < 4 || data[0] != 0xFF || data[1]&0xE6 != 0xE2 {
		return mp3Header{}
	}
	version, bitrate, rate, padding := data[1]>>3&3, data[2]>>4, data[2]>>2&3, int(data[2]>>1&1)
	if version == 1 || bitrate == 0 || bitrate == 15 || rate == 3 {
		return mp3Header{}
	}
	header := mp3Header{rate: [...]int{44_100, 48_000, 32_000}[rate], samples: 1152}
	kilobits := [...]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}[bitrate]
	if version != 3 {
		header.rate /= 4 - int(version) // MPEG-2 halves the rate, and MPEG-2.5 quarters it
		header.samples = 576
		kilobits = [...]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}[bitrate]
	}
	header.channels = 2
	if isMono := data[3]>>6 == 3; isMono {
		header.channels = 1
	}
	header.bitrate = kilobits * 1000
	header.size = header.samples/8*header.bitrate/header.rate + padding
	return header
}

// startsFrames reports whether data starts with three frames in a row, which
// chance does not bring about.
func startsFrames(data []byte) bool {
	first := parseMP3Header(data)
	for range 3 {
		header := parseMP3Header(data)
		if header.size == 0 || header.rate != first.rate || header.size > len(data) {
			return false
		}
		data = data[header.size:]
	}
	return true
}

// errRateChanges comes once before the frames of another sample rate, as in joined files.
var errRateChanges = errors.New("its sample rate changes")

// mp3Frames reads a file's frames, without the tags or damage between them.
type mp3Frames struct {
	source   *bufio.Reader
	rate     int
	frame    []byte // what is left of the current one
	lostSync bool   // something other than a frame came last
	// repacker, if set, rewrites the frames that the decoder would misread.
	repacker *repacker
}

func newMP3Frames(file io.Reader, rate int) *mp3Frames {
	return &mp3Frames{source: bufio.NewReaderSize(file, 64<<10), rate: rate}
}

func (f *mp3Frames) Read(data []byte) (int, error) {
	if len(f.frame) == 0 {
		if err := f.advance(); err != nil {
			return 0, err
		}
		if f.repacker != nil && f.rate == misreadRate {
			f.frame = f.repacker.repack(f.frame)
		}
	}
	n := copy(data, f.frame)
	f.frame = f.frame[n:]
	return n, nil
}

func (f *mp3Frames) advance() error {
	for {
		ahead, err := f.source.Peek(3 * maxMP3Frame)
		if len(ahead) == 0 {
			return err
		}
		header := parseMP3Header(ahead)
		switch {
		case header.rate == f.rate && header.size <= len(ahead) && (!f.lostSync || startsFrames(ahead)):
			f.frame, f.lostSync = ahead[:header.size], false
			_, err := f.source.Discard(header.size)
			return err
		case startsFrames(ahead):
			f.rate = header.rate
			return errRateChanges
		}
		f.lostSync = true
		if _, err := f.source.Discard(max(1, int(id3Size(ahead)))); err != nil {
			return err
		}
	}
}

// id3Size returns the length of the ID3v2 tag that data starts with, or 0.
func id3Size(data []byte) int64 {
	if len(data) < id3HeaderSize || string(data[:3]) != "ID3" || data[3] < 2 || data[3] > 4 {
		return 0
	}
	var size int64
	for _, digit := range data[6:id3HeaderSize] {
		size = size<<7 | int64(digit&0x7F)
	}
	if hasFooter := data[5]&0x10 != 0; hasFooter {
		size += id3HeaderSize
	}
	return id3HeaderSize + size
}
