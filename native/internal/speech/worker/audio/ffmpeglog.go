package audio

import (
	"bufio"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// An ffmpegInput is what ffmpeg says about a file before it decodes it.
type ffmpegInput struct {
	// format is empty if ffmpeg could not open the file.
	format string
	// seconds is the length that the file states, or 0.
	seconds float64
	// start is the earliest timestamp of any track, picture included, in seconds.
	start  float64
	isOpus bool
	// tracks holds the language of each sound track, which may be empty.
	tracks []string
	// defaultTrack is the first that is marked so, counted from 1, or 0.
	defaultTrack int
}

// An ffmpegLog follows ffmpeg's standard error.
type ffmpegLog struct {
	// described is closed once description is complete, and ended once ffmpeg has said all.
	described, ended chan struct{}
	description      ffmpegInput
	// gaveUp says that ffmpeg met something it does not support, and skipped the
	// rest of the file. It reports success all the same. Read it once ended is closed.
	gaveUp bool
	// err is set, by then too, if reading the log panicked.
	err error
}

func watchFFmpeg(messages io.Reader) *ffmpegLog {
	log := &ffmpegLog{described: make(chan struct{}), ended: make(chan struct{})}
	go func() {
		defer close(log.ended)
		log.err = log.read(messages)
		_, _ = io.Copy(io.Discard, messages) // ffmpeg would stall on a full pipe
	}()
	return log
}

func (l *ffmpegLog) read(messages io.Reader) (err error) {
	defer fault.Recover(&err)
	described := sync.OnceFunc(func() { close(l.described) })
	defer described()
	lines := bufio.NewScanner(messages)
	l.description = parseFFmpegInput(lines)
	described()
	for lines.Scan() {
		l.gaveUp = l.gaveUp || strings.Contains(lines.Text(), "Error during demuxing: Not yet implemented")
	}
	return nil
}

// input waits until ffmpeg has described the file, or has ended.
func (l *ffmpegLog) input() ffmpegInput {
	<-l.described
	return l.description
}

// The lines that name the file's format, its start, and each of its sound tracks.
var (
	inputLine = regexp.MustCompile(`^\[info\] Input #0, (\w+)`)
	startLine = regexp.MustCompile(`^\[info\]   Duration: [^,]*, start: (\d+\.\d+)`)
	trackLine = regexp.MustCompile(`^\[info\] +Stream #0:\d+(?:\[\w+\])?(?:\(([\w-]*)\))?[^:]*: Audio:`)
)

func parseFFmpegInput(lines *bufio.Scanner) (input ffmpegInput) {
	estimated := false
	for lines.Scan() {
		line := lines.Text()
		if strings.HasSuffix(line, "Stream mapping:") || strings.Contains(line, "Output #0, ") {
			break
		}
		estimated = estimated || strings.Contains(line, "Estimating duration")
		if match := inputLine.FindStringSubmatch(line); match != nil {
			input.format = match[1]
		}
		if match := trackLine.FindStringSubmatch(line); match != nil {
			input.isOpus = strings.Contains(line, ": Audio: opus")
			input.tracks = append(input.tracks, match[1])
			if input.defaultTrack == 0 && strings.Contains(line, "(default)") {
				input.defaultTrack = len(input.tracks)
			}
		}
		if match := startLine.FindStringSubmatch(line); match != nil {
			input.start, _ = strconv.ParseFloat(match[1], 64) // the pattern admits only a number
		}
		var hours, minutes, seconds float64
		if _, err := fmt.Sscanf(line, "[info]   Duration: %f:%f:%f,", &hours, &minutes, &seconds); err == nil && !estimated {
			input.seconds = hours*3600 + minutes*60 + seconds
		}
	}
	return input
}

// hasTimestamps is false for a format in which ffmpeg times the sound by counting
// samples, since it counts wrongly once the sample rate has changed.
func (i ffmpegInput) hasTimestamps() bool {
	switch i.format {
	case "aac", "ac3", "amr", "dts", "eac3", "mp3":
		return false
	case "ogg":
		return i.isOpus // which has only one rate
	}
	return true
}

// listTracks returns a text such as "1 (eng), 2 (fra)".
func (i ffmpegInput) listTracks() string {
	names := make([]string, len(i.tracks))
	for at, language := range i.tracks {
		names[at] = strconv.Itoa(at + 1)
		if language != "" && language != "und" {
			names[at] += " (" + language + ")"
		}
	}
	return strings.Join(names, ", ")
}

// problem says why ffmpeg failed. ffmpeg's own words are not used, since they may quote the file.
func (i ffmpegInput) problem() string {
	switch {
	case len(i.tracks) > 0:
		return "ffmpeg could not decode its sound"
	case i.format != "":
		return "it has no sound track"
	}
	return "it is damaged, or not a sound or video file"
}
