package checkpoint

import (
	"encoding/binary"
	"math"
)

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

// Quantize writes the values as multiples of the scale that it returns.
func Quantize(quantized []byte, values []float32) (scale float32) {
	var largest uint32 // Magnitudes order as their bits do, and integers compare faster.
	for _, value := range values {
		largest = max(largest, math.Float32bits(value)&^(1<<31))
	}
	scale = max(math.Float32frombits(largest)/127, 0x1p-100)
	inverse := 1 / scale
	for i, value := range values {
		quantized[i] = byte(int32(value*inverse+128.5) - 128)
	}
	return scale
}
