// Package checkpoint reads Whisper's published weights, a safetensors file,
// for the engines to convert.
package checkpoint

import (
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
)

// The dimensions that all sizes of the model share.
const (
	Mels           = 80
	HeadWidth      = 64
	AudioPositions = 1500
	TextPositions  = 448
)

// A Tensor is a row-major array of weights.
type Tensor struct {
	Shape []int
	Data  []float32
}

// A Checkpoint gives tensors by their names, without the prefix "model.".
// Like a [bufio.Scanner] it keeps its first error, for [Checkpoint.Err].
type Checkpoint struct {
	// Width is the length of a hidden state. Encoder and decoder each have Layers layers.
	Width, Layers int

	ctx     context.Context
	data    *io.SectionReader
	entries map[string]entry
	buffer  []byte
	err     error
}

type entry struct {
	Type    string   `json:"dtype"`
	Shape   []int    `json:"shape"`
	Offsets [2]int64 `json:"data_offsets"`
}

var errNotWhisper = errors.New("the file does not hold Whisper's weights")

// Open reads the index of a safetensors file. Reading stops when ctx ends.
func Open(ctx context.Context, file io.ReaderAt, size int64) (*Checkpoint, error) {
	whole := io.NewSectionReader(file, 0, size)
	var indexSize int64
	if err := binary.Read(whole, binary.LittleEndian, &indexSize); err != nil || indexSize < 0 || indexSize > size-8 {
		return nil, errNotWhisper
	}
	var index map[string]entry
	if err := json.NewDecoder(io.LimitReader(whole, indexSize)).Decode(&index); err != nil {
		return nil, errNotWhisper
	}
	c := &Checkpoint{ctx: ctx, data: io.NewSectionReader(file, 8+indexSize, size-8-indexSize), entries: map[string]entry{}}
	for name, e := range index {
		name, ok := strings.CutPrefix(name, "model.")
		if !ok {
			continue
		}
		if !e.fits(c.data.Size()) {
			return nil, errNotWhisper
		}
		c.entries[name] = e
		if strings.HasPrefix(name, "encoder.") && strings.HasSuffix(name, ".fc1.weight") {
			c.Layers, c.Width = c.Layers+1, e.Shape[len(e.Shape)-1]
		}
	}
	if c.Layers == 0 {
		return nil, errNotWhisper
	}
	return c, nil
}

func (e entry) fits(size int64) bool {
	bytes := int64(4)
	for _, dimension := range e.Shape {
		if dimension <= 0 || int64(dimension) > size/bytes {
			return false
		}
		bytes *= int64(dimension)
	}
	start, end := e.Offsets[0], e.Offsets[1]
	return e.Type == "F32" && len(e.Shape) > 0 && 0 <= start && start <= end && end <= size && end-start == bytes
}

// Heads returns the number of attention heads in a layer.
func (c *Checkpoint) Heads() int { return c.Width / HeadWidth }

// Names returns the names of all tensors, in order.
func (c *Checkpoint) Names() []string { return slices.Sorted(maps.Keys(c.entries)) }

// Tensor reads a tensor. After an error it returns one without data.
func (c *Checkpoint) Tensor(name string) Tensor {
	e, ok := c.entries[name]
	if !ok {
		c.err = cmp.Or(c.err, fmt.Errorf("%w: %s is missing", errNotWhisper, name))
	}
	if c.err = cmp.Or(c.err, c.ctx.Err()); c.err != nil {
		return Tensor{}
	}
	const chunk = 1 << 16
	if c.buffer == nil {
		c.buffer = make([]byte, 4*chunk)
	}
	data, offset := make([]float32, (e.Offsets[1]-e.Offsets[0])/4), e.Offsets[0]
	for part := range slices.Chunk(data, chunk) {
		if _, c.err = c.data.ReadAt(c.buffer[:4*len(part)], offset); c.err != nil {
			return Tensor{}
		}
		for i := range part {
			part[i] = math.Float32frombits(binary.LittleEndian.Uint32(c.buffer[4*i:]))
		}
		offset += 4 * chunk
	}
	return Tensor{e.Shape, data}
}

// Err returns the first error that [Checkpoint.Tensor] met.
func (c *Checkpoint) Err() error { return c.err }
