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
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends a call that is slow to cancel
	os.Exit(cli.Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
