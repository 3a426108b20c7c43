package weights

import (
	"encoding/binary"
	"math"
)

// A Tensor is a row-major array of weights.
type Tensor struct {
	Shape []int
	Data  []float32
}

func decodeFloats(values []float32, encoded []byte) {
	for i := range values {
		values[i] = math.Float32frombits(binary.LittleEndian.Uint32(encoded[4*i:]))
	}
}

// Float32s returns the tensor's data as little-endian bytes.
func (t Tensor) Float32s() []byte {
	encoded := make([]byte, 4*len(t.Data))
	for i, value := range t.Data {
		binary.LittleEndian.PutUint32(encoded[4*i:], math.Float32bits(value))
	}
	return encoded
}

// Float16s is [Tensor.Float32s] in half precision. Whisper was trained in half
// precision, so its weights lose nothing.
func (t Tensor) Float16s() []byte {
	encoded := make([]byte, 2*len(t.Data))
	for i, value := range t.Data {
		binary.LittleEndian.PutUint16(encoded[2*i:], Half(value))
	}
	return encoded
}

// Half returns the nearest half-precision number to a value within its range.
func Half(value float32) uint16 {
	bits := math.Float32bits(value)
	sign, magnitude := uint16(bits>>16)&0x8000, bits&^(1<<31)
	if small := math.Float32frombits(magnitude); small < 0x1p-14 {
		return sign | uint16(small*0x1p24+0.5)
	}
	const exponentShift, droppedBits = (127 - 15) << 23, 23 - 10
	return sign | uint16((magnitude-exponentShift+1<<(droppedBits-1))>>droppedBits)
}
