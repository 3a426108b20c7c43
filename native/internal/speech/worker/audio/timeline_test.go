package audio

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"math"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// checkLoudness requires sound or silence in each second, as picture marks them with # and a space.
func checkLoudness(t *testing.T, path, picture string) {
	t.Helper()
	samples, _, err := readAll(t, path)
	if seconds := float64(len(samples)) / testRate; err != nil || math.Abs(seconds-float64(len(picture))) > 0.25 {
		t.Fatalf("lasts %.2f s, want %d (%v)", seconds, len(picture), err)
	}
	var got strings.Builder
	for second := range len(picture) {
		if energy(samples[second*testRate+testRate/4:][:testRate/2]) > 1 {
			got.WriteByte('#')
		} else {
			got.WriteByte(' ')
		}
	}
	if got.String() != picture {
		t.Errorf("got %q, want %q", &got, picture)
	}
}

func TestFormatChangesInMidFile(t *testing.T) {
	for _, extension := range []string{"mp3", "flac", "opus", "aac", "ts", "ogg"} {
		t.Run(extension, func(t *testing.T) {
			codec := map[string]string{"ts": " -c:a aac"}[extension]
			mono := contents(t, convert(t, "a."+extension, `ff`+codec+` "$OUT"`))
			stereo := contents(t, convert(t, "b."+extension, `ff -ar 48000`+codec+both+`"$OUT"`))
			if slices.Contains(compressed, "a."+extension) {
				withoutFFmpeg(t)
			}
			up := save(t, "up", slices.Concat(mono, stereo))
			// Recent versions of ffmpeg stop at such a change in Vorbis, which must not pass unnoticed.
			if _, _, err := readAll(t, up); extension == "ogg" && err != nil && strings.Contains(err.Error(), "past a change of format") {
				return
			}
			checkLoudness(t, up, "####")
			checkLoudness(t, save(t, "down", slices.Concat(stereo, mono)), "####")
		})
	}
}

func TestGapsKeepTheirLength(t *testing.T) {
	for _, extension := range []string{"opus", "webm", "mp4", "ts"} {
		t.Run(extension, func(t *testing.T) {
			path := convert(t, "a."+extension, `ff -af "asetnsamples=160,asetpts='PTS+gte(T,1)*12/TB'" -page_duration 20000 "$OUT"`)
			if extension == "opus" {
				withoutFFmpeg(t)
			}
			checkLoudness(t, path, "#            #")
		})
	}
}

func TestLateStartInATransportStream(t *testing.T) {
	checkLoudness(t, convert(t, "a.ts", `ffmpeg -v error -f lavfi -i testsrc=s=64x64:d=4 -itsoffset 2 -i "$IN" "$OUT"`), "  ##")
}

func TestAnHourLongGapTakesNoMemory(t *testing.T) {
	file, err := os.Open(convert(t, "a.mka", `ff -af "asetpts='PTS+gte(T,1)*3600/TB'" -c:a pcm_s16le "$OUT"`))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	d, err := source{ctx: t.Context(), file: file, rate: testRate}.open()
	for err == nil {
		_, err = d.next()
	}
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, io.EOF) || math.Abs(d.position-3602) > 0.01 || allocated > 8<<20 {
		t.Errorf("allocated %d bytes, and ended with %v", allocated, err)
	}
}

func TestTracks(t *testing.T) {
	const tracks = `ff -f lavfi -t 1 -i anullsrc=cl=5.1 -map 1 -map 0 -map 1 -metadata:s:a:1 language=fra -disposition:a:0 0 -disposition:a:1 default -disposition:a:2 default "$OUT"`
	for _, name := range []string{"a.mkv", "a.mp4"} {
		path := convert(t, name, tracks)
		for track, wantSound := range []bool{true, false, true, false} {
			if got, err := readSides(t, path, Selection{Track: track}); err != nil || (energy(got[0]) > 1) != wantSound {
				t.Errorf("track %d of %s is the wrong one (%v)", track, name, err)
			}
		}
		if _, err := readSides(t, path, Selection{Track: 4}); err == nil || !strings.Contains(err.Error(), "tracks are 1, 2 (fra), 3") {
			t.Errorf("track 4 of %s: %v", name, err)
		}
	}
	if _, err := readSides(t, saveChannels(t, sweep()), Selection{Track: 2}); err == nil || !strings.Contains(err.Error(), "only one sound track") {
		t.Errorf("track 2 of a WAV file: %v", err)
	}
}

func FuzzMatroska(f *testing.F) {
	f.Add([]byte("\x18\x53\x80\x67\xFF\xE1\x83\x9F\x81\x01\x1F\x43\xB6\x75\x8D\xE7\x81\x05\xA3\x88\x81\x00\x01\x80\x00\x00\x00\x3F"))
	f.Fuzz(func(t *testing.T, data []byte) {
		m := matroskaReader{input: bufio.NewReader(bytes.NewReader(data))}
		for err := m.readHeader(); err == nil; {
			var b block
			b, err = m.next()
			if err == nil && (len(b.samples)%b.channels != 0 || len(b.samples) > len(data)) {
				t.Fatalf("%d samples in %d channels", len(b.samples), b.channels)
			}
		}
	})
}
