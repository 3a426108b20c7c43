//go:build speech

package onnxwhisper

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/onnx"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/transcribe"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/transcribe/internal/token"
)

// An Engine is a loaded model.
type Engine struct {
	layers, heads    int
	encoder, decoder *onnx.Session
	vocabulary       *token.Vocabulary
	// idle holds the working memory while no clip is using it.
	idle chan *pass
}

// Open loads the file that [Convert] wrote.
func Open(path string, threads int) (*Engine, error) {
	contents, err := readContents(path)
	if err != nil {
		return nil, err
	}
	e := &Engine{layers: contents.Layers, heads: contents.Heads, idle: make(chan *pass, 1)}
	if e.vocabulary, err = token.Unpack(contents.Vocabulary); err != nil {
		return nil, err
	}
	e.idle <- newPass(e)
	options, audio := onnx.Options{Threads: threads, Optimized: true}, perLayer("audio", e.layers)
	var loading errgroup.Group
	loading.Go(func() (err error) {
		e.encoder, err = onnx.OpenBytes(contents.Encoder, filepath.Dir(path), []string{samplesInput, positionsInput}, audio, options)
		return err
	})
	loading.Go(func() (err error) {
		inputs := slices.Concat([]string{tokensInput, positionsInput, lastInput, lengthInput}, perLayer("past", e.layers), audio)
		outputs := slices.Concat([]string{logitsOutput}, perLayer("present", e.layers))
		e.decoder, err = onnx.OpenBytes(contents.Decoder, filepath.Dir(path), inputs, outputs, options)
		return err
	})
	if err := loading.Wait(); err != nil {
		return nil, errors.Join(err, e.Close())
	}
	return e, nil
}

// Recognize implements [transcribe.Engine].
func (e *Engine) Recognize(ctx context.Context, clip transcribe.Clip) (transcribe.Recognition, error) {
	var p *pass
	select {
	case p = <-e.idle:
		defer func() { e.idle <- p }()
	case <-ctx.Done():
		return transcribe.Recognition{}, ctx.Err()
	}
	if err := p.encode(ctx, clip); err != nil {
		return transcribe.Recognition{}, err
	}
	return p.decode(ctx, clip)
}

// Close implements [transcribe.Engine].
func (e *Engine) Close() (err error) {
	for _, session := range []*onnx.Session{e.encoder, e.decoder} {
		if session != nil {
			err = errors.Join(err, session.Close())
		}
	}
	return err
}
