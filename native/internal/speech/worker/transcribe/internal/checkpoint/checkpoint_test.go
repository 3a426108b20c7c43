package checkpoint

import (
	"bytes"
	"encoding/binary"
	"math"
	"reflect"
	"slices"
	"testing"
)

var sample = Tensor{[]int{1, 2}, []float32{1.5, -2}}

func file(index string) []byte {
	return slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(index))), []byte(index), sample.Float32s())
}

func index(shape, offsets string) string {
	return `{"__metadata__":{"format":"pt"},"model.encoder.layers.0.fc1.weight":{"dtype":"F32","shape":` + shape + `,"data_offsets":` + offsets + `}}`
}

func open(t *testing.T, data []byte) (*Checkpoint, error) {
	return Open(t.Context(), bytes.NewReader(data), int64(len(data)))
}

func TestTensor(t *testing.T) {
	c, err := open(t, file(index("[1,2]", "[0,8]")))
	if err != nil {
		t.Fatal(err)
	}
	if got := c.Tensor(c.Names()[0]); !reflect.DeepEqual(got, sample) || c.Layers != 1 || c.Width != 2 || c.Err() != nil {
		t.Errorf("got %v from %+v", got, c)
	}
	if c.Tensor("absent"); c.Err() == nil {
		t.Error("a missing tensor is no error")
	}
}

func FuzzOpen(f *testing.F) {
	for _, c := range [][2]string{{"[1,2]", "[0,8]"}, {"[]", "[0,4]"}, {"[4294967296,4294967296]", "[0,0]"}, {"[2]", "[-8,0]"}, {"[4]", "[0,16]"}} {
		f.Add(file(index(c[0], c[1])))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		c, err := open(t, data)
		if err != nil {
			return
		}
		for _, name := range c.Names() {
			if size := 4 * len(c.Tensor(name).Data); size == 0 || size > len(data) {
				t.Errorf("%s has %d bytes: %v", name, size, c.Err())
			}
		}
	})
}

func TestHalfIsExactForEveryHalf(t *testing.T) {
	for bits := range uint16(0x7c00) {
		exponent, fraction := int(bits>>10), float64(bits&0x3ff)
		value := math.Ldexp(fraction, -24)
		if exponent > 0 {
			value = math.Ldexp(1024+fraction, exponent-25)
		}
		if Half(float32(value)) != bits || Half(float32(-value)) != bits|0x8000 {
			t.Fatalf("Half(%v) = %#x, want %#x", value, Half(float32(value)), bits)
		}
	}
}

func TestQuantize(t *testing.T) {
	got := make([]byte, 5)
	if scale := Quantize(got, []float32{-254, 0, 2.9, -3.1, 254}); scale != 2 || !slices.Equal(got, []byte{0x81, 0, 1, 0xfe, 127}) {
		t.Errorf("got %v at scale %v", got, scale)
	}
	if Quantize(got, make([]float32, 5)); !slices.Equal(got, make([]byte, 5)) {
		t.Errorf("zeros became %v", got)
	}
}
