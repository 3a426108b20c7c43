package audio

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// containers are the formats that ffmpeg may read. None can name another file
// or an address, as a playlist does.
const containers = "aac,ac3,aiff,amr,ape,asf,au,avi,caf,dss,dts,eac3,flac,flv,g722,gsm,matroska,mov,mp3,mpc,mpc8,mpeg,mpegts,mxf,nistsphere,ogg,rm,sox,tta,voc,w64,wav,wv"

// openFFmpeg has ffmpeg decode file at rate hertz. cause is why we did not.
// ffmpeg gets the open file and never its name, so the name can neither pass
// for an option nor come to mean another file.
func openFFmpeg(ctx context.Context, file *os.File, rate int, cause error) (*stream, error) {
	code := Unsupported
	if _, isWAV := errors.AsType[otherWAV](cause); isWAV {
		code = WAVUnsupported
	}
	program, err := exec.LookPath("ffmpeg")
	if err != nil {
		return nil, fault.New(code, "the file needs ffmpeg, which is not installed: %v", cause).
			Next("install ffmpeg, or convert the file to 16-bit WAV")
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	command := exec.CommandContext(ctx, program, ffmpegArguments(file.Name(), rate)...)
	command.Stdin = file
	command.Env = append(os.Environ(), "AV_LOG_FORCE_NOCOLOR=1")
	samples, samplesErr := command.StdoutPipe()
	messages, messagesErr := command.StderrPipe()
	if err := errors.Join(samplesErr, messagesErr, command.Start()); err != nil {
		cancel()
		return nil, err
	}
	log := watchFFmpeg(messages)
	wait := sync.OnceValue(func() error {
		defer cancel()
		<-log.ended
		switch err := command.Wait(); {
		case err == nil:
			return io.EOF
		case ctx.Err() != nil:
			return ctx.Err()
		}
		return fault.New(code, "the file cannot be read as audio: %s", log.problem()).Next("give the path of a recording or a video with sound")
	})

	stop := func() {
		cancel()
		_ = wait()
	}

	// The output is Sun's format, the simplest that says how many channels it has.
	var header struct{ Magic, Length, DataSize, Encoding, Rate, Channels uint32 }
	if binary.Read(samples, binary.BigEndian, &header) != nil {
		if err := wait(); !errors.Is(err, io.EOF) {
			return nil, err
		}
		return nil, fault.New(code, "ffmpeg found no sound in the file")
	}
	_, _ = io.CopyN(io.Discard, samples, int64(header.Length)-int64(binary.Size(header))) // the next read meets any failure
	channels := min(max(int(header.Channels), 1), 2)
	decode := decodeRaw(samples, 4, channels, func(b []byte) float32 { return clip(math.Float32frombits(binary.BigEndian.Uint32(b))) })
	next := func(dst []float32) ([]float32, error) {
		dst, err := decode(dst)
		if err != nil {
			err = wait()
		}
		return dst, err
	}
	opened := &stream{rate: rate, channels: channels, next: next, stop: stop}
	select {
	case <-log.settled:
		opened.seconds = log.seconds
	case <-time.After(time.Second): // an ffmpeg that words its log otherwise
	}
	return opened, nil
}

func ffmpegArguments(name string, rate int) []string {
	arguments := []string{"-nostdin", "-hide_banner", "-nostats", "-loglevel", "level+info", "-protocol_whitelist", "file", "-format_whitelist", containers}
	// These telephone formats have no header, so only the name tells.
	if kind := strings.ToLower(filepath.Ext(name)); kind == ".g722" || kind == ".gsm" {
		arguments = append(arguments, "-f", kind[1:])
	}
	// Silence fills a late start and any gaps, so that subtitles match the picture.
	filter := fmt.Sprintf("aresample=%d:async=1:min_comp=0.1:first_pts=0:rematrix_maxval=1,aformat=channel_layouts=mono|stereo", rate)
	// Unlike pipe:0, /dev/stdin can seek, which most MP4 files need.
	return append(arguments, "-i", "file:/dev/stdin", "-map", "0:a:0", "-af", filter, "-c:a", "pcm_f32be", "-f", "au", "pipe:1")
}

// An ffmpegLog is what ffmpeg says about a file before it decodes it.
type ffmpegLog struct {
	// settled is closed once the fields below are, and ended once ffmpeg has said all.
	settled, ended chan struct{}

	opened, hasSound bool
	seconds          float64
}

func watchFFmpeg(messages io.Reader) *ffmpegLog {
	log := &ffmpegLog{settled: make(chan struct{}), ended: make(chan struct{})}
	go func() {
		log.read(messages)
		close(log.settled)
		_, _ = io.Copy(io.Discard, messages)
		close(log.ended)
	}()
	return log
}

func (l *ffmpegLog) read(messages io.Reader) {
	guessed := false
	for lines := bufio.NewScanner(messages); !l.hasSound && lines.Scan(); {
		line := lines.Text()
		guessed = guessed || strings.Contains(line, "Estimating duration")
		l.opened = l.opened || strings.Contains(line, "[info] Input #0")
		l.hasSound = l.opened && strings.Contains(line, "Stream #0:") && strings.Contains(line, ": Audio:")
		var hours, minutes, seconds float64
		if _, err := fmt.Sscanf(line, "[info]   Duration: %f:%f:%f,", &hours, &minutes, &seconds); err == nil && !guessed {
			l.seconds = hours*3600 + minutes*60 + seconds
		}
	}
}

// problem says why ffmpeg failed. Its own words may quote the file.
func (l *ffmpegLog) problem() string {
	switch {
	case l.hasSound:
		return "ffmpeg could not decode its sound"
	case l.opened:
		return "it has no sound track"
	}
	return "it is damaged, or not a sound or video file"
}
