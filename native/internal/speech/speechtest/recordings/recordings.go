// Package recordings finds real speech with known text, in Debian's packages
// asterisk-core-sounds-{en,fr,es} with their -g722 audio, and pocketsphinx-testdata.
package recordings

import (
	"bufio"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A Recording is a file and what is said in it.
type Recording struct {
	Path, Language, Text string
	Seconds              float64
}

// Samples decodes the recording with ffmpeg, to 16 kHz mono.
func (r Recording) Samples() ([]float32, error) {
	raw, err := exec.Command("ffmpeg", "-v", "error", "-i", r.Path, "-ar", "16000", "-ac", "1", "-f", "f32le", "-").Output()
	if err != nil {
		return nil, fmt.Errorf("decoding %s: %w", r.Path, err)
	}
	samples := make([]float32, len(raw)/4)
	for i := range samples {
		samples[i] = math.Float32frombits(binary.LittleEndian.Uint32(raw[4*i:]))
	}
	return samples, nil
}

// Asterisk returns the telephone prompts in "en", "fr" or "es" that are 2 to
// 30 seconds of plain speech, in the order of their list.
func Asterisk(language string) ([]Recording, error) {
	file, err := os.Open(fmt.Sprintf("/usr/share/doc/asterisk-core-sounds-%s/core-sounds-%[1]s.txt.gz", language))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	list, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	var found []Recording
	for lines := bufio.NewScanner(list); lines.Scan(); {
		name, text, _ := strings.Cut(lines.Text(), ": ")
		path := filepath.Join("/usr/share/asterisk/sounds", language, name+".g722")
		info, err := os.Stat(path)
		// Brackets describe sounds, and there is no telling how a sign is read.
		text = strings.TrimSpace(text)
		if err != nil || text == "" || strings.ContainsAny(text, "[]()<>*#/@") {
			continue
		}
		const bytesPerSecond = 8000
		if seconds := float64(info.Size()) / bytesPerSecond; seconds >= 2 && seconds <= 30 {
			found = append(found, Recording{path, language, text, seconds})
		}
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("asterisk-core-sounds-%s-g722 is not installed", language)
	}
	return found, nil
}

// Pocketsphinx returns five sentences from an audiobook, then five calls of playing cards.
func Pocketsphinx() ([]Recording, error) {
	var found []Recording
	for _, list := range []string{"librivox/transcription", "cards/cards.transcription"} {
		list = filepath.Join("/usr/share/pocketsphinx/test/data", list)
		lines, err := os.ReadFile(list)
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(lines)) { // <s> text </s> (name)
			text, name, _ := strings.Cut(strings.TrimPrefix(line, "<s>"), "</s>")
			path := filepath.Join(filepath.Dir(list), strings.Trim(name, " ()\n")+".wav")
			info, err := os.Stat(path)
			if err != nil {
				return nil, err
			}
			const headerSize, bytesPerSecond = 44, 32000
			found = append(found, Recording{path, "en", strings.TrimSpace(text), float64(info.Size()-headerSize) / bytesPerSecond})
		}
	}
	return found, nil
}
