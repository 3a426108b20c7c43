package weights

import (
	"math"
	"runtime"

	"golang.org/x/sys/cpu"
)

// A Format is a way to store 8-bit weights.
type Format string

// The formats hold the same numbers, and so give the same results.
const (
	Signed   Format = "s8"
	Unsigned Format = "u8"
)

// NativeFormat returns the format for this processor. Signed weights are the
// faster, but an x86 without VNNI sums their products in 16 bits, which overflow.
func NativeFormat() Format {
	if runtime.GOARCH == "amd64" && !cpu.X86.HasAVX512VNNI && !cpu.X86.HasAVXVNNI {
		return Unsigned
	}
	return Signed
}

// ZeroPoint returns the byte that stands for zero.
func (f Format) ZeroPoint() byte {
	if f == Unsigned {
		return 128
	}
	return 0
}

// QuantizeMatrix returns the transpose of a matrix in 8 bits, as ONNX Runtime
// multiplies by it, and the scale of each of the matrix's rows.
func (f Format) QuantizeMatrix(matrix []float32, width int) (transposed []byte, scales Tensor) {
	height, zero := len(matrix)/width, f.ZeroPoint()
	transposed, scales = make([]byte, len(matrix)), Tensor{[]int{height}, make([]float32, height)}
	// Rows are transposed a band at a time, to stay in the processor's cache. The
	// padding keeps a column's bytes from competing for one set of cache lines.
	const band, padding = 64, 64
	stride := width + padding
	quantized := make([]byte, band*stride)
	for top := 0; top < height; top += band {
		rows := min(band, height-top)
		for row := range rows {
			scales.Data[top+row] = Quantize(quantized[row*stride:], matrix[(top+row)*width:][:width])
		}
		for column := range width {
			out := transposed[column*height+top:][:rows]
			for row := range out {
				out[row] = quantized[row*stride+column] + zero
			}
		}
	}
	return transposed, scales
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
