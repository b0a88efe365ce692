package main

import (
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/harvest/cmd/harvest/internal/export"
)

type exportOptions struct {
	storeOptions
	export.Options
	relation, output string
}

func exportCommand() *cobra.Command {
	var o exportOptions
	command := &cobra.Command{
		Use:     "export",
		Short:   "Write the table as CSV or JSON Lines",
		Example: "  harvest export -o table.csv\n  harvest export --evidence --min-confidence 0.8",
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return runExport(command.OutOrStdout(), &o) },
	}
	o.register(command)
	flags := command.Flags()
	flags.StringVarP(&o.output, "output", "o", "", "write to `FILE` and not to standard output")
	flags.StringVar(&o.relation, "relation", "", "`NAME` of the relation, if the store has several")
	flags.Float64Var(&o.MinConfidence, "min-confidence", export.Defaults.MinConfidence, "leave out facts below `X`")
	flags.BoolVar(&o.Evidence, "evidence", false, "write a row for each supporting sentence")
	flags.StringVar(&o.Format, "format", "", strings.Join(export.Formats, " or ")+" (default by the file's name, or csv)")
	return command
}

func runExport(stdout io.Writer, o *exportOptions) error {
	if o.Format = strings.ToLower(o.Format); o.Format == "" {
		o.Format = export.FormatOf(o.output)
	}
	if !slices.Contains(export.Formats, o.Format) {
		return usagef("cannot write the format %q; use %s", o.Format, strings.Join(export.Formats, " or "))
	}
	if inRange := o.MinConfidence >= 0 && o.MinConfidence <= 1; !inRange {
		return usagef("--min-confidence must be between 0 and 1")
	}
	catalog, tables, err := o.read(func(relation string) bool { return o.relation == "" || strings.EqualFold(relation, o.relation) })
	if err != nil {
		return err
	}
	if _, err := pickRelation(catalog, o.relation); err != nil {
		return err
	}
	write := func(w io.Writer) error { return export.Write(w, tables[0], o.Options) }
	if o.output == "" || o.output == "-" {
		return write(stdout)
	}
	return export.ToFile(o.output, write)
}
