package audio

// ffmpeg sends its samples in Matroska, the simplest of its containers that has
// a timestamp on every block. ffmpeg can fill gaps itself, but it holds a whole
// gap in memory, and starts counting again when the format changes.

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"math/bits"
	"slices"
)

// The ids of the elements that are read, from RFC 9559.
const (
	idSegment     = 0x18538067
	idTracks      = 0x1654AE6B
	idTrackEntry  = 0xAE
	idAudio       = 0xE1
	idChannels    = 0x9F
	idCluster     = 0x1F43B675
	idTimestamp   = 0xE7
	idSimpleBlock = 0xA3
	idBlockGroup  = 0xA0
	idBlock       = 0xA1
)

const maxElementSize = 64 << 20

var errMatroska = errors.New("ffmpeg's output cannot be understood")

// A matroskaReader reads ffmpeg's output: one track of little-endian floats,
// timed in milliseconds.
type matroskaReader struct {
	input *bufio.Reader
	// block has the format, and the latest samples.
	block       block
	clusterTime int64
	body        []byte
}

// readHeader reads as far as the number of channels.
func (m *matroskaReader) readHeader() error {
	if err := m.advanceTo(idChannels); err != nil {
		return err
	}
	m.block.channels = int(bigEndian(m.body) & math.MaxUint16)
	if m.block.channels == 0 {
		return errMatroska
	}
	return nil
}

func (m *matroskaReader) next() (block, error) {
	// A block starts with its track's number, its time within the cluster, and flags.
	const headerSize, sampleSize = 4, 4
	if err := m.advanceTo(idSimpleBlock, idBlock); err != nil {
		return block{}, err
	}
	if len(m.body) < headerSize || (len(m.body)-headerSize)%(sampleSize*m.block.channels) != 0 {
		return block{}, errMatroska
	}
	m.block.start = float64(m.clusterTime+int64(int16(binary.BigEndian.Uint16(m.body[1:])))) / 1000
	m.block.samples = m.block.samples[:0]
	for sample := range slices.Chunk(m.body[headerSize:], sampleSize) {
		m.block.samples = append(m.block.samples, float32Sample(sample))
	}
	return m.block, nil
}

// advanceTo reads into body the next element that has one of the ids.
func (m *matroskaReader) advanceTo(ids ...uint64) error {
	for {
		id, _, err := m.readVint()
		if err != nil {
			return err
		}
		size, marker, err := m.readVint()
		if err != nil {
			return err
		}
		size -= marker
		switch id {
		case idSegment, idTracks, idTrackEntry, idAudio, idCluster, idBlockGroup:
			continue // its children follow
		}
		if size > maxElementSize {
			return errMatroska
		}
		m.body = slices.Grow(m.body[:0], int(size))[:size]
		if _, err := io.ReadFull(m.input, m.body); err != nil {
			return err
		}
		if id == idTimestamp {
			m.clusterTime = int64(bigEndian(m.body))
		}
		if slices.Contains(ids, id) {
			return nil
		}
	}
}

// readVint reads an integer whose length in bytes is told by the place of its
// first set bit, the marker. An id includes its marker, and a size does not.
func (m *matroskaReader) readVint() (value, marker uint64, err error) {
	first, err := m.input.Peek(1)
	if err != nil {
		return 0, 0, err
	}
	length := min(8, bits.LeadingZeros8(first[0])+1)
	data, err := m.input.Peek(length)
	if err != nil {
		return 0, 0, err
	}
	value = bigEndian(data)
	_, err = m.input.Discard(length)
	return value, 1 << (7 * length), err
}

func bigEndian(data []byte) (value uint64) {
	for _, b := range data {
		value = value<<8 | uint64(b)
	}
	return value
}
