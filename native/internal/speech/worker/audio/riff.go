package audio

// A WAV file's sizes are often wrong: a program that writes to a pipe cannot
// know them, and a recorder that crashed never came back to them. Nothing here
// allocates or reads by a size that the file states.

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

const (
	chunkHeaderSize = 8
	// maxFormatSize covers the extensible format chunk.
	maxFormatSize = 40
	// maxChunks bounds the search for the two that matter.
	maxChunks = 10_000
)

// findChunks returns the start of a WAV file's format chunk, and its samples.
func findChunks(file *io.SectionReader) (format []byte, data *io.SectionReader, err error) {
	longSize := int64(math.MaxInt64) // of the data, which RF64 states in a chunk of its own
	at := int64(len("RIFF....WAVE"))
	for range maxChunks {
		id, size := chunkAt(file, at)
		if id == "" {
			break
		}
		at += chunkHeaderSize
		switch id {
		case "ds64":
			if sizes := peek(file, at, 16); len(sizes) == 16 {
				longSize = int64(binary.LittleEndian.Uint64(sizes[8:]) & math.MaxInt64)
			}
		case "fmt ":
			if size > file.Size()-at {
				return nil, nil, invalidWAV("its format chunk runs past the end of the file")
			}
			format = peek(file, at, int(min(size, maxFormatSize)))
		case "data":
			if size == math.MaxUint32 {
				size = longSize
			}
			if rest := file.Size() - at; size > rest || !endsData(file, afterChunk(file, at, size)) {
				size = rest
			}
			data = io.NewSectionReader(file, at, size)
		}
		if format != nil && data != nil {
			return format, data, nil
		}
		at = afterChunk(file, at, size)
	}
	if format == nil {
		return nil, nil, invalidWAV("it has no format chunk")
	}
	return nil, nil, invalidWAV("it has no data chunk")
}

// chunkAt returns the header at offset, or no id at the end of the file.
func chunkAt(file io.ReaderAt, offset int64) (id string, size int64) {
	header := peek(file, offset, chunkHeaderSize)
	if len(header) < chunkHeaderSize {
		return "", 0
	}
	return string(header[:4]), int64(binary.LittleEndian.Uint32(header[4:]))
}

// afterChunk returns where the next chunk starts. An odd size should be
// followed by a zero, which some programs leave out.
func afterChunk(file *io.SectionReader, start, size int64) int64 {
	end := start + size
	if size%2 == 1 {
		if id, _ := chunkAt(file, end); id != "data" && !isChunk(file, end) {
			end++
		}
	}
	return end
}

// endsData reports whether what lies at offset is something other than more samples.
func endsData(file *io.SectionReader, offset int64) bool {
	next := peek(file, offset, id3HeaderSize)
	lastTag := bytes.HasPrefix(next, []byte("TAG")) && file.Size()-offset == 128
	return len(next) < chunkHeaderSize || lastTag || id3Size(next) > 0 || isChunk(file, offset)
}

func isChunk(file *io.SectionReader, offset int64) bool {
	id, size := chunkAt(file, offset)
	for _, letter := range []byte(id) {
		if letter < ' ' || letter > '~' {
			return false
		}
	}
	return id != "" && size <= file.Size()-offset-chunkHeaderSize
}

func invalidWAV(problem string, args ...any) error {
	return fault.New(WAVInvalid, "the WAV file is damaged: "+problem, args...).Next("export the recording again")
}
