package audio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

const testRate = 16000

var mono16 = wavFormat{Encoding: integerPCM, Channels: 1, Rate: testRate, ByteRate: 2 * testRate, BlockAlign: 2, Bits: 16}

func encode(value any) []byte {
	data, err := binary.Append(nil, binary.LittleEndian, value)
	if err != nil {
		panic(err)
	}
	return data
}

// claiming is a chunk that states any size.
func claiming(id string, size uint32, body []byte) []byte {
	return slices.Concat([]byte(id), encode(size), body)
}

func chunk(id string, body []byte) []byte {
	return append(claiming(id, uint32(len(body)), body), make([]byte, len(body)%2)...)
}

func riff(chunks ...[]byte) []byte {
	return chunk("RIFF", append([]byte("WAVE"), slices.Concat(chunks...)...))
}

func save(tb testing.TB, name string, data []byte) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}

// readAll returns a file's samples at testRate and the length that it states.
func readAll(tb testing.TB, path string) (samples []float32, stated float64, err error) {
	tb.Helper()
	file, err := os.Open(path)
	if err != nil {
		tb.Fatal(err)
	}
	defer file.Close()
	reader, err := Open(tb.Context(), file, testRate)
	if err != nil {
		return nil, 0, err
	}
	defer reader.Close()
	samples, err = readToEnd(reader)
	return samples, reader.Duration(), err
}

func readToEnd(reader *Reader) (samples []float32, err error) {
	for buffer := make([]float32, 1000); err == nil; {
		var n int
		n, err = reader.Read(buffer)
		samples = append(samples, buffer[:n]...)
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return samples, err
}

func withoutFFmpeg(tb testing.TB) { tb.Setenv("PATH", "") }

func TestWAVLayouts(t *testing.T) {
	withoutFFmpeg(t)
	levels := []int16{0, 16384, -16384, 8192, -32768, 1, 2, 3, 4, 5}
	var want []float32
	for _, level := range levels {
		want = append(want, float32(level)/32768)
	}
	body := encode(levels)
	format, data, list := chunk("fmt ", encode(mono16)), chunk("data", body), chunk("LIST", []byte("INFOISFT\x02\x00\x00\x00x\x00"))
	id3 := []byte("ID3\x03\x00\x00\x00\x00\x00\x04tags")
	unaligned := mono16
	unaligned.BlockAlign = 0

	for name, file := range map[string][]byte{
		"plain":                    riff(format, data),
		"chunks around":            riff(chunk("JUNK", make([]byte, 28)), format, chunk("bext", []byte("odd")), data, list),
		"odd chunk with no pad":    riff(format, claiming("note", 3, []byte("odd")), data),
		"format after data":        riff(data, format),
		"long format":              riff(chunk("fmt ", append(encode(mono16), 0, 0)), data),
		"no block size":            riff(chunk("fmt ", encode(unaligned)), data),
		"ffmpeg to a pipe":         claiming("RIFF", math.MaxUint32, slices.Concat([]byte("WAVE"), format, claiming("data", math.MaxUint32, body))),
		"sox to a pipe":            riff(format, claiming("data", 0x7FFFF000, body)),
		"size never filled in":     riff(format, claiming("data", 0, body)),
		"size from before a crash": riff(format, claiming("data", 4, body)),
		"cut inside a sample":      append(riff(format, claiming("data", 4000, body)), 7),
		"tag in front":             slices.Concat(id3, riff(format, data)),
		"tag behind":               slices.Concat(riff(format, data), id3),
		"old tag behind":           slices.Concat(riff(format, data), []byte("TAG"), make([]byte, 125)),
		"RF64": claiming("RF64", math.MaxUint32, slices.Concat([]byte("WAVE"),
			chunk("ds64", encode([]uint64{0, uint64(len(body)), 0})), format, claiming("data", math.MaxUint32, body), list)),
	} {
		got, stated, err := readAll(t, save(t, "named.mp3", file))
		if err != nil || !slices.Equal(got, want) || stated != float64(len(want))/testRate {
			t.Errorf("%s: got %v lasting %v s, %v", name, got, stated, err)
		}
	}

	if got, _, err := readAll(t, save(t, "empty.wav", riff(format, chunk("data", nil), list))); err != nil || len(got) > 0 {
		t.Errorf("an empty recording gave %v, %v", got, err)
	}
}

func TestFloatsOutOfRange(t *testing.T) {
	format := wavFormat{Encoding: floatPCM, Channels: 1, Rate: testRate, BlockAlign: 4, Bits: 32}
	body := encode([]float32{0.25, float32(math.NaN()), float32(math.Inf(1)), -3})
	got, _, err := readAll(t, save(t, "a.wav", riff(chunk("fmt ", encode(format)), chunk("data", body))))
	if err != nil || !slices.Equal(got, []float32{0.25, 0, 0, -1}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestRefusals(t *testing.T) {
	withoutFFmpeg(t)
	data := chunk("data", make([]byte, 64))
	changed := func(change func(*wavFormat)) []byte {
		format := mono16
		change(&format)
		return riff(chunk("fmt ", encode(format)), data)
	}
	for _, c := range []struct {
		file []byte
		code fault.Code
		says string
	}{
		{nil, Unsupported, "empty"},
		{[]byte("Meeting notes, not audio."), Unsupported, "ffmpeg, which is not installed"},
		{[]byte("ID3\x03\x00\x00\x7F\x7F\x7F\x7F"), Unsupported, "ffmpeg"},
		{[]byte("RIFX....WAVEfmt "), WAVUnsupported, "big-endian"},
		{riff(), WAVInvalid, "no format chunk"},
		{riff(chunk("fmt ", encode(mono16))), WAVInvalid, "no data chunk"},
		{riff(chunk("fmt ", []byte{1, 0}), data), WAVInvalid, "too short"},
		{riff(claiming("fmt ", 2<<30, encode(mono16)), data), WAVInvalid, "past the end"},
		{riff(claiming("LIST", 2<<30, nil), data), WAVInvalid, "no format chunk"},
		{changed(func(f *wavFormat) { f.Channels = 0 }), WAVInvalid, "0 channels"},
		{changed(func(f *wavFormat) { f.Bits = 0 }), WAVInvalid, "0-bit"},
		{changed(func(f *wavFormat) { f.Bits, f.BlockAlign = 24, 4 }), WAVInvalid, "24-bit samples in 4 bytes"},
		{changed(func(f *wavFormat) { f.Encoding = extensible }), WAVInvalid, "too short"},
		{changed(func(f *wavFormat) { f.Encoding, f.Bits = 2, 4 }), WAVUnsupported, "compressed"},
		{changed(func(f *wavFormat) { f.Rate = math.MaxUint32 }), WAVUnsupported, "4294967295 Hz"},
	} {
		path := save(t, "a.wav", c.file)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, _, err := readAll(t, path)
		runtime.ReadMemStats(&after)
		if !fault.Is(err, c.code) || !strings.Contains(err.Error(), c.says) {
			t.Errorf("want %s saying %q, got %v", c.code, c.says, err)
		}
		if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 1<<20 {
			t.Errorf("%s: allocated %d bytes", c.says, allocated)
		}
	}
}

func TestOverEightHoursIsRefusedOnOpening(t *testing.T) {
	header := mono16.emptyFile()
	path := save(t, "long.wav", header)
	open := func(seconds int64) error {
		if err := os.Truncate(path, int64(len(header))+seconds*2*testRate); err != nil { // sparse
			t.Fatal(err)
		}
		file, _ := os.Open(path)
		defer file.Close()
		_, err := Open(t.Context(), file, testRate)
		return err
	}
	if err := open(8 * 3600); err != nil {
		t.Errorf("8 hours: %v", err)
	}
	if err := open(8*3600 + 1); !fault.Is(err, DurationLimit) {
		t.Errorf("a second more: %v", err)
	}
}

func TestWAVWriter(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "out.wav"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	writer := NewWAVWriter(file, testRate)
	if err := errors.Join(writer.Write([]float32{0, 0.5}), writer.Write([]float32{-2, 2}), writer.Close()); err != nil {
		t.Fatal(err)
	}
	got, _ := os.ReadFile(file.Name())
	want := riff(chunk("fmt ", encode(mono16)), chunk("data", encode([]int16{0, 16384, -32767, 32767})))
	if !bytes.Equal(got, want) || writer.Samples() != 4 {
		t.Errorf("wrote %d samples as %q, want %q", writer.Samples(), got, want)
	}
}

// FuzzWAV runs without the guard, so a panic in our own parsing shows.
func FuzzWAV(f *testing.F) {
	for _, format := range []wavFormat{mono16, {floatPCM, 2, 8000, 0, 16, 64}, {extensible, 3, 48000, 0, 9, 24}, {muLaw, 1, 8000, 0, 1, 8}} {
		long := slices.Concat(encode(format), make([]byte, 8), []byte{integerPCM}, make([]byte, 15))
		f.Add(riff(chunk("ds64", make([]byte, 28)), chunk("fmt ", long), chunk("odd ", []byte{1}), chunk("data", make([]byte, 90))))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		opened, err := openWAV(io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file))))
		if err != nil {
			return
		}
		var samples []float32
		var b block
		for err == nil {
			b, err = opened.next()
			samples = append(samples, b.samples...)
		}
		if !errors.Is(err, io.EOF) || len(samples) > len(file) || len(samples) != opened.channels*int(math.Round(opened.seconds*float64(b.rate))) {
			t.Errorf("%d bytes stating %v s gave %d samples, then %v", len(file), opened.seconds, len(samples), err)
		}
	})
}
