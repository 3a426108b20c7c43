// Package host runs utilities.wasm, the very file that the plugin ships, inside
// a Go program. The module can reach nothing but the timer store that it is given.
package host

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"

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

// A Module is the compiled module with its instances. It is safe for concurrent use.
type Module struct {
	runtime  wazero.Runtime
	cache    wazero.CompilationCache
	compiled wazero.CompiledModule
	// An instance runs one call at a time. Each slot holds one, or nil until needed.
	slots chan api.Module
}

// Open compiles the module.
func Open(ctx context.Context, wasm []byte, config Config) (*Module, error) {
	m := &Module{cache: wazero.NewCompilationCache(), slots: make(chan api.Module, runtime.GOMAXPROCS(0))}
	for range cap(m.slots) {
		m.slots <- nil
	}
	var err error
	if config.CacheDir != "" {
		if m.cache, err = wazero.NewCompilationCacheWithDir(config.CacheDir); err != nil {
			return nil, fmt.Errorf("host: %w", err)
		}
	}
	m.runtime = wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfig().WithCompilationCache(m.cache))
	if _, err = wasi_snapshot_preview1.Instantiate(ctx, m.runtime); err == nil {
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

// Close frees the module. No call may be running.
func (m *Module) Close(ctx context.Context) error {
	return errors.Join(m.runtime.Close(ctx), m.cache.Close(ctx))
}

// Call runs one request. A tool's own error is in the response, whose Output
// is a [json.RawMessage]; the error is for a module that could not answer.
func (m *Module) Call(ctx context.Context, request wire.Request) (wire.Response, error) {
	data, err := json.Marshal(request)
	if err != nil {
		return wire.Response{}, fmt.Errorf("host: %w", err)
	}
	var instance api.Module
	select {
	case instance = <-m.slots:
	case <-ctx.Done():
		return wire.Response{}, ctx.Err()
	}
	defer func() { m.slots <- instance }()

	if instance == nil {
		config := wazero.NewModuleConfig().WithName("").WithStartFunctions("_initialize").
			WithSysNanotime().WithRandSource(rand.Reader)
		if instance, err = m.runtime.InstantiateModule(ctx, m.compiled, config); err != nil {
			instance = nil
			return wire.Response{}, fmt.Errorf("host: %w", err)
		}
	}
	response, err := exchange(withStoreReply(ctx), instance, data)
	if err != nil {
		// Go's state is unknown after a trap, so the slot gets a new instance.
		err = errors.Join(fmt.Errorf("host: %w", err), instance.Close(ctx))
		instance = nil
	}
	return response, err
}

func exchange(ctx context.Context, instance api.Module, request []byte) (wire.Response, error) {
	reserve, respond := instance.ExportedFunction("reserve"), instance.ExportedFunction("respond")
	if reserve == nil || respond == nil {
		return wire.Response{}, errors.New("the module is not utilities.wasm")
	}
	results, err := reserve.Call(ctx, uint64(len(request)))
	if err != nil {
		return wire.Response{}, err
	}
	if address := api.DecodeU32(results[0]); address != 0 {
		instance.Memory().Write(address, request)
	}
	if results, err = respond.Call(ctx); err != nil {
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
