package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/harvest/cmd/harvest/internal/display"
	"example.com/harvest/cmd/harvest/internal/export"
	"example.com/harvest/cmd/harvest/internal/sheet"
	"example.com/harvest/storage"
)

type exportOptions struct {
	tableOptions
	export.Options
	output          string
	against, column string
}

func exportCommand() *cobra.Command {
	var o exportOptions
	command := &cobra.Command{
		Use:     "export",
		Short:   "Write the table as CSV, JSON Lines or xlsx",
		Example: "  harvest export -o table.csv\n  harvest export -o table.xlsx\n  harvest export --evidence --min-confidence 0.8\n  harvest export --against watchlist.csv",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return runExport(command.Context(), command.OutOrStdout(), &o)
		},
	}
	o.register(command)
	flags := command.Flags()
	flags.StringVarP(&o.output, "output", "o", "", "write to `FILE` and not to standard output")
	flags.Float64Var(&o.MinConfidence, "min-confidence", export.Defaults.MinConfidence, "leave out facts below `X`")
	flags.BoolVar(&o.Evidence, "evidence", false, "write a row for each supporting sentence")
	flags.StringVar(&o.Format, "format", "", strings.Join(export.Formats, ", ")+" (default by the file's name, or csv)")
	flags.StringVar(&o.against, "against", "", "write each row of the watch-list in this CSV `FILE`, with its fact or \"not found\"")
	flags.StringVar(&o.column, "column", "", "`NAME` of the watch-list's column of names (default the table's first column, name or company)")
	offer(command, "format", export.Formats)
	return command
}

func runExport(ctx context.Context, stdout io.Writer, o *exportOptions) error {
	if o.Format = strings.ToLower(o.Format); o.Format == "" {
		o.Format = export.FormatOf(o.output)
	}
	if !slices.Contains(export.Formats, o.Format) {
		return usagef("cannot write the format %q; use one of: %s", o.Format, strings.Join(export.Formats, ", "))
	}
	if o.Format == "xlsx" && (o.output == "" || o.output == "-") && display.IsTerminal(stdout) {
		return usagef("xlsx is not for a terminal; name a file with -o")
	}
	if inRange := o.MinConfidence >= 0 && o.MinConfidence <= 1; !inRange {
		return usagef("--min-confidence must be between 0 and 1")
	}
	if o.column != "" && o.against == "" {
		return usagef("--column names a column of the watch-list, so it needs --against")
	}
	table, err := o.readTable((*storage.Store).ReadFacts)
	if err != nil {
		return err
	}
	if o.against == "" {
		return writeOutput(stdout, o.output, func(w io.Writer) error { return export.Write(w, table, o.Options) })
	}
	list, column, err := o.readWatchList(table.Columns[0])
	if err != nil {
		return err
	}
	return writeOutput(stdout, o.output, func(w io.Writer) error {
		return export.WriteWatched(ctx, w, table, list, column, o.Options)
	})
}

// readWatchList returns the watch-list and the name of its column of names.
func (o *exportOptions) readWatchList(subject string) (*sheet.Sheet, string, error) {
	candidates := []string{subject, "company", "name"}
	if o.column != "" {
		candidates = []string{o.column}
	}
	var missing error
	for _, column := range candidates {
		list, err := sheet.Read(o.against, column)
		if err == nil {
			return list, column, nil
		}
		if !errors.As(err, new(*sheet.MissingError)) {
			return nil, "", usageError{err}
		}
		missing = cmp.Or(missing, err)
	}
	return nil, "", usagef("%w; pick the column of names with --column", missing)
}

// writeOutput writes to the file at path or, if that is empty or "-", to stdout.
func writeOutput(stdout io.Writer, path string, write func(io.Writer) error) error {
	if path == "" || path == "-" {
		return write(display.Guard(stdout))
	}
	return export.ToFile(path, write)
}
