package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/harvest/cmd/harvest/internal/display"
	"example.com/harvest/cmd/harvest/internal/export"
	"example.com/harvest/cmd/harvest/internal/ideal"
	"example.com/harvest/cmd/harvest/internal/sheet"
	"example.com/harvest/coref"
	"example.com/harvest/coref/resolve"
	"example.com/harvest/snowball"
	"example.com/harvest/storage"
	"example.com/harvest/tagger"
)

type evalOptions struct {
	tableOptions
	columns      []string
	misses, json bool
}

func evalCommand() *cobra.Command {
	var o evalOptions
	command := &cobra.Command{
		Use:   "eval TABLE.csv",
		Short: "Score the harvest against a table that you trust",
		Long: `The method is Snowball's Ideal.
Precision judges the facts about subjects that your table has. Recall counts the rows of your table
whose two names share a sentence in the stored pages. Seeds and reviewed rows are left out of both.`,
		Example: "  harvest eval known.csv\n  harvest eval directory.csv --columns Company,City --misses",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return runEval(command.Context(), command.OutOrStdout(), &o, args[0])
		},
	}
	o.register(command)
	flags := command.Flags()
	flags.StringSliceVar(&o.columns, "columns", nil, "the `SUBJECT,OBJECT` columns of your table (default those of the export)")
	flags.BoolVar(&o.misses, "misses", false, "also list the wrong facts and the lacking rows")
	flags.BoolVar(&o.json, "json", false, "write JSON")
	return command
}

func runEval(ctx context.Context, stdout io.Writer, o *evalOptions, path string) error {
	if o.columns != nil && len(o.columns) != 2 {
		return usagef("--columns takes two names with a comma between, such as Company,City")
	}
	table, err := o.readTable((*storage.Store).ReadFacts)
	if err != nil {
		return err
	}
	rows, err := o.readReference(path, table)
	if err != nil {
		return usageError{err}
	}
	subjects := make([]string, len(rows))
	for i, row := range rows {
		subjects[i] = row.Subject
	}
	matches, err := export.Match(ctx, table, resolve.Names(subjects...), 0)
	if err != nil {
		return err
	}
	for i, match := range matches {
		rows[i].Facts = match.Facts
	}
	if err := o.markMentioned(ctx, ideal.NewLookout(rows, tagger.Type(table.SubjectType), tagger.Type(table.ObjectType))); err != nil {
		return err
	}
	report := ideal.Evaluate(rows, tagger.Type(table.ObjectType))
	if o.json {
		return printJSON(stdout, report)
	}
	return printEval(stdout, report, o.misses)
}

// readReference returns the distinct rows that have both names. A place takes its region and country from columns of those names.
func (o *evalOptions) readReference(path string, table *snowball.Table) ([]ideal.Row, error) {
	columns := table.Columns[:]
	if o.columns != nil {
		columns = o.columns
	}
	s, err := sheet.Read(path, columns...)
	if errors.As(err, new(*sheet.MissingError)) {
		return nil, fmt.Errorf("%w; name the two to compare with --columns", err)
	} else if err != nil {
		return nil, err
	}
	objectColumns := []int{s.Column(columns[1])}
	for _, area := range []string{"region", "country"} {
		if at := s.Column(area); at >= 0 && table.ObjectType == string(tagger.Location) && !slices.Contains(objectColumns, at) {
			objectColumns = append(objectColumns, at)
		}
	}
	var rows []ideal.Row
	seen, subjectColumn := map[[2]string]bool{}, s.Column(columns[0])
	for _, cells := range s.Rows {
		var parts []string
		for _, at := range objectColumns {
			if part := strings.TrimSpace(cells[at]); part != "" || len(parts) == 0 {
				parts = append(parts, part)
			}
		}
		row := ideal.Row{Subject: strings.TrimSpace(cells[subjectColumn]), Object: strings.Join(parts, ", ")}
		if key := [2]string{coref.Key(row.Subject), coref.Key(row.Object)}; row.Subject != "" && parts[0] != "" && !seen[key] {
			seen[key], rows = true, append(rows, row)
		}
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf("%s has no row with both a %q and a %q", path, columns[0], columns[1])
	}
	return rows, nil
}

// markMentioned shows the lookout every stored page.
func (o *evalOptions) markMentioned(ctx context.Context, lookout *ideal.Lookout) (err error) {
	c, err := o.load()
	if err != nil {
		return err
	}
	store, err := storage.Open(c.Store)
	if err != nil {
		return err
	}
	pages, err := store.Hold()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, pages.Close()) }()
	return pages.Each(func(stored storage.Stored) error {
		content, err := stored.Content()
		if err != nil {
			return err
		}
		lookout.Read(content.Document, stored.URL)
		return ctx.Err()
	})
}

func printEval(w io.Writer, report ideal.Report, misses bool) error {
	fmt.Fprintf(w, "Your table has %s, of which the pages mention %d. %s left out.\n\n",
		display.Count(report.Rows, "row"), report.Ideal, display.Count(report.Seeds, "seed"))
	rows := [][]string{{"CONFIDENCE", "RIGHT", "WRONG", "PRECISION", "RECALL", "F1", ""}}
	for _, s := range report.Scores {
		row := []string{fmt.Sprintf("≥ %.1f", s.Threshold), strconv.Itoa(s.Right), strconv.Itoa(s.Wrong)}
		for _, figure := range []float64{s.Precision, s.Recall, s.F1} {
			row = append(row, fmt.Sprintf("%.3f", figure))
		}
		if s.Threshold == snowball.MinConfidence {
			row = append(row, "(the default export)")
		}
		rows = append(rows, row)
	}
	if err := display.Table(w, rows); err != nil || !misses || len(report.Misses) == 0 {
		return err
	}
	const sentenceWidth = 100
	rows = [][]string{{"SUBJECT", "EXPECTED", "FOUND", "SENTENCE"}}
	for _, m := range report.Misses {
		rows = append(rows, []string{m.Subject, m.Expected, m.Found, display.Shorten(m.Sentence, sentenceWidth)})
	}
	fmt.Fprintln(w)
	return display.Table(w, rows)
}
