//go:build speech

package main

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/speechtest/recordings"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/transcribe"
)

// A clip is a file of raw samples, and what is said in it.
type clip struct {
	Path     string  `json:"path"`
	Language string  `json:"language"`
	Text     string  `json:"text"`
	Seconds  float64 `json:"seconds"`
}

// A corpus writes clips into a folder, and lists them by set. It keeps its first error.
type corpus struct {
	dir  string
	sets map[string][]clip
	err  error
}

// writeCorpus decodes the test audio into dir. Of each large set it takes one half:
// settings are tuned on half 0, and figures reported on half 1.
func writeCorpus(dir string, half int, collection string) (map[string][]clip, error) {
	c := &corpus{dir: dir, sets: map[string][]clip{}}
	for _, language := range []string{"en", "fr", "es"} {
		c.addAll(language, alternate(c.list(recordings.Asterisk(language)), half))
	}
	c.addAll("pocketsphinx", c.list(recordings.Pocketsphinx()))
	if c.err == nil {
		c.addLong(c.sets["en"])
	}
	if collection != "" {
		c.addReal(collection, half)
	}
	return c.sets, c.err
}

// addReal adds people's everyday speech, the same in poor conditions, and sounds without speech.
func (c *corpus) addReal(collection string, half int) {
	talk := c.list(recordings.Folder(collection, "talk"))
	c.addAll("talk", talk)
	for _, name := range []string{"accent", "word"} {
		c.addAll(name, alternate(c.list(recordings.Folder(collection, name)), half))
	}
	sound := func(name string) []float32 {
		return c.decode(recordings.Recording{Path: filepath.Join(collection, "sound", name+".flac")})
	}
	music, noise, room := sound("music"), sound([]string{"noise", "noise-2"}[half]), sound("room-response")
	for _, recording := range talk {
		speech := c.decode(recording)
		if c.err != nil {
			return
		}
		c.add("degraded", recording, recordings.Mix(speech, music[half*len(music)/2:], 5))
		c.add("degraded", recording, recordings.Mix(speech, noise, 5))
		c.add("degraded", recording, recordings.Reverberate(speech, room))
	}
	for _, samples := range [][]float32{music, recordings.Scale(music, -30), sound("noise"), sound("noise-2")} {
		c.add("no speech", recordings.Recording{}, samples)
	}
}

// addLong adds ten minutes: some clips in turn, with pauses of 0.1 to 0.7 s.
func (c *corpus) addLong(clips []clip) {
	long := recordings.Recording{Language: clips[0].Language}
	var joined []float32
	for i := 0; len(joined) < 600*transcribe.SampleRate; i++ {
		samples, err := readSamples(clips[i%len(clips)].Path)
		c.err = cmp.Or(c.err, err)
		joined = append(append(joined, samples...), make([]float32, (1+i%7)*transcribe.SampleRate/10)...)
		long.Text += clips[i%len(clips)].Text + " "
	}
	c.add("long", long, joined)
}

func alternate(all []recordings.Recording, half int) (some []recordings.Recording) {
	for i := half; i < len(all); i += 2 {
		some = append(some, all[i])
	}
	return some
}

func (c *corpus) list(found []recordings.Recording, err error) []recordings.Recording {
	c.err = cmp.Or(c.err, err)
	return found
}

func (c *corpus) decode(recording recordings.Recording) []float32 {
	samples, err := recording.Samples()
	c.err = cmp.Or(c.err, err)
	return samples
}

func (c *corpus) addAll(set string, list []recordings.Recording) {
	for _, recording := range list {
		c.add(set, recording, c.decode(recording))
	}
}

func (c *corpus) add(set string, recording recordings.Recording, samples []float32) {
	path := filepath.Join(c.dir, fmt.Sprintf("%s-%03d.f32", set, len(c.sets[set])))
	c.sets[set] = append(c.sets[set], clip{path, recording.Language, recording.Text, float64(len(samples)) / transcribe.SampleRate})
	c.err = cmp.Or(c.err, writeSamples(path, samples))
}

func writeSamples(path string, samples []float32) error {
	raw, err := binary.Append(nil, binary.LittleEndian, samples)
	if err != nil {
		return err
	}
	return os.WriteFile(path, raw, 0o600)
}

func readSamples(path string) ([]float32, error) {
	raw, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	samples := make([]float32, len(raw)/4)
	_, err = binary.Decode(raw, binary.LittleEndian, samples)
	return samples, err
}
