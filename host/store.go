package host

import (
	"context"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
)

// storeReplyKey finds, in a call's context, the reply that waits between the
// reactor's sql_run and its sql_read.
type storeReplyKey struct{}

func withStoreReply(ctx context.Context) context.Context {
	return context.WithValue(ctx, storeReplyKey{}, new([]byte))
}

func storeReply(ctx context.Context) *[]byte { return ctx.Value(storeReplyKey{}).(*[]byte) }

func provideStore(ctx context.Context, runtime wazero.Runtime, timers func([]byte) []byte) error {
	if timers == nil {
		timers = func([]byte) []byte {
			return []byte(`{"error":{"path":"the timer store","message":"the host has none"}}`)
		}
	}
	run := func(ctx context.Context, instance api.Module, address, length uint32) uint32 {
		statement, _ := instance.Memory().Read(address, length)
		reply := storeReply(ctx)
		*reply = timers(statement)
		return uint32(len(*reply))
	}
	read := func(ctx context.Context, instance api.Module, address uint32) {
		instance.Memory().Write(address, *storeReply(ctx))
	}
	_, err := runtime.NewHostModuleBuilder("utilities").
		NewFunctionBuilder().WithFunc(run).Export("sql_run").
		NewFunctionBuilder().WithFunc(read).Export("sql_read").
		Instantiate(ctx)
	return err
}
