package graph

import (
	"encoding/binary"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"
)

// Field numbers in onnx.proto, a line for each message.
const (
	modelVersion, modelGraph, modelOpset                            = 1, 7, 8
	opsetDomain, opsetVersion                                       = 1, 2
	graphNode, graphName, graphInitializer, graphInput, graphOutput = 1, 2, 5, 11, 12
	nodeInput, nodeOutput, nodeName, nodeOperator                   = 1, 2, 3, 4
	nodeAttribute, nodeDomain                                       = 5, 7
	attributeName, attributeFloat, attributeInt, attributeString    = 1, 2, 3, 4
	attributeInts, attributeType                                    = 8, 20
	tensorDimensions, tensorDataType, tensorName, tensorRawData     = 1, 2, 8, 9
	tensorExternalData, tensorDataLocation                          = 13, 14
	entryKey, entryValue                                            = 1, 2
	infoName, infoType                                              = 1, 2
	typeTensor                                                      = 1
	tensorTypeElement, tensorTypeShape                              = 1, 2
	shapeDimension                                                  = 1
	dimensionValue                                                  = 1
)

// Enumerations in onnx.proto.
const (
	kindFloat, kindInt, kindString, kindInts = 1, 2, 3, 7
	locationExternal                         = 1
)

// The wire types of a protocol buffer's fields.
const varint, fixed64, delimited, fixed32 = 0, 1, 2, 5

// A message is an encoded protocol buffer. Its methods append a field.
type message []byte

func (m message) key(field, wireType int) message {
	return binary.AppendUvarint(m, uint64(field<<3|wireType))
}

func (m message) number(field, value int) message {
	return binary.AppendUvarint(m.key(field, varint), uint64(value))
}

func (m message) bytes(field int, value []byte) message {
	return append(binary.AppendUvarint(m.key(field, delimited), uint64(len(value))), value...)
}

func (m message) text(field int, value string) message { return m.bytes(field, []byte(value)) }

func (m message) float(field int, value float32) message {
	return binary.LittleEndian.AppendUint32(m.key(field, fixed32), math.Float32bits(value))
}

// A field is one decoded field of a protocol buffer: a whole number in value,
// or bytes, which start at offset in the file.
type field struct {
	number, value, offset int
	bytes                 []byte
}

// fields yields the fields of the message in f.bytes. It stops at the first malformed one.
func (f field) fields() iter.Seq[field] {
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

func (a Attributes) appendTo(node message) message {
	for _, name := range slices.Sorted(maps.Keys(a)) {
		attribute := message{}.text(attributeName, name)
		switch value := a[name].(type) {
		case float32:
			attribute = attribute.number(attributeType, kindFloat).float(attributeFloat, value)
		case int:
			attribute = attribute.number(attributeType, kindInt).number(attributeInt, value)
		case string:
			attribute = attribute.number(attributeType, kindString).text(attributeString, value)
		case []int:
			attribute = attribute.number(attributeType, kindInts)
			for _, element := range value {
				attribute = attribute.number(attributeInts, element)
			}
		default:
			panic(fmt.Sprintf("graph: attribute %s is a %T", name, value))
		}
		node = node.bytes(nodeAttribute, attribute)
	}
	return node
}

// Floats adds a one-dimensional constant.
func (g *Graph) Floats(values ...float32) Value {
	data, _ := binary.Append(nil, binary.LittleEndian, values)
	return g.Constant(Float32, data, len(values))
}

// Ints adds a one-dimensional constant, such as a shape or a list of axes.
func (g *Graph) Ints(values ...int64) Value {
	data, _ := binary.Append(nil, binary.LittleEndian, values)
	return g.Constant(Int64, data, len(values))
}
