package speech

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/protocol"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/subtitle"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/transcript"
	"github.com/opencode-utilities/opencode-utilities/native/internal/userfile"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

// A result must stay well under the 50 kB at which OpenCode cuts a tool's
// output. Sizes are in bytes of JSON.
const (
	longestResult    = 32 << 10
	longestBeginning = 8 << 10
)

type transcribeInput struct {
	Path       string   `json:"path" doc:"audio or video file"`
	Language   string   `json:"language,omitempty" doc:"en, pt-BR; default: detect"`
	Model      string   `json:"model,omitempty" doc:"tiny, base or small"`
	Vocabulary []string `json:"vocabulary,omitempty" max:"200" doc:"words to favour"`
	Track      int      `json:"track,omitempty" min:"1" doc:"sound track, from 1; default: the file's default"`
	Channel    string   `json:"channel,omitempty" also:"number" doc:"left, right, a number or mix; default: all, a call's sides labelled"`
	Output     string   `json:"output,omitempty" doc:"a new .txt, .srt, .vtt or .json file"`
}

type transcribeOutput struct {
	transcriptJSON
	Path         string `json:"path,omitempty" doc:"the file that holds the whole transcript"`
	Truncated    bool   `json:"truncated,omitempty" doc:"text and segments are only the beginning"`
	SegmentsPath string `json:"segments_path,omitempty" doc:"all segments as JSON, if truncated with no output"`
}

func (s *service) transcribeTool() *tool.Tool {
	return tool.Define(tool.Spec{
		Name: "speech_transcribe",
		Description: "Transcribe an audio or video file on this device, to text or subtitles.\n" +
			"It reads WAV, MP3, FLAC and Opus, and other formats if ffmpeg is installed, up to 8 hours. " +
			"A long transcript goes whole to a file, whose path comes back with its beginning. " +
			"The first use of a model asks to download it.",
		Module:       tool.Speech,
		Effect:       tool.Write,
		Asks:         []string{tool.Download},
		Scriptable:   true,
		NotInScripts: []string{"output"},
	}, s.transcribe)
}

func (s *service) transcribe(ctx context.Context, call *tool.Call, input transcribeInput) (transcribeOutput, error) {
	job, outputPath, err := s.planTranscription(ctx, call, input)
	if err != nil {
		return transcribeOutput{}, err
	}
	sweep(call)
	var file draft
	if outputPath != "" {
		if file, err = newDraft(outputPath); err != nil {
			return transcribeOutput{}, fault.At("output", err)
		}
	}
	heard, err := protocol.Transcribe.Call(ctx, s.program, job, call.Report)
	if err != nil {
		return transcribeOutput{}, err
	}
	return deliver(call, heard, file)
}

// planTranscription checks the input, gets every permission and fetches the model.
func (s *service) planTranscription(ctx context.Context, call *tool.Call, input transcribeInput) (job protocol.Transcription, outputPath string, err error) {
	if job.Language, err = transcript.ParseLanguage(input.Language); err != nil {
		return job, "", fault.At("language", err)
	}
	model, err := chooseModel(call, input.Model)
	if err != nil {
		return job, "", err
	}
	job.Model, job.Vocabulary = model.Model, input.Vocabulary
	channel, mix, err := parseChannel(input.Channel)
	if err != nil {
		return job, "", fault.At("channel", err)
	}
	path, err := userfile.Locate(call, input.Path)
	if err != nil {
		return job, "", fault.At("path", err)
	}
	if input.Output != "" {
		if outputPath, err = userfile.Locate(call, input.Output); err != nil {
			return job, "", fault.At("output", err)
		}
		if formatOf(outputPath) == nil {
			return job, "", fault.At("output", fault.Invalid("must end in .txt, .srt, .vtt or .json"))
		}
	}

	job.Source.Path = path
	if job.Source.Stamp, err = userfile.AllowRead(call, path); err != nil {
		return job, "", err
	}
	job.Source.Track, job.Source.Channel, job.Source.Mix = input.Track, channel, mix
	if outputPath != "" {
		if err := allowOutput(call, outputPath); err != nil {
			return job, "", err
		}
	}
	return job, outputPath, fetch(ctx, call, model.files, func() error {
		if _, err := protocol.Probe.Call(ctx, s.program, job.Source, nil); err != nil {
			return err
		}
		return s.runnable(ctx, call)()
	})
}

// deliver saves a transcript to the file that was asked for, if any, and
// returns as much of it as a model can take.
func deliver(call *tool.Call, heard transcript.Transcript, file draft) (transcribeOutput, error) {
	output := transcribeOutput{transcriptJSON: jsonOf(heard), Path: file.path}
	if shown := fitting(heard.Segments, longestResult); shown < len(heard.Segments) {
		beginning := heard
		beginning.Segments = heard.Segments[:max(1, fitting(heard.Segments, longestBeginning))]
		output.transcriptJSON, output.Truncated = jsonOf(beginning), true
	}
	if file.path != "" {
		return output, file.save(formatOf(file.path)(heard))
	}
	if !output.Truncated {
		return output, nil
	}
	stem, err := defaultOutput(call)
	if err != nil {
		return transcribeOutput{}, err
	}
	output.Path, output.SegmentsPath = stem+".txt", stem+".json"
	for _, path := range []string{output.Path, output.SegmentsPath} {
		if file, err = newDraft(path); err != nil {
			return transcribeOutput{}, err
		}
		if err := file.save(formatOf(path)(heard)); err != nil {
			return transcribeOutput{}, err
		}
	}
	return output, nil
}

// fitting returns how many segments make a result of at most size bytes. Each
// one's text is in it twice.
func fitting(segments []transcript.Segment, size int) int {
	const keysAndTimes = len(`{"start":28800.01,"end":28800.99,"text":""}, `)
	for i, segment := range segments {
		if size -= 2*len(segment.Text) + keysAndTimes; size < 0 {
			return i
		}
	}
	return len(segments)
}

// formatOf returns the writer for path's extension, or nil.
func formatOf(path string) func(transcript.Transcript) []byte {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".txt":
		return formatText
	case ".srt":
		return subtitle.SRT
	case ".vtt":
		return subtitle.VTT
	case ".json":
		return formatJSON
	}
	return nil
}
