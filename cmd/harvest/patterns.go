package main

import (
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"example.com/harvest/cmd/harvest/internal/display"
	"example.com/harvest/cmd/harvest/internal/explain"
	"example.com/harvest/snowball"
)

type patternsOptions struct {
	tableOptions
	all, json bool
}

func patternsCommand() *cobra.Command {
	var o patternsOptions
	command := &cobra.Command{
		Use:   "patterns",
		Short: "List the patterns that the last harvest learned",
		Long: `RIGHT and WRONG count the known subjects to which a pattern gives the known object, and another.
FACTS counts the rows that it is evidence for. 'harvest verdict ban PATTERN' rules one out.`,
		Example: "  harvest patterns\n  harvest patterns --all --json",
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return runPatterns(command.OutOrStdout(), &o) },
	}
	o.register(command)
	command.Flags().BoolVar(&o.all, "all", false, "also list patterns that are evidence for no row")
	command.Flags().BoolVar(&o.json, "json", false, "write JSON")
	return command
}

func runPatterns(stdout io.Writer, o *patternsOptions) error {
	relation, err := o.summary()
	if err != nil {
		return err
	}
	listed := slices.DeleteFunc(append([]snowball.Pattern{}, relation.Patterns...), func(p snowball.Pattern) bool { return p.Facts == 0 && !o.all })
	if o.json {
		described := make([]explain.Pattern, len(listed))
		for i, p := range listed {
			described[i] = explain.Describe(&relation, p)
		}
		return printJSON(stdout, described)
	}
	return printPatterns(stdout, listed)
}

func printPatterns(w io.Writer, listed []snowball.Pattern) error {
	const exampleWidth = 80
	rows := [][]string{{"PATTERN", "CONFIDENCE", "RIGHT", "WRONG", "FACTS", "EXAMPLE"}}
	for _, p := range listed {
		rows = append(rows, []string{
			p.Wording, fmt.Sprintf("%.2f", p.Confidence), strconv.Itoa(p.Positive), strconv.Itoa(p.Negative), strconv.Itoa(p.Facts),
			display.Shorten(p.Example, exampleWidth),
		})
	}
	return display.Table(w, rows)
}
