// Command utilities runs the tools from a shell, serves them over MCP, and is
// the plugin's helper process.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/opencode-utilities/opencode-utilities/native/internal/cli"
)

func main() {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // under nohup, a closed terminal must not end the call
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, stop) // a second signal ends a call that is slow to cancel
	os.Exit(cli.Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
