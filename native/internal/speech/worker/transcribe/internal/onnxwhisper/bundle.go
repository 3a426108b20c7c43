package onnxwhisper

import (
	"encoding/binary"
	"encoding/gob"
	"io"
	"os"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/onnx/graph"
)

// A converted model is one file: the weights, which the runtime maps into
// memory; then its contents, as a gob; then where those begin, in eight bytes.
type contents struct {
	Layers, Heads                int
	Encoder, Decoder, Vocabulary []byte
}

type bundleWriter struct {
	name string
	out  io.Writer
	size int64
	err  error
}

// add writes one tensor. An error is kept for finish.
func (w *bundleWriter) add(data []byte) graph.Region {
	const cacheLine = 64
	region := graph.Region{File: w.name, Offset: w.size, Length: int64(len(data))}
	for _, part := range [][]byte{data, make([]byte, -len(data)&(cacheLine-1))} {
		if w.err == nil {
			_, w.err = w.out.Write(part)
		}
		w.size += int64(len(part))
	}
	return region
}

func (w *bundleWriter) finish(c contents) error {
	if w.err != nil {
		return w.err
	}
	if err := gob.NewEncoder(w.out).Encode(c); err != nil {
		return err
	}
	return binary.Write(w.out, binary.LittleEndian, w.size)
}

func readContents(path string) (c contents, err error) {
	file, err := os.Open(path)
	if err != nil {
		return c, err
	}
	defer file.Close()
	if _, err := file.Seek(-8, io.SeekEnd); err != nil {
		return c, err
	}
	var start int64
	if err := binary.Read(file, binary.LittleEndian, &start); err != nil {
		return c, err
	}
	if _, err := file.Seek(start, io.SeekStart); err != nil {
		return c, err
	}
	err = gob.NewDecoder(file).Decode(&c)
	return c, err
}
