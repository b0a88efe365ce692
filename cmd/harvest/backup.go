package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"example.com/harvest/cmd/harvest/internal/display"
	"example.com/harvest/cmd/harvest/internal/export"
)

func backupCommand() *cobra.Command {
	var o storeOptions
	var quiet bool
	command := &cobra.Command{
		Use:   "backup FILE",
		Short: "Write the whole store to one file",
		Long: `Write the pages, the tables and their history to one zip file, or to standard output if FILE is "-".

It waits for a running harvest, and a harvest that starts meanwhile waits for it.`,
		Example: "  harvest backup firms.zip",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			store, _, err := o.open()
			if err != nil {
				return err
			}
			write := func(w io.Writer) error { return store.Backup(command.Context(), w) }
			if args[0] == "-" && display.IsTerminal(command.OutOrStdout()) {
				return usagef("a backup is not text; name a file, or redirect standard output")
			} else if args[0] == "-" {
				return write(command.OutOrStdout())
			}
			if err := export.ToPrivateFile(args[0], write); err != nil || quiet {
				return err
			}
			fmt.Fprintf(command.ErrOrStderr(), "Wrote %s.\n", display.Safe(args[0]))
			return nil
		},
	}
	o.register(command)
	command.Flags().BoolVarP(&quiet, "quiet", "q", false, "print errors only")
	return command
}
