package audio

import (
	"bytes"
	"errors"
	"io"
)

// A stream is an opened file of one format.
type stream struct {
	// channels is how many the file starts with.
	channels int
	// seconds is the length that the file states, or 0.
	seconds float64
	// next returns the next block, which may be empty. After the last it returns io.EOF.
	next func() (block, error)
	// stop, if set, ends the stream early.
	stop func()
	// slow says that ffmpeg, if it is installed, would be done sooner.
	slow bool
}

// A block is a short run of sound. The format may change from one to the next.
type block struct {
	// samples are interleaved, and are overwritten by the next block.
	samples        []float32
	rate, channels int
	// start is the block's timestamp in seconds, or 0 in a format that has none.
	start float64
}

func (b block) frames() int { return len(b.samples) / b.channels }

func (b block) seconds() float64 { return float64(b.frames()) / float64(b.rate) }

// blockSamples is about how many samples, of all channels, are decoded at once.
const blockSamples = 1 << 15

func blockLength(channels int) int { return max(1, blockSamples/channels) * channels }

// maxQuickSeconds is the length of MP3 or Opus that takes as long to decode in
// Go as ffmpeg takes to start. From then on ffmpeg is many times faster.
const maxQuickSeconds = 15

var errOtherFormat = errors.New("it is not WAV, MP3, FLAC or Ogg Opus")

// openStream opens a file with the built-in decoder that its contents call for.
func openStream(file *io.SectionReader) (_ *stream, err error) {
	defer recoverDamage(&err)
	start := int64(0)
	for size := id3Size(peek(file, 0, id3HeaderSize)); size > 0; size = id3Size(peek(file, start, id3HeaderSize)) {
		start += size
	}
	file = io.NewSectionReader(file, start, max(0, file.Size()-start))
	switch magic := peek(file, 0, 12); {
	case bytes.HasSuffix(magic, []byte("WAVE")):
		return openWAV(file)
	case bytes.HasPrefix(magic, []byte(flacMagic)):
		return openFLAC(file)
	case bytes.HasPrefix(magic, []byte("OggS")):
		return openOpus(file)
	default:
		return openMP3(file)
	}
}

// read is next, with a check of what it gives.
func (s *stream) read() (b block, err error) {
	defer recoverDamage(&err)
	b, err = s.next()
	if err == nil && (b.rate < minRate || b.rate > maxRate) {
		err = errors.New("its sample rate is out of range")
	}
	return b, err
}

func (s *stream) close() {
	if s.stop != nil {
		s.stop()
	}
}

// recoverDamage, when deferred, turns a library's panic over a damaged file into an error.
func recoverDamage(err *error) {
	if recover() != nil {
		*err = errors.New("it is damaged")
	}
}

// decodeRaw reads blocks of samples that take width bytes each. format gives
// their rate and channels.
func decodeRaw(data io.Reader, format block, width int, sample func([]byte) float32) func() (block, error) {
	encoded := make([]byte, blockLength(format.channels)*width)
	return func() (block, error) {
		n, err := io.ReadFull(data, encoded)
		if errors.Is(err, io.ErrUnexpectedEOF) {
			err = nil // the next read gives io.EOF
		}
		format.samples = format.samples[:0]
		for i := range n / width {
			format.samples = append(format.samples, sample(encoded[i*width:]))
		}
		return format, err
	}
}

// peek returns up to size bytes from offset on.
func peek(file io.ReaderAt, offset int64, size int) []byte {
	data := make([]byte, size)
	n, _ := file.ReadAt(data, offset)
	return data[:n]
}
