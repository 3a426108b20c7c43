package speech

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/transcript"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/options"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

func newCall(t *testing.T) *tool.Call {
	return &tool.Call{Now: time.Now(), Options: &options.Options{StateRoot: t.TempDir()}}
}

func TestFormats(t *testing.T) {
	heard := transcript.Transcript{Language: "en", Duration: 3725.00004, Segments: []transcript.Segment{
		{Start: 0, End: 59.9996, Text: "Café & <b>tea</b>"},
		{Start: 3723.4, End: 3723.4, Text: "1 --> 2"},
	}}
	for name, want := range map[string]string{"a.txt": "Café & <b>tea</b>\n1 --> 2\n", "a.SRT": "1\n00:00:00,000 --> ", "a.vtt": "WEBVTT\n\n00:00:00.000 --> "} {
		if got := string(formatOf(name)(heard)); !strings.HasPrefix(got, want) {
			t.Errorf("%s:\n got %q\nwant %q", name, got, want)
		}
	}
	var saved transcriptJSON
	must(t, json.Unmarshal(formatOf("a.json")(heard), &saved))
	if saved.Text != "Café & <b>tea</b> 1 --> 2" || saved.DurationSecs != 3725 || saved.Segments[0].End != 60 {
		t.Errorf("a.json holds %+v", saved)
	}
}

func TestSidesOfACallAreLabelled(t *testing.T) {
	heard := transcript.Transcript{Segments: []transcript.Segment{
		{Text: "Hello?", Channel: "left"}, {Text: "Anyone?", Channel: "left"}, {Text: "Yes.", Channel: "right"},
	}}
	if got := string(formatText(heard)); got != "[left] Hello?\n[left] Anyone?\n[right] Yes.\n" {
		t.Errorf("the text file holds %q", got)
	}
	var saved transcriptJSON
	must(t, json.Unmarshal(formatOf("a.json")(heard), &saved))
	if saved.Text != "[left] Hello? Anyone?\n[right] Yes." || saved.Segments[2].Channel != "right" {
		t.Errorf("the JSON file holds %+v", saved)
	}
}

func TestLongTranscriptGoesWholeToAFile(t *testing.T) {
	heard := transcript.Transcript{Language: "en"}
	for i := range 2000 {
		heard.Segments = append(heard.Segments, transcript.Segment{Start: float64(i), End: float64(i + 1), Text: fmt.Sprintf("This is sentence %d.", i)})
	}
	output, err := deliver(newCall(t), heard, draft{}, false)
	must(t, err)
	result, _ := json.Marshal(output)
	if !output.Truncated || len(result) > maxResultSize || !strings.HasPrefix(output.Text, "This is sentence 0. This is sentence 1.") {
		t.Errorf("the result has %d bytes: %.200s", len(result), result)
	}
	for _, path := range []string{output.Path, output.SegmentsPath} {
		if saved, _ := os.ReadFile(path); string(saved) != string(formatOf(path)(heard)) {
			t.Errorf("%s does not hold the whole transcript", path)
		}
	}

	heard.Segments = heard.Segments[:100]
	output, err = deliver(newCall(t), heard, draft{}, false)
	if err != nil || output.Truncated || output.Path != "" || len(output.Segments) != 100 {
		t.Errorf("a short transcript gave %+v, %v", output, err)
	}
}

func TestDraftNeverReplacesAFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "a.txt")
	file, err := newDraft(path)
	must(t, err)
	must(t, os.WriteFile(path, []byte("theirs"), 0o600))
	if err := file.save([]byte("ours")); !fault.Is(err, OutputExists) {
		t.Error(err)
	}
	entries, _ := os.ReadDir(filepath.Dir(path))
	if kept, _ := os.ReadFile(path); string(kept) != "theirs" || len(entries) != 1 {
		t.Errorf("the file holds %q, among %v", kept, entries)
	}
	for _, unwritable := range []string{filepath.Join(path, "b.txt"), path + strings.Repeat("x", 300)} {
		if _, err := newDraft(unwritable); !fault.Is(err, fault.InputInvalid) {
			t.Errorf("%s: %v", unwritable, err)
		}
	}
}

func TestSweepRemovesOnlyOurOldFiles(t *testing.T) {
	call := newCall(t)
	stem, err := defaultOutput(call)
	must(t, err)
	dir := filepath.Dir(stem)
	abandoned, err := newDraft(stem + ".txt")
	must(t, err)
	files := []struct {
		path  string
		hours time.Duration
		kept  bool
	}{
		{stem + ".wav", 7*24 + 1, false},
		{abandoned.pending, 7*24 + 1, false},
		{stem + ".json", 7*24 - 1, true},
		{stem + " copy.wav", 1000, true},
		{filepath.Join(dir, "mine.wav"), 1000, true},
	}
	for _, file := range files {
		written := call.Now.Add(-file.hours * time.Hour)
		must(t, errors.Join(os.WriteFile(file.path, nil, 0o600), os.Chtimes(file.path, written, written)))
	}
	sweep(call)
	for _, file := range files {
		if _, err := os.Stat(file.path); (err == nil) != file.kept {
			t.Errorf("%s: %v", file.path, err)
		}
	}
}
