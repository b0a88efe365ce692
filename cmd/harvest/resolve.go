package main

import (
	"context"
	"errors"
	"io"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/harvest/cmd/harvest/internal/export"
	"example.com/harvest/cmd/harvest/internal/sheet"
	"example.com/harvest/coref/resolve"
)

type resolveOptions struct {
	resolve.Options
	columns                []string
	learn, against, output string
}

func resolveCommand() *cobra.Command {
	var o resolveOptions
	command := &cobra.Command{
		Use:   "resolve FILE.csv --column NAME...",
		Short: "Find the rows of any CSV that name the same entity",
		Example: `  harvest resolve vendors.csv --column name -o resolved.csv
  harvest resolve shops.csv --column name --column address --learn labelled.csv
  harvest resolve vendors.csv --column name --against customers.csv`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if len(o.columns) == 0 {
				return usagef("name the column of names with --column")
			}
			o.columns = append(o.columns, args[1:]...) // as in --column name address
			return runResolve(command.Context(), command.OutOrStdout(), args[0], &o)
		},
	}
	flags := command.Flags()
	flags.StringArrayVar(&o.columns, "column", nil, "`NAME` of a column to compare (repeatable); the first holds the entity's name")
	flags.StringVar(&o.learn, "learn", "", "learn from a CSV `FILE` that has the same columns, and \"entity\"")
	flags.StringVar(&o.against, "against", "", "link each row to its best match in a CSV `FILE` that has the same columns")
	flags.Float64Var(&o.Threshold, "threshold", 0, "least score `X` of a match; higher merges less (default 0.5, or 0.6 with --strict)")
	flags.BoolVar(&o.Strict, "strict", false, "miss a match rather than join a company to its subsidiary")
	flags.StringVarP(&o.output, "output", "o", "", "write to `FILE` and not to standard output")
	return command
}

func runResolve(ctx context.Context, stdout io.Writer, path string, o *resolveOptions) error {
	if inRange := o.Threshold >= 0 && o.Threshold <= 1; !inRange {
		return usagef("--threshold must be between 0 and 1")
	}
	format := export.FormatOf(o.output)
	if !slices.Contains(export.Formats, format) {
		return usagef("cannot write the format %q; use %s", format, strings.Join(export.Formats, " or "))
	}
	input, err := sheet.Read(path, o.columns...)
	if err != nil {
		return usageError{err}
	}
	if large := len(input.Rows) > 200_000; large {
		defer debug.SetGCPercent(debug.SetGCPercent(resolve.GCPercent))
	}
	if o.learn != "" {
		if o.Model, err = o.learnModel(ctx); err != nil {
			return err
		}
	}
	records, columns := input.Records(o.columns...), []string{"entity", "canonical"}
	linked := func(int) []any { return nil }
	if o.against != "" {
		var more []string
		if more, linked, err = o.link(ctx, records); err != nil {
			return err
		}
		columns = append(columns, more...)
	}
	clusters, err := resolve.Resolve(ctx, records, o.Options)
	if err != nil {
		return err
	}
	entities := make([]int, len(records))
	for i, cluster := range clusters {
		for _, r := range cluster.Records {
			entities[r] = i
		}
	}
	return writeOutput(stdout, o.output, func(w io.Writer) error {
		return export.WriteExtended(w, format, input, columns, func(r int) [][]any {
			return [][]any{append([]any{entities[r] + 1, clusters[entities[r]].Name}, linked(r)...)}
		})
	})
}

func (o *resolveOptions) learnModel(ctx context.Context) (*resolve.Model, error) {
	s, err := sheet.Read(o.learn, append(slices.Clone(o.columns), "entity")...)
	if err != nil {
		return nil, usageError{err}
	}
	var labelled resolve.Labelled
	labels := s.Column("entity")
	for i, record := range s.Records(o.columns...) {
		if label := strings.TrimSpace(s.Rows[i][labels]); label != "" {
			labelled.Records, labelled.Entities = append(labelled.Records, record), append(labelled.Entities, label)
		}
	}
	model, err := resolve.Learn(ctx, labelled)
	if errors.Is(err, resolve.ErrNothingToLearn) {
		return nil, usagef("%s: %w; label more rows", o.learn, err)
	}
	return model, err
}

// link returns the columns that --against adds, and their values for each record: the score, the known name,
// and the rest of its row.
func (o *resolveOptions) link(ctx context.Context, records []resolve.Record) ([]string, func(r int) []any, error) {
	known, err := sheet.Read(o.against, o.columns...)
	if err != nil {
		return nil, nil, usageError{err}
	}
	columns, copied := []string{"score", "match"}, []int{known.Column(o.columns[0])}
	for i, column := range known.Header {
		if i != copied[0] && column != "" {
			columns, copied = append(columns, "match_"+column), append(copied, i)
		}
	}
	matches, err := resolve.Link(ctx, records, known.Records(o.columns...), o.Options)
	return columns, func(r int) []any {
		if matches[r].Known < 0 {
			return []any{nil, export.NotFound}
		}
		values := []any{matches[r].Score}
		for _, i := range copied {
			values = append(values, export.Given(known.Rows[matches[r].Known][i]))
		}
		return values
	}, err
}
