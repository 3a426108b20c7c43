package weights

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"slices"
	"strings"
)

// A packed file is a safetensors file with its matrices in 8 bits. It starts with
// the original's index, from which the place of everything else follows. Then come
// the tensors in their original order, each matrix followed by its scales.

// PackedName returns what to call a packed file. The version goes up whenever the layout changes.
func PackedName(format Format) string { return "packed-v1-" + string(format) + ".bin" }

// isMatrix reports whether a tensor is the weights of a linear layer, an LSTM
// or a pointwise convolution in one dimension.
func (e Entry) isMatrix() bool {
	flat := len(e.Shape) == 2 || len(e.Shape) == 3 && e.Shape[2] == 1
	return flat && strings.Contains(e.Name, "weight") && !strings.Contains(e.Name, "embedding")
}

// aligned rounds a size up to whole cache lines.
func aligned(size int64) int64 { return (size + 63) / 64 * 64 }

// A Packer writes a packed file from a safetensors file that arrives in order.
// It holds one tensor at a time.
type Packer struct {
	out      io.Writer
	format   Format
	fileSize int64

	// offset counts the original's bytes that have been dealt with, and pending holds those after.
	offset  int64
	pending []byte
	// rest lists the tensors still to come, once the index has been read.
	rest   []Entry
	floats []float32
}

// NewPacker returns a packer for an original of the given size.
func NewPacker(out io.Writer, format Format, fileSize int64) *Packer {
	return &Packer{out: out, format: format, fileSize: fileSize}
}

// Resume carries on from an earlier packer that had written packed and had
// nothing pending after offset bytes of the original.
func (p *Packer) Resume(packed io.Reader, offset int64) error {
	index, err := ReadIndex(packed, p.fileSize)
	p.offset, p.rest = offset, slices.DeleteFunc(index.Entries, func(e Entry) bool { return e.Offset < offset })
	return err
}

// Wanted returns how many more bytes complete the current tensor. When that many
// have been written nothing is pending, and a later packer could resume.
func (p *Packer) Wanted() int64 {
	const lengthSize = 8
	end := p.fileSize
	switch {
	case p.offset == 0 && len(p.pending) < lengthSize:
		end = lengthSize
	case p.offset == 0:
		end = lengthSize + int64(min(binary.LittleEndian.Uint64(p.pending), maxIndexSize))
	case len(p.rest) > 0:
		end = p.rest[0].Offset + p.rest[0].Length
	}
	return end - p.offset - int64(len(p.pending))
}

// Idle reports whether all that was written has been packed.
func (p *Packer) Idle() bool { return len(p.pending) == 0 }

// Write takes the original's next bytes.
func (p *Packer) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		n := min(int64(len(rest)), p.Wanted())
		if n <= 0 {
			return 0, ErrFormat
		}
		p.pending, rest = append(p.pending, rest[:n]...), rest[n:]
		if p.Wanted() > 0 {
			continue
		}
		if err := p.flush(); err != nil {
			return 0, err
		}
	}
	return len(data), nil
}

// flush packs the index or tensor that is pending.
func (p *Packer) flush() error {
	data, first := p.pending, p.offset == 0
	p.offset, p.pending = p.offset+int64(len(data)), data[:0]
	if first {
		index, err := ReadIndex(bytes.NewReader(data), p.fileSize)
		if err != nil {
			return ErrFormat
		}
		p.rest = index.Entries
		return p.emit(data)
	}
	if len(p.rest) == 0 {
		return nil
	}
	e := p.rest[0]
	p.rest = p.rest[1:]
	data = data[int64(len(data))-e.Length:] // Tensors of other types are skipped.
	if !e.isMatrix() {
		return p.emit(data)
	}
	p.floats = slices.Grow(p.floats[:0], len(data)/4)[:len(data)/4]
	decodeFloats(p.floats, data)
	transposed, scales := p.format.QuantizeMatrix(p.floats, e.Shape[1])
	if err := p.emit(transposed); err != nil {
		return err
	}
	return p.emit(scales.Float32s())
}

func (p *Packer) emit(data []byte) error {
	size := int64(len(data))
	if _, err := p.out.Write(data); err != nil {
		return err
	}
	_, err := p.out.Write(make([]byte, aligned(size)-size))
	return err
}

// A PackedEntry says where a tensor is in a packed file. A matrix has Scales,
// and its data is the result of [Format.QuantizeMatrix].
type PackedEntry struct {
	Entry
	Scales Entry
}

// ReadPacked returns the tensors of a packed file by name.
func ReadPacked(packed io.Reader) (map[string]PackedEntry, error) {
	index, err := ReadIndex(packed, math.MaxInt64)
	if err != nil {
		return nil, err
	}
	offset := aligned(index.Size)
	place := func(name string, shape []int, length int64) Entry {
		e := Entry{name, shape, offset, length}
		offset += aligned(length)
		return e
	}
	entries := map[string]PackedEntry{}
	for _, e := range index.Entries {
		if e.isMatrix() {
			entries[e.Name] = PackedEntry{place(e.Name, e.Shape, e.Length/4), place(e.Name, e.Shape[:1], 4*int64(e.Shape[0]))}
		} else {
			entries[e.Name] = PackedEntry{Entry: place(e.Name, e.Shape, e.Length)}
		}
	}
	return entries, nil
}
