// Package host runs utilities.wasm, the file that the plugin ships, inside a Go
// program. Its code can reach nothing but the timer store that it is given.
package host

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"

	"github.com/opencode-utilities/opencode-utilities/wasm/wire"
)

// Config holds the settings of [Open]. Its zero value works.
type Config struct {
	// CacheDir keeps compiled code between runs, which saves seconds.
	CacheDir string
	// Timers runs a statement on the timer store; timer.Store's Exchange method
	// is one. It may be called concurrently. Without it no timer can be set.
	Timers func(statement []byte) []byte
}

// A Module is the compiled utilities.wasm with its instances. It is safe for
// concurrent use. The name is WebAssembly's term, and has nothing to do with
// the modules that the options switch on and off.
type Module struct {
	runtime  wazero.Runtime
	cache    wazero.CompilationCache
	compiled wazero.CompiledModule
	slots    chan *slot
}

// A slot runs one call at a time.
type slot struct {
	instance api.Module // nil until the first call, and after a trap
	// stderr stays empty until Go's runtime aborts, when it gets the cause and the stack.
	stderr bytes.Buffer
}

// Open compiles the contents of utilities.wasm.
func Open(ctx context.Context, wasm []byte, config Config) (*Module, error) {
	m := &Module{cache: wazero.NewCompilationCache(), slots: make(chan *slot, runtime.GOMAXPROCS(0))}
	for range cap(m.slots) {
		m.slots <- new(slot)
	}
	var err error
	if config.CacheDir != "" {
		m.cache, err = wazero.NewCompilationCacheWithDir(config.CacheDir)
		if err != nil {
			return nil, fmt.Errorf("host: %w", err)
		}
	}
	m.runtime = wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfig().WithCompilationCache(m.cache))
	_, err = wasi_snapshot_preview1.Instantiate(ctx, m.runtime)
	if err == nil {
		err = provideStore(ctx, m.runtime, config.Timers)
	}
	if err == nil {
		m.compiled, err = m.runtime.CompileModule(ctx, wasm)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("host: %w", err), m.Close(ctx))
	}
	return m, nil
}

// Close frees the compiled code and the instances. No call may be running.
func (m *Module) Close(ctx context.Context) error {
	if m.runtime == nil {
		return nil
	}
	return errors.Join(m.runtime.Close(ctx), m.cache.Close(ctx))
}

// Call runs one request. A tool's own error is in the response, whose Output
// is a [json.RawMessage]. The returned error means that no answer came, as after
// a trap; later calls are not affected.
func (m *Module) Call(ctx context.Context, request wire.Request) (wire.Response, error) {
	if m.runtime == nil {
		return wire.Response{}, errors.New("host: the Module did not come from Open")
	}
	if request.Now == 0 {
		request.Now = time.Now().UnixMilli()
	}
	data, err := json.Marshal(request)
	if err != nil {
		return wire.Response{}, fmt.Errorf("host: %w", err)
	}
	select {
	case free := <-m.slots:
		defer func() { m.slots <- free }()
		return m.callIn(ctx, free, data)
	case <-ctx.Done():
		return wire.Response{}, ctx.Err()
	}
}

func (m *Module) callIn(ctx context.Context, s *slot, request []byte) (wire.Response, error) {
	if s.instance == nil {
		s.stderr.Reset()
		config := wazero.NewModuleConfig().WithName("").WithStartFunctions("_initialize").
			WithSysNanotime().WithRandSource(rand.Reader).WithStderr(&s.stderr)
		instance, err := m.runtime.InstantiateModule(ctx, m.compiled, config)
		if err != nil {
			return wire.Response{}, fmt.Errorf("host: %w", err)
		}
		s.instance = instance
	}
	response, err := exchange(withStoreReply(ctx), s.instance, request)
	if err != nil {
		// Go's state is unknown after a trap, so the slot gets a new instance.
		err = errors.Join(fmt.Errorf("host: %s%w", &s.stderr, err), s.instance.Close(ctx))
		s.instance = nil
	}
	return response, err
}

func exchange(ctx context.Context, instance api.Module, request []byte) (wire.Response, error) {
	reserve, respond := instance.ExportedFunction("reserve"), instance.ExportedFunction("respond")
	if reserve == nil || respond == nil {
		return wire.Response{}, errors.New("the file is not utilities.wasm")
	}
	results, err := reserve.Call(ctx, uint64(len(request)))
	if err != nil {
		return wire.Response{}, err
	}
	if address := api.DecodeU32(results[0]); address != 0 {
		instance.Memory().Write(address, request)
	}
	results, err = respond.Call(ctx)
	if err != nil {
		return wire.Response{}, err
	}
	data, _ := instance.Memory().Read(uint32(results[0]>>32), uint32(results[0]))

	var reply struct {
		wire.Response
		Output json.RawMessage `json:"output"`
	}
	err = json.Unmarshal(data, &reply)
	if reply.Output != nil {
		reply.Response.Output = reply.Output
	}
	return reply.Response, err
}
