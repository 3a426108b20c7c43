package weights

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

var (
	vector = Tensor{[]int{2}, []float32{1.5, -2}}
	matrix = Tensor{[]int{2, 3}, []float32{127, 0, -1, 2, 4, -254}}
)

const listing = `{"__metadata__":{"format":"pt"},"count":{"dtype":"I64","shape":[],"data_offsets":[0,8]},
"a.weight":{"dtype":"F32","shape":[2,3],"data_offsets":[16,40]},"a.bias":{"dtype":"F32","shape":[2],"data_offsets":[8,16]}}`

func file(listing string) []byte {
	return slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(listing))), []byte(listing), make([]byte, 8), vector.Float32s(), matrix.Float32s())
}

func TestPackingAByteAtATime(t *testing.T) {
	for format, want := range map[Format][]byte{Signed: {127, 1, 0, 2, 0xff, 0x81}, Unsigned: {255, 129, 128, 130, 127, 1}} {
		var out bytes.Buffer
		original := file(listing)
		if _, err := io.Copy(NewPacker(&out, format, int64(len(original))), iotest.OneByteReader(bytes.NewReader(original))); err != nil {
			t.Fatal(err)
		}
		packed := bytes.NewReader(out.Bytes())
		entries, err := ReadPacked(packed)
		if err != nil {
			t.Fatal(err)
		}
		bias, _ := entries["a.bias"].Read(packed)
		weight := entries["a.weight"]
		scales, _ := weight.Scales.Read(packed)
		if got := out.Bytes()[weight.Offset:][:weight.Length]; !bytes.Equal(got, want) || !slices.Equal(scales.Data, []float32{1, 2}) || !reflect.DeepEqual(bias, vector) {
			t.Errorf("%s: got %v at scales %v, and %v", format, got, scales, bias)
		}
	}
}

// The packer sees a download before its hash has been checked.
func FuzzPacker(f *testing.F) {
	f.Add(file(listing))
	f.Add(make([]byte, 20))
	for old, hostile := range map[string]string{"[2,3]": "[4294967296,4294967296]", "[16,40]": "[-8,16]", "[8,16]": "[12,20]", "[2]": "[]"} {
		f.Add(file(strings.Replace(listing, old, hostile, 1)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var out bytes.Buffer
		if _, err := NewPacker(&out, Signed, int64(len(data))).Write(data); err != nil {
			return
		}
		entries, _ := ReadPacked(bytes.NewReader(out.Bytes()))
		for name, e := range entries {
			if end := max(e.Offset+e.Length, e.Scales.Offset+e.Scales.Length); end > int64(out.Len()) {
				t.Errorf("%s ends at %d of %d", name, end, out.Len())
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
	Quantize(got, make([]float32, 5))
	if !slices.Equal(got, make([]byte, 5)) {
		t.Errorf("zeros became %v", got)
	}
}
