//go:build speech

package worker

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"syscall"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/protocol"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/transcript"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/audio"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/sides"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/transcribe"
	"github.com/opencode-utilities/opencode-utilities/native/internal/stamp"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

func probe(ctx context.Context, source protocol.Source, _ func(tool.Progress)) (struct{}, error) {
	return struct{}{}, withAudio(ctx, source, func(*audio.Reader) error { return nil })
}

func (p *program) transcribe(ctx context.Context, job protocol.Transcription, report func(tool.Progress)) (heard transcript.Transcript, err error) {
	err = withAudio(ctx, job.Source, func(sound *audio.Reader) error {
		progress := func(seconds float64) {
			total := sound.Duration()
			if total > 0 {
				seconds = min(seconds, total)
			}
			report(tool.Progress{Message: "Transcribing", Done: seconds, Total: total})
		}
		progress(0)
		engine, release, err := p.engines.Get(ctx, job.Model)
		if err != nil {
			return err
		}
		defer release()
		heard, err = sides.Transcribe(sound, progress, func(side *audio.Reader, progress func(float64)) (transcript.Transcript, error) {
			return transcribe.Transcribe(ctx, engine, side, transcribe.Options{
				Language: job.Language, Vocabulary: job.Vocabulary, Progress: progress,
			})
		})
		return err
	})
	return heard, err
}

// withAudio opens the very file that permission was given for.
func withAudio(ctx context.Context, source protocol.Source, use func(*audio.Reader) error) error {
	changed := fault.New(tool.SourceChanged, "the file changed before it could be read").Next("check the file and call again")
	// Without O_NONBLOCK, a pipe put in the file's place would hang the open.
	file, err := os.OpenFile(source.Path, os.O_RDONLY|syscall.O_NOFOLLOW|syscall.O_NONBLOCK, 0)
	if errors.Is(err, fs.ErrPermission) {
		return fault.New(protocol.SourceRejected, "%s may not be read by this user", source.Path).Next("change the file's permissions")
	} else if err != nil {
		return changed
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || stamp.Of(info) != source.Stamp {
		return changed
	}
	sound, err := audio.Selection{Track: source.Track, Channel: source.Channel, Mix: source.Mix}.Open(ctx, file, transcribe.SampleRate)
	if err != nil {
		return err
	}
	defer sound.Close()
	return use(sound)
}
