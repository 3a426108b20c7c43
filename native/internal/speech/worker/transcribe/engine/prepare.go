//go:build speech

package engine

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"

	"github.com/opencode-utilities/opencode-utilities/native/internal/folder"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/transcribe/internal/checkpoint"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/transcribe/internal/token"
)

// prepare returns the path of the converted model.
func (b backend) prepare(ctx context.Context, config Config) (string, error) {
	return config.Store.Derive(ctx, config.Model.Weights, b.fileName, func(weightsPath, outPath string) error {
		defer debug.FreeOSMemory() // Converting takes far more than running does.
		b.removeOutdated(filepath.Dir(outPath))
		out, err := os.OpenFile(outPath, os.O_WRONLY|os.O_CREATE|os.O_EXCL, folder.FileMode)
		if err != nil {
			return err
		}
		buffered := bufio.NewWriter(out)
		err = b.write(ctx, buffered, weightsPath, config)
		if err == nil {
			err = buffered.Flush()
		}
		return errors.Join(err, out.Close())
	})
}

// removeOutdated frees the space of what an earlier release converted.
func (b backend) removeOutdated(dir string) {
	for _, name := range b.outdated {
		_ = os.Remove(filepath.Join(dir, name)) // it is usually not there
	}
}

func (b backend) write(ctx context.Context, out io.Writer, weightsPath string, config Config) error {
	listing, err := readVocabulary(config)
	if err != nil {
		return err
	}
	vocabulary, err := token.ParseJSON(listing)
	if err != nil {
		return err
	}
	file, err := os.Open(weightsPath)
	if err != nil {
		return err
	}
	defer file.Close()
	source, err := checkpoint.Open(ctx, file, config.Model.Weights.Size)
	if err != nil {
		return err
	}
	return b.convert(out, source, vocabulary)
}

func readVocabulary(config Config) ([]byte, error) {
	path, err := config.Store.Path(config.Model.Vocabulary)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}
