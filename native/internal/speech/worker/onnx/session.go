//go:build speech

package onnx

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	ort "github.com/yalue/onnxruntime_go"
)

// Options say how a model runs.
type Options struct {
	// Threads is [DefaultThreads] if zero.
	Threads int
	// Optimized says that the graph is already in its final form, which saves
	// the runtime a search for rewrites while it loads.
	Optimized bool
	// NoSpinning makes threads sleep between operators. That suits a graph of
	// few and long operators, above all on a busy machine.
	NoSpinning bool
	// BriefSpinning makes threads sleep unless the next operator comes at once. That
	// suits a session that runs twice at a time, with more threads than processors.
	BriefSpinning bool
}

// A Session is a loaded model. It is safe for concurrent use.
type Session struct {
	session *ort.DynamicAdvancedSession
}

// Open loads the model at path. The names of its inputs and outputs give the
// order in which [Session.Run] takes them.
func Open(path string, inputs, outputs []string, options Options) (*Session, error) {
	return open(options, func(settings *ort.SessionOptions) (*ort.DynamicAdvancedSession, error) {
		return ort.NewDynamicAdvancedSession(path, inputs, outputs, settings)
	})
}

// OpenBytes is [Open] for a model in memory, whose external tensors are in dir.
func OpenBytes(model []byte, dir string, inputs, outputs []string, options Options) (*Session, error) {
	return open(options, func(settings *ort.SessionOptions) (*ort.DynamicAdvancedSession, error) {
		if err := settings.AddSessionConfigEntry("session.model_external_initializers_file_folder_path", dir); err != nil {
			return nil, err
		}
		return ort.NewDynamicAdvancedSessionWithONNXData(model, inputs, outputs, settings)
	})
}

func open(options Options, load func(*ort.SessionOptions) (*ort.DynamicAdvancedSession, error)) (*Session, error) {
	settings, err := ort.NewSessionOptions()
	if err != nil {
		return nil, err
	}
	defer func() { _ = settings.Destroy() }()
	if err := options.apply(settings); err != nil {
		return nil, err
	}
	session, err := load(settings)
	if err != nil {
		return nil, fmt.Errorf("loading a model: %w", err)
	}
	return &Session{session}, nil
}

func (o Options) apply(settings *ort.SessionOptions) error {
	errs := []error{
		settings.SetIntraOpNumThreads(cmp.Or(o.Threads, DefaultThreads())),
		// Memory plans are made and kept for each input shape, and speech has many.
		settings.SetMemPattern(false),
		// Idle workers would otherwise spin, taking cores from the next model.
		settings.AddSessionConfigEntry("session.force_spinning_stop", "1"),
		// On ARM processors with SME, such as Apple's M4, these kernels can give wrong numbers and no error.
		settings.AddSessionConfigEntry("mlas.disable_kleidiai", "1"),
	}
	if o.Optimized {
		errs = append(errs, settings.SetGraphOptimizationLevel(ort.GraphOptimizationLevelDisableAll))
	}
	if o.BriefSpinning {
		errs = append(errs, settings.AddSessionConfigEntry("session.intra_op.spin_duration_us", "15"))
	}
	if o.NoSpinning {
		errs = append(errs, settings.AddSessionConfigEntry("session.intra_op.allow_spinning", "0"))
	}
	return errors.Join(errs...)
}

// Close frees the model. No run may be under way.
func (s *Session) Close() error { return s.session.Destroy() }

// Close closes those of the sessions that are not nil.
func Close(sessions ...*Session) (err error) {
	for _, session := range sessions {
		if session != nil {
			err = errors.Join(err, session.Close())
		}
	}
	return err
}

// Run runs the model. An output that has data is written in place, and must
// have the right shape; a zero one is allocated and stored in outputs. When
// ctx ends, the run stops at the next operator and ctx's error is returned.
func (s *Session) Run(ctx context.Context, inputs, outputs []Tensor) error {
	values := make([]ort.Value, len(inputs)+len(outputs))
	defer func() {
		for _, value := range values {
			if value != nil {
				_ = value.Destroy()
			}
		}
	}()
	in, out := values[:len(inputs)], values[len(inputs):]
	if err := errors.Join(toRuntime(in, inputs), toRuntime(out, outputs)); err != nil {
		return err
	}
	if err := s.run(ctx, in, out); err != nil {
		return err
	}
	for i, value := range out {
		if outputs[i].data != nil {
			continue
		}
		var err error
		outputs[i], err = fromRuntime(value)
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Session) run(ctx context.Context, inputs, outputs []ort.Value) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	run, err := ort.NewRunOptions()
	if err != nil {
		return err
	}
	terminated := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		_ = run.Terminate()
		close(terminated)
	})
	err = s.session.RunWithOptions(inputs, outputs, run)
	if !stop() {
		<-terminated
		err = ctx.Err()
	}
	_ = run.Destroy()
	return err
}
