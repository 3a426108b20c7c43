// Package cli is the utilities command line: a command for each tool and a
// flag for each of its keys, all derived from the tools' definitions.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/opencode-utilities/opencode-utilities/native/internal/systemzone"
	"github.com/opencode-utilities/opencode-utilities/native/internal/timerstore"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/timer"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

// The exit statuses besides 0.
const (
	exitFailed = 1
	exitUsage  = 2
)

// An app is one run of the program.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer

	configPath string
	forceJSON  bool
	assumeYes  bool

	timers *timerstore.Store
}

// Run runs a command line and returns its exit status.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr}
	root := a.rootCommand()
	root.SetArgs(args)
	command, err := root.ExecuteContextC(ctx)
	if a.timers != nil {
		_ = a.timers.Close() // every change was synced when it was made
	}
	if err == nil {
		return 0
	}
	// Every error of a tool has a code. One without comes from parsing the arguments.
	if coded, ok := errors.AsType[*fault.Error](err); ok {
		fmt.Fprintln(stderr, printable(coded.Error()))
		if coded.Crash != "" {
			fmt.Fprintln(stderr, coded.Crash)
		}
		return exitFailed
	}
	fmt.Fprintf(stderr, "%v\nRun '%s --help' for usage.\n", err, command.CommandPath())
	return exitUsage
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "utilities",
		Short:         "Exact dates, time zones, holidays, timers, weather and on-device speech",
		Version:       tool.Version,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetGlobalNormalizationFunc(underscoresAsHyphens)
	flags := root.PersistentFlags()
	flags.StringVar(&a.configPath, "config", "", "read options from this `file`")
	flags.BoolVar(&a.forceJSON, "json", false, "print JSON on a terminal too")
	flags.BoolVarP(&a.assumeYes, "yes", "y", false, "download speech models without asking")

	root.AddCommand(a.toolGroups()...)
	root.AddCommand(a.callCommand(), a.mcpCommand(), a.helperCommand())
	return root
}

// runTimerStatement looks the store up at each call, because the tools are
// listed before the options have said where timers are kept.
func (a *app) runTimerStatement(statement timer.Statement) ([]timer.Row, error) {
	return a.timers.Run(statement)
}

// newCall reads the options and gives a tool the time, the zone and the folder.
func (a *app) newCall() (*tool.Call, error) {
	settings, err := a.readOptions()
	if err != nil {
		return nil, err
	}
	directory, err := os.Getwd()
	if err != nil {
		return nil, fault.From(err)
	}
	a.timers = timerstore.New(settings.StateRoot, directory)
	now := time.Now().UTC().Truncate(time.Millisecond) // as in the plugin
	return &tool.Call{Now: now, Options: settings, SystemZone: systemzone.Name(), Directory: directory}, nil
}
