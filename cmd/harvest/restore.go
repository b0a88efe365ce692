package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/harvest/cmd/harvest/internal/display"
	"example.com/harvest/storage"
)

func restoreCommand() *cobra.Command {
	var o storeOptions
	var force bool
	command := &cobra.Command{
		Use:     "restore FILE",
		Short:   "Make a store from a backup",
		Long:    "Make a store from a file that 'harvest backup' wrote. All of it is checked before anything is replaced.",
		Example: "  harvest restore firms.zip --store copy\n  harvest restore firms.zip --force",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			c, err := o.load()
			if err != nil {
				return err
			}
			catalog, err := storage.Restore(command.Context(), args[0], c.Store, force)
			if errors.Is(err, storage.ErrNotEmpty) {
				return usagef("%w; replace it with --force, or name another folder with --store", err)
			} else if err != nil {
				return err
			}
			fmt.Fprintf(command.ErrOrStderr(), "Restored %s and %s to %s.\n",
				display.Count(catalog.Last.Stored, "page"), display.Count(len(catalog.Relations), "table"), display.Safe(c.Store))
			return nil
		},
	}
	o.register(command)
	command.Flags().BoolVar(&force, "force", false, "replace what the store holds")
	return command
}
