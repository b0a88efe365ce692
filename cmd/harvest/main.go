// Command harvest grows a table of facts from a few example rows and the pages that you name.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"example.com/harvest/cmd/harvest/internal/cycle"
	"example.com/harvest/cmd/harvest/internal/display"
	"example.com/harvest/cmd/harvest/internal/fleet"
	"example.com/harvest/storage"
)

// The exit statuses.
const (
	exitFailed      = 1
	exitUsage       = 2
	exitIncomplete  = 3
	exitBusy        = 4
	exitInterrupted = 130
)

// usageError is a mistake in the arguments, the config or the seeds.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// incompleteError ends a harvest that finished but could not do all that was asked.
type incompleteError struct{ error }

func main() {
	paceCollector()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	os.Exit(execute(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// execute runs one command line and returns its exit status.
func execute(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	parsed := false
	root := &cobra.Command{
		Use:   "harvest",
		Short: "Grow a table of facts from a few example rows and the pages that you name",
		Example: `  harvest demo                          see the whole job on a small built-in site
  harvest init && harvest run           start a project of your own
  harvest review                        check and correct the table in a browser
  harvest run https://example.org/ --seeds seeds.yaml --csv table.csv`,
		SilenceUsage: true, SilenceErrors: true,
		PersistentPreRun: func(*cobra.Command, []string) { parsed = true },
	}
	cobra.EnableCommandSorting = false
	group(root, "Harvest:", demoCommand(), initCommand(), runCommand(), daemonCommand(), workerCommand())
	group(root, "Read the table:", exportCommand(), statusCommand(), changesCommand(), evalCommand())
	group(root, "Question and correct it:", reviewCommand(), explainCommand(), patternsCommand(), verdictCommand())
	group(root, "Look after the store:", backupCommand(), restoreCommand(), forgetCommand())
	group(root, "Work with names:", resolveCommand(), tagCommand(), trainCommand())
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	arrangeHelp(root)

	command, err := root.ExecuteContextC(ctx)
	if err != nil && !parsed {
		err = usagef("%w; see '%s --help'", err, command.CommandPath())
	}
	return report(stderr, err)
}

// report prints an error and returns its exit status.
func report(stderr io.Writer, err error) int {
	status := exitFailed
	switch {
	case err == nil:
		return 0
	case errors.Is(err, context.Canceled):
		status, err = exitInterrupted, errors.New("interrupted")
	case errors.As(err, new(usageError)) || errors.Is(err, cycle.ErrNothingToRead):
		status = exitUsage
	case errors.As(err, new(incompleteError)):
		status = exitIncomplete
	case errors.As(err, new(*storage.BusyError)) || errors.Is(err, fleet.ErrBusy):
		status = exitBusy
	}
	fmt.Fprintln(stderr, "harvest:", display.Safe(err.Error()))
	return status
}
