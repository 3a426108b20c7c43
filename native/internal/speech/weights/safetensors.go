// Package weights reads a model's published weights, a safetensors file, and
// quantizes them to 8 bits. It is pure Go, so the helper can convert a model
// while it downloads it.
package weights

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"slices"
)

// ErrFormat reports a file that does not hold the expected weights.
var ErrFormat = errors.New("the file does not hold the model's weights")

// maxIndexSize is ten times the size of the largest index among our models.
const maxIndexSize = 1 << 20

// An Index lists the float32 tensors of a safetensors file.
type Index struct {
	// Size is the index's own length in the file.
	Size int64
	// Entries are in the order of their data, which does not overlap.
	Entries []Entry
}

// An Entry says where a tensor is.
type Entry struct {
	Name  string
	Shape []int
	// Offset counts from the start of the file. Both are in bytes.
	Offset, Length int64
}

// ReadIndex reads the index at the start of a safetensors file of the given
// size. If r ends within the index, the error is [io.ErrUnexpectedEOF] or [io.EOF].
func ReadIndex(r io.Reader, fileSize int64) (Index, error) {
	var length uint64
	if err := binary.Read(r, binary.LittleEndian, &length); err != nil {
		return Index{}, err
	}
	if length > maxIndexSize {
		return Index{}, ErrFormat
	}
	listing := make([]byte, length)
	if _, err := io.ReadFull(r, listing); err != nil {
		return Index{}, err
	}
	var tensors map[string]struct {
		Type    string   `json:"dtype"`
		Shape   []int    `json:"shape"`
		Offsets [2]int64 `json:"data_offsets"`
	}
	if err := json.Unmarshal(listing, &tensors); err != nil {
		return Index{}, ErrFormat
	}
	index := Index{Size: 8 + int64(length)}
	for name, t := range tensors {
		if t.Type == "F32" {
			index.Entries = append(index.Entries, Entry{name, t.Shape, index.Size + t.Offsets[0], t.Offsets[1] - t.Offsets[0]})
		}
	}
	slices.SortFunc(index.Entries, func(a, b Entry) int { return cmp.Compare(a.Offset, b.Offset) })
	end := index.Size
	for _, e := range index.Entries {
		if e.Offset < end || !e.fits(fileSize) {
			return Index{}, ErrFormat
		}
		end = e.Offset + e.Length
	}
	return index, nil
}

// fits reports whether the entry's shape agrees with its length, and it lies within the file.
func (e Entry) fits(fileSize int64) bool {
	length := int64(4)
	for _, dimension := range e.Shape {
		if dimension <= 0 || int64(dimension) > fileSize/length {
			return false
		}
		length *= int64(dimension)
	}
	return len(e.Shape) > 0 && e.Length == length && e.Offset <= fileSize-length
}

// Read returns the entry's tensor.
func (e Entry) Read(file io.ReaderAt) (Tensor, error) {
	const chunk = 1 << 16
	t := Tensor{e.Shape, make([]float32, e.Length/4)}
	buffer, offset := make([]byte, min(4*chunk, e.Length)), e.Offset
	for part := range slices.Chunk(t.Data, chunk) {
		if _, err := file.ReadAt(buffer[:4*len(part)], offset); err != nil {
			return Tensor{}, err
		}
		decodeFloats(part, buffer)
		offset += 4 * chunk
	}
	return t, nil
}
