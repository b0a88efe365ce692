package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"example.com/harvest/cmd/harvest/internal/display"
)

type statusOptions struct {
	storeOptions
	json bool
}

func statusCommand() *cobra.Command {
	var o statusOptions
	command := &cobra.Command{
		Use:     "status",
		Short:   "Show what the last harvest did and what the store holds",
		Example: "  harvest status\n  harvest status --json",
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return runStatus(command.OutOrStdout(), &o) },
	}
	o.register(command)
	command.Flags().BoolVar(&o.json, "json", false, "write JSON")
	return command
}

func runStatus(stdout io.Writer, o *statusOptions) error {
	catalog, err := o.catalog()
	if err != nil {
		return err
	}
	if o.json {
		return printJSON(stdout, catalog)
	}
	var out strings.Builder
	if last := catalog.Last; last.Started.IsZero() {
		out.WriteString("No harvest has finished yet.\n")
	} else {
		fmt.Fprintf(&out, "Last harvest: %s.\n%s", last.Started.Local().Format("2006-01-02 15:04:05 MST"), display.Harvest(last))
	}
	for _, failure := range catalog.Last.Failures {
		fmt.Fprintf(&out, "Could not read %s\n", display.Safe(failure))
	}
	for _, relation := range catalog.Relations {
		out.WriteString(display.Relation(relation))
	}
	if len(catalog.Last.Hosts) > 0 {
		out.WriteString("\n")
		if err := display.Hosts(&out, catalog.Last.Hosts); err != nil {
			return err
		}
	}
	_, err = io.WriteString(stdout, out.String())
	return err
}
