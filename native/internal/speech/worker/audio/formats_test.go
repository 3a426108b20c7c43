package audio

// These tests read what the real ffmpeg and sox write.

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/opencode-utilities/opencode-utilities/tests/need"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// sweep is two seconds of rising tone, so a sample out of place shows.
func sweep() []float32 {
	samples := make([]float32, 2*testRate)
	for i := range samples {
		seconds := float64(i) / testRate
		samples[i] = float32(0.5 * math.Sin(math.Pi*seconds/2) * math.Sin(2*math.Pi*(200+300*seconds)*seconds))
	}
	return samples
}

// convert runs a shell command that makes $OUT, called name, from the sweep in $IN.
func convert(tb testing.TB, name, command string) string {
	tb.Helper()
	need.Tool(tb, "ffmpeg")
	if strings.Contains(command, "sox") {
		need.Tool(tb, "sox")
	}
	format := wavFormat{Encoding: floatPCM, Channels: 1, Rate: testRate, ByteRate: 4 * testRate, BlockAlign: 4, Bits: 32}
	in := save(tb, "sweep.wav", riff(chunk("fmt ", encode(format)), chunk("data", encode(sweep()))))
	out := filepath.Join(filepath.Dir(in), name)
	shell := exec.Command("sh", "-c", `ff() { ffmpeg -v error -i "$IN" "$@"; }; `+command)
	shell.Env = append(os.Environ(), "IN="+in, "OUT="+out)
	if output, err := shell.CombinedOutput(); err != nil {
		tb.Fatalf("%s: %v\n%s", command, err, output)
	}
	return out
}

func contents(tb testing.TB, path string) []byte {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

type variant struct {
	name, command string
	// clean is the least distance, in decibels, between the sweep and the error.
	clean float64
}

func (v variant) check(t *testing.T, path string) {
	got, stated, err := readAll(t, path)
	if err != nil {
		t.Fatal(err)
	}
	if seconds := float64(len(got)) / testRate; seconds < 1.99 || seconds > 2.2 || stated > 2.3 {
		t.Errorf("lasts %.3f s and states %.3f s, want 2", seconds, stated)
	}
	if clean := difference(got, sweep()); clean < v.clean {
		t.Errorf("the sweep is %.1f dB above the error, want %.0f", clean, v.clean)
	}
}

const (
	// both copies the sound to two channels, where -ac 2 would lower it.
	both     = ` -af 'pan=stereo|c0=c0|c1=c0' `
	inverted = ` -af 'pan=stereo|c0=c0|c1=-1*c0' `
	cover    = ` -f lavfi -i testsrc=s=200x200:d=0.04 -map 0 -map 1 -disposition:v attached_pic `
)

func TestFormatsReadInGo(t *testing.T) {
	for _, v := range []variant{
		{"8.wav", `ff -c:a pcm_u8 "$OUT"`, 30},
		{"16-stereo.wav", `ff -ar 44100` + both + `"$OUT"`, 60},
		{"24-192k.wav", `ff -ar 192000 -c:a pcm_s24le "$OUT"`, 60},
		{"32.wav", `ff -c:a pcm_s32le "$OUT"`, 120},
		{"float-extensible.wav", `ff -ar 96000 -c:a pcm_f32le "$OUT"`, 60},
		{"double.wav", `ff -c:a pcm_f64le "$OUT"`, 120},
		{"mu-law.wav", `ff -ar 8000 -c:a pcm_mulaw "$OUT"`, 33},
		{"a-law.wav", `ff -ar 8000 -c:a pcm_alaw "$OUT"`, 33},
		{"rf64-bext.wav", `ff -rf64 always -write_bext 1 -metadata title=odd "$OUT"`, 70},
		{"ffmpeg-pipe.wav", `ff -f wav - | cat >"$OUT"`, 70},
		{"sox-pipe.wav", `ff -f s16le - | sox -V0 -t s16 -r 16000 - -t wav - | cat >"$OUT"`, 70},
		{"sox-7-channels.wav", `sox "$IN" -b 24 -c 7 -r 11025 "$OUT"`, 60},
		{"sox-float.wav", `sox "$IN" -e float -c 2 -r 22050 "$OUT"`, 60},
		{"inverted.wav", `ff` + inverted + `"$OUT"`, 70},
		{"inverted.opus", `ff` + inverted + `-b:a 128k "$OUT"`, 20},
		{"16.flac", `ff -sample_fmt s16 "$OUT"`, 70},
		{"24-stereo-cover.flac", `ff` + cover + `-ar 48000` + both + `"$OUT"`, 60},
		{"pipe.flac", `ff -f flac - | cat >"$OUT"`, 70},
		{"sox-6-channels.flac", `sox "$IN" -b 16 -c 6 "$OUT"`, 70},
		{"44k-stereo-cover.mp3", `ff` + cover + `-ar 44100` + both + `-write_id3v1 1 "$OUT"`, 24},
		{"48k-variable.mp3", `ff -ar 48000 -q:a 2 "$OUT"`, 24},
		{"32k.mp3", `ff -ar 32000 "$OUT"`, 24},
		{"24k.mp3", `ff -ar 24000 "$OUT"`, 24},
		{"22k-stereo.mp3", `ff -ar 22050` + both + `"$OUT"`, 24},
		{"22k-32kbit.mp3", `ff -ar 22050 -b:a 32k "$OUT"`, 24},
		{"22k-80kbit-stereo.mp3", `ff -ar 22050 -b:a 80k` + both + `"$OUT"`, 24},
		{"16k.mp3", `ff "$OUT"`, 24},
		{"voice.opus", `ff -b:a 16k -application voip "$OUT"`, 6},
		{"stereo.ogg", `ff -ar 48000` + both + `-c:a libopus -b:a 96k -frame_duration 60 "$OUT"`, 24},
	} {
		t.Run(v.name, func(t *testing.T) {
			path := convert(t, v.name, v.command)
			withoutFFmpeg(t)
			v.check(t, path)
		})
	}
}

func TestFormatsLeftToFFmpeg(t *testing.T) {
	for _, v := range []variant{
		{"index-last.m4a", `ff -ar 48000` + both + `-b:a 320k "$OUT"`, 20},
		{"video.mp4", `ff -f lavfi -i testsrc=s=64x64:d=2 -c:v mpeg4 "$OUT"`, 20},
		{"mp3-inside.mkv", `ff -c:a libmp3lame "$OUT"`, -10},
		{"browser.webm", `ff -ar 48000 -f webm - | cat >"$OUT"`, 15},
		{"inverted.aiff", `ff` + inverted + `"$OUT"`, 70},
		{"surround.w64", `sox "$IN" -b 16 -c 6 "$OUT"`, 60},
		{"vorbis.ogg", `ff -c:a libvorbis "$OUT"`, 20},
		{"adpcm.wav", `ff -c:a adpcm_ms "$OUT"`, 20},
		{"big-endian.aiff", `ff "$OUT"`, 70},
		{"telephone-gsm.wav", `sox "$IN" -r 8000 -e gsm "$OUT"`, 5},
		{"22k-96kbit.mp3", `ff -ar 22050 -b:a 96k "$OUT"`, 24},
		{"8k.mp3", `ff -ar 8000 "$OUT"`, 20},
		{"-i http:%d 'é'.caf", `ff "$OUT"`, 70},
		{"headerless.g722", `ff "$OUT"`, -10},
	} {
		t.Run(v.name, func(t *testing.T) {
			path := convert(t, v.name, v.command)
			v.check(t, path)
			withoutFFmpeg(t)
			if _, _, err := readAll(t, path); err == nil || !strings.Contains(err.Error(), "ffmpeg, which is not installed") {
				t.Errorf("without ffmpeg: %v", err)
			}
		})
	}
}

func TestFFmpegReadsNoOtherFile(t *testing.T) {
	other := convert(t, "other.aac", `ff "$OUT"`)
	for name, text := range map[string]string{
		"list.m3u8":     "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\n" + other + "\n#EXT-X-ENDLIST\n",
		"list.ffconcat": "ffconcat version 1.0\nfile other.aac\n",
	} {
		path := filepath.Join(filepath.Dir(other), name)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, _, err := readAll(t, path); !fault.Is(err, Unsupported) || len(got) > 0 {
			t.Errorf("%s gave %d samples, %v", name, len(got), err)
		}
	}
}

func TestSoundKeepsItsPlaceInAVideo(t *testing.T) {
	path := convert(t, "late.mkv", `ffmpeg -v error -f lavfi -i testsrc=s=64x64:d=3 -itsoffset 1 -i "$IN" -c:v mpeg4 -c:a flac "$OUT"`)
	got, _, err := readAll(t, path)
	if err != nil || len(got) != 3*testRate || difference(got[testRate:], sweep()) < 70 {
		t.Errorf("got %d samples, %v", len(got), err)
	}
}

func TestVideoWithoutSound(t *testing.T) {
	path := convert(t, "mute.mp4", `ffmpeg -v error -f lavfi -i testsrc=s=64x64:d=1 -c:v mpeg4 "$OUT"`)
	if _, _, err := readAll(t, path); !fault.Is(err, Unsupported) || !strings.Contains(err.Error(), "no sound track") {
		t.Error(err)
	}
}

func TestLongFileIsRefusedFromItsHeader(t *testing.T) {
	path := convert(t, "long.mka", `ff -af 'asetpts=PTS*15000' -c:a flac "$OUT"`)
	if got, _, err := readAll(t, path); !fault.Is(err, DurationLimit) || len(got) > 0 {
		t.Errorf("got %d samples, %v", len(got), err)
	}
}

func TestCancelEndsReading(t *testing.T) {
	for _, name := range []string{"a.wav", "a.aiff"} {
		file, err := os.Open(convert(t, name, `ff -af apad=pad_dur=60 "$OUT"`))
		if err != nil {
			t.Fatal(err)
		}
		defer file.Close()
		ctx, cancel := context.WithCancel(t.Context())
		reader, err := Open(ctx, file, testRate)
		cancel()
		if err != nil {
			t.Fatal(err)
		}
		if _, err := reader.Read(make([]float32, 10)); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", name, err)
		}
		reader.Close()
	}
}

var compressed = []string{"a.mp3", "a.flac", "a.opus"}

func TestCutAndJoinedFiles(t *testing.T) {
	for _, name := range compressed {
		t.Run(name, func(t *testing.T) {
			whole := contents(t, convert(t, name, `ff -ar 48000 -page_duration 100000 "$OUT"`))
			withoutFFmpeg(t)
			if got, _, err := readAll(t, save(t, name, slices.Concat(whole, whole))); err != nil || len(got) < 4*testRate {
				t.Errorf("joined: %d samples, %v", len(got), err)
			}
			got, _, err := readAll(t, save(t, name, whole[:len(whole)*3/4]))
			if err != nil || len(got) < testRate || difference(got, sweep()) < 15 {
				t.Errorf("cut: %d samples, %v", len(got), err)
			}
		})
	}
}

func TestLongMP3IsAlikeWithAndWithoutFFmpeg(t *testing.T) {
	path := convert(t, "a.mp3", `ff -af aloop=9:32000 -ar 22050 "$OUT"`)
	quick, _, quickErr := readAll(t, path)
	withoutFFmpeg(t)
	own, _, ownErr := readAll(t, path)
	if err := errors.Join(quickErr, ownErr); err != nil || len(quick) != 20*testRate || len(own) < len(quick) || difference(own, quick) < 50 {
		t.Errorf("%d and %d samples, alike to %.0f dB, %v", len(quick), len(own), difference(own, quick), err)
	}
}

func TestFFmpegCarriesOnAfterDamage(t *testing.T) {
	file := contents(t, convert(t, "a.flac", `ff -frame_size 576 "$OUT"`))
	file[len(file)*2/3] ^= 0xFF
	path := save(t, "a.flac", file)
	got, _, err := readAll(t, path)
	if err != nil || len(got) < 2*testRate-2*576 || len(got) > 2*testRate || difference(got[:testRate], sweep()) < 70 {
		t.Errorf("got %d samples, %v", len(got), err)
	}
	withoutFFmpeg(t)
	if _, _, err := readAll(t, path); !fault.Is(err, Unsupported) || !strings.Contains(err.Error(), "decoding failed at 1.") {
		t.Errorf("without ffmpeg: %v", err)
	}
}

func TestDamageGivesSoundOrACodedError(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, name := range compressed {
		t.Run(name, func(t *testing.T) {
			whole := contents(t, convert(t, name, `ff -t 0.3 -ar 48000 "$OUT"`))
			withoutFFmpeg(t)
			for range 100 {
				file := bytes.Clone(whole)
				for range 1 + random.IntN(20) {
					file[random.IntN(1+random.IntN(len(file)))] = byte(random.Uint32())
				}
				got, _, err := readAll(t, save(t, name, file))
				if err != nil && !fault.Is(err, Unsupported) && !fault.Is(err, DurationLimit) {
					t.Fatal(err)
				}
				if slices.ContainsFunc(got, func(sample float32) bool { return sample != clip(sample) }) {
					t.Fatal("a sample is out of range")
				}
			}
		})
	}
}

// FuzzFraming covers what we parse of MP3 and Ogg ourselves.
func FuzzFraming(f *testing.F) {
	frame := append([]byte("\xFF\xFB\x10\xC0Info\x00\x00\x00\x0F"), make([]byte, 92)...)
	f.Add(slices.Concat(frame, frame, frame, []byte("ID3\x04\x00\x10\x00\x00\x00\x01"), frame))
	f.Add(bytes.Repeat(append([]byte("\xFF\xF3\x12\xC0"), make([]byte, 23)...), 4))
	f.Add([]byte("OggS\x00\x02\x01\x00\x00\x00\x00\x00\x00\x00OggS\x00"))
	f.Fuzz(func(t *testing.T, file []byte) {
		infoFrame(file)
		if seconds := opusSeconds(io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file)))); seconds < 0 {
			t.Errorf("lasts %v s", seconds)
		}
		_, first := firstFrame(file)
		if first.size == 0 {
			return
		}
		frames, _ := io.ReadAll(newMP3Frames(bytes.NewReader(file), first.rate))
		for repacked := new(repacker); len(frames) > 0; {
			header := parseMP3Header(frames)
			if header.rate != first.rate {
				t.Fatalf("passed on something other than a frame: % x", frames[:4])
			}
			if first.rate == 22_050 {
				repacked.repack(frames[:header.size])
			}
			frames = frames[header.size:]
		}
	})
}

func BenchmarkReadMinute(b *testing.B) {
	for _, name := range append([]string{"a.wav", "a.m4a"}, compressed...) {
		b.Run(name, func(b *testing.B) {
			path := convert(b, name, `ff -af aloop=29:32000 -ac 2 -ar 48000 "$OUT"`)
			for b.Loop() {
				if _, _, err := readAll(b, path); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
