package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"example.com/harvest/cmd/harvest/internal/display"
	"example.com/harvest/cmd/harvest/internal/verdict"
	"example.com/harvest/storage"
)

func exportVerdictsCommand() *cobra.Command {
	var o storeOptions
	var output string
	command := &cobra.Command{
		Use:     "export",
		Short:   "Write the verdicts as YAML",
		Example: "  harvest verdict export -o verdicts.yaml",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			verdicts, err := o.verdicts()
			if err != nil {
				return err
			}
			return writeOutput(command.OutOrStdout(), output, func(w io.Writer) error { return verdict.WriteYAML(w, verdicts) })
		},
	}
	o.register(command)
	command.Flags().StringVarP(&output, "output", "o", "", "write to `FILE` and not to standard output")
	return command
}

func importVerdictsCommand() *cobra.Command {
	var o storeOptions
	command := &cobra.Command{
		Use:     "import FILE",
		Short:   "Add the verdicts of a YAML file that the store lacks",
		Example: "  harvest verdict import verdicts.yaml",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return o.amend(command.ErrOrStderr(), func(store *storage.Store) error { return importVerdicts(command.ErrOrStderr(), store, args[0]) })
		},
	}
	o.register(command)
	return command
}

func importVerdicts(log io.Writer, store *storage.Store, path string) error {
	_, tables, err := store.ReadFacts(storage.All)
	if err != nil {
		return err
	} else if len(tables) == 0 {
		return errNoTable
	}
	read, err := verdict.ReadYAML(path, tables)
	if err != nil {
		return usageError{err}
	}
	had, err := store.Verdicts()
	if err != nil {
		return err
	}
	given, err := store.Give(verdict.Lacking(read, had)...)
	if err == nil {
		fmt.Fprintf(log, "Added %s; the store had %d already.\n", display.Count(len(given), "verdict"), len(read)-len(given))
	}
	return err
}
