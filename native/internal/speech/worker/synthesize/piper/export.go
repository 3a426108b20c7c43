//go:build speech

package piper

import (
	"encoding/binary"
	"errors"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/onnx/graph"
)

// An export is the index of an .onnx file: its weights, and the operators that use them.
type export struct {
	operators map[string]operator
	weights   map[string]weight
}

type operator struct {
	inputs []string
	// attributes holds the settings that are whole numbers.
	attributes map[string][]int
}

// A weight is a float32 tensor, left where it lies in the file.
type weight struct {
	shape  []int
	region graph.Region
}

// Field numbers in onnx.proto, a line for each message.
const (
	modelGraph                                  = 7
	graphNode, graphInitializer                 = 1, 5
	nodeInput, nodeName, nodeAttribute          = 1, 3, 5
	attributeName, attributeInt, attributeInts  = 1, 3, 8
	tensorDimensions, tensorName, tensorRawData = 1, 8, 9
)

// readExport maps the file, so that the pages of its weights are never read.
func readExport(path string) (*export, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	data, err := syscall.Mmap(int(file.Fd()), 0, int(info.Size()), syscall.PROT_READ, syscall.MAP_PRIVATE)
	if err != nil {
		return nil, err
	}
	e := indexExport(data, filepath.Base(path))
	if err = syscall.Munmap(data); len(e.weights) == 0 {
		err = errors.New(path + " is not an ONNX model")
	}
	return e, err
}

func indexExport(data []byte, fileName string) *export {
	e := export{operators: map[string]operator{}, weights: map[string]weight{}}
	for model := range (field{bytes: data}).fields() {
		if model.number != modelGraph {
			continue
		}
		for part := range model.fields() {
			switch part.number {
			case graphNode:
				e.addOperator(part)
			case graphInitializer:
				e.addWeight(part, fileName)
			}
		}
	}
	return &e
}

func (e *export) addOperator(node field) {
	name := ""
	for f := range node.fields() {
		if f.number == nodeName {
			name = string(f.bytes)
		}
	}
	// Nearly all of the thousands of operators only juggle shapes.
	if kind := name[strings.LastIndexByte(name, '/')+1:]; !strings.HasPrefix(kind, "Conv") && kind != "Gather" && kind != "Exp" {
		return
	}
	op := operator{attributes: map[string][]int{}}
	for f := range node.fields() {
		switch f.number {
		case nodeInput:
			op.inputs = append(op.inputs, string(f.bytes))
		case nodeAttribute:
			key := ""
			for setting := range f.fields() {
				switch setting.number {
				case attributeName:
					key = string(setting.bytes)
				case attributeInt, attributeInts:
					op.attributes[key] = append(op.attributes[key], setting.value)
				}
			}
		}
	}
	e.operators[name] = op
}

func (e *export) addWeight(tensor field, fileName string) {
	var name string
	var w weight
	for f := range tensor.fields() {
		switch f.number {
		case tensorName:
			name = string(f.bytes)
		case tensorDimensions:
			w.shape = append(w.shape, f.value)
		case tensorRawData:
			w.region = graph.Region{File: fileName, Offset: int64(f.offset), Length: int64(len(f.bytes))}
		}
	}
	e.weights[name] = w
}

// A field of a protocol buffer is a value, or bytes at an offset in the file.
type field struct {
	number, value, offset int
	bytes                 []byte
}

// fields yields what is in f's bytes, as far as they are well formed.
func (f field) fields() iter.Seq[field] {
	const varint, fixed64, delimited, fixed32 = 0, 1, 2, 5
	return func(yield func(field) bool) {
		for at := 0; at < len(f.bytes); {
			key, keySize := binary.Uvarint(f.bytes[at:])
			if keySize <= 0 {
				return
			}
			at += keySize
			value, valueSize := binary.Uvarint(f.bytes[at:])
			inner := field{number: int(key >> 3), value: int(value)}
			switch kind := key & 7; {
			case kind == fixed32:
				at += 4
			case kind == fixed64:
				at += 8
			case kind == varint && valueSize > 0:
				at += valueSize
			case kind == delimited && valueSize > 0 && value <= uint64(len(f.bytes)-at-valueSize):
				at += valueSize
				inner.offset, inner.bytes = f.offset+at, f.bytes[at:at+inner.value]
				at += inner.value
			default:
				return
			}
			if !yield(inner) {
				return
			}
		}
	}
}
