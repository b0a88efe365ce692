package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/harvest/cmd/harvest/internal/display"
	"example.com/harvest/cmd/harvest/internal/export"
	"example.com/harvest/cmd/harvest/internal/verdict"
	"example.com/harvest/snowball"
	"example.com/harvest/storage"
)

func restoreCommand() *cobra.Command {
	var o storeOptions
	var force bool
	command := &cobra.Command{
		Use:     "restore FILE",
		Short:   "Make a store from a backup",
		Long:    "FILE is one that 'harvest backup' wrote. All of it is checked before anything is replaced.",
		Example: "  harvest restore firms.zip --store copy\n  harvest restore firms.zip --force",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			c, err := o.load()
			if err != nil {
				return err
			}
			had, _ := o.verdicts() // a store that is missing or damaged has none to lose
			catalog, err := storage.Restore(command.Context(), args[0], c.Store, force)
			if errors.Is(err, storage.ErrNotEmpty) {
				return usagef("%w; replace it with --force, or name another folder with --store", err)
			} else if err != nil {
				return err
			}
			fmt.Fprintf(command.ErrOrStderr(), "Restored %s and %s to %s.\n",
				display.Count(catalog.Last.Stored, "page"), display.Count(len(catalog.Relations), "table"), display.Safe(c.Store))
			return keepReplaced(command.ErrOrStderr(), &o, had, filepath.Join(c.Store, "replaced-verdicts.yaml"))
		},
	}
	o.register(command)
	command.Flags().BoolVar(&force, "force", false, "replace what the store holds")
	return command
}

// keepReplaced writes down the verdicts that the store had and the backup lacks, since no harvest can bring them back.
func keepReplaced(log io.Writer, o *storeOptions, had snowball.Verdicts, path string) error {
	restored, err := o.verdicts()
	lost := verdict.Lacking(had, restored)
	if err != nil || len(lost) == 0 {
		return err
	}
	if err := export.ToPrivateFile(path, func(w io.Writer) error { return verdict.WriteYAML(w, lost) }); err != nil {
		return err
	}
	fmt.Fprintf(log, "The backup lacks %s that the store had. To give them again: harvest verdict import %s\n", display.Count(len(lost), "verdict"), display.Safe(path))
	return nil
}
