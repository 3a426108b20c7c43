// Package checkpoint reads Whisper's published weights for the engines to convert.
package checkpoint

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/weights"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/transcribe/internal/layers"
)

// The dimensions that all sizes of the model share.
const (
	HeadWidth      = 64
	AudioPositions = 1500
	TextPositions  = 448
)

// Spectrogram is the encoder's input.
var Spectrogram = layers.Spectrogram{Mels: 80, FFTSize: layers.WindowSize, HannPeriod: layers.WindowSize}

// A Checkpoint gives tensors by their names, without the prefix "model.".
// Like a [bufio.Scanner] it keeps its first error, for [Checkpoint.Err].
type Checkpoint struct {
	// Width is the length of a hidden state. Encoder and decoder each have Layers layers.
	Width, Layers int

	ctx     context.Context
	file    io.ReaderAt
	entries map[string]weights.Entry
	err     error
}

// Open reads the index of a safetensors file. Reading stops when ctx ends.
func Open(ctx context.Context, file io.ReaderAt, size int64) (*Checkpoint, error) {
	index, err := weights.ReadIndex(io.NewSectionReader(file, 0, size), size)
	if err != nil {
		return nil, err
	}
	c := &Checkpoint{ctx: ctx, file: file, entries: map[string]weights.Entry{}}
	for _, e := range index.Entries {
		name, ok := strings.CutPrefix(e.Name, "model.")
		if !ok {
			continue
		}
		c.entries[name] = e
		if strings.HasPrefix(name, "encoder.") && strings.HasSuffix(name, ".fc1.weight") {
			c.Layers, c.Width = c.Layers+1, e.Shape[len(e.Shape)-1]
		}
	}
	if c.Layers == 0 {
		return nil, weights.ErrFormat
	}
	return c, nil
}

// Heads returns the number of attention heads in a layer.
func (c *Checkpoint) Heads() int { return c.Width / HeadWidth }

// Names returns the names of all tensors, in order.
func (c *Checkpoint) Names() []string { return slices.Sorted(maps.Keys(c.entries)) }

// Tensor reads a tensor. After an error it returns one without data.
func (c *Checkpoint) Tensor(name string) (t weights.Tensor) {
	e, ok := c.entries[name]
	if !ok {
		c.err = cmp.Or(c.err, fmt.Errorf("%w: %s is missing", weights.ErrFormat, name))
	}
	c.err = cmp.Or(c.err, c.ctx.Err())
	if c.err == nil {
		t, c.err = e.Read(c.file)
	}
	return t
}

// Err returns the first error that [Checkpoint.Tensor] met.
func (c *Checkpoint) Err() error { return c.err }
