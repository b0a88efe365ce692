package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/harvest/cmd/harvest/internal/explain"
)

type explainOptions struct {
	tableOptions
	all, json bool
}

func explainCommand() *cobra.Command {
	var o explainOptions
	command := &cobra.Command{
		Use:   "explain NAME",
		Short: "Show why a name has its row, or why it has none",
		Long: `It shows a subject's facts, their sentences and patterns, the seeds that those grew from, its rivals and its aliases.
For a name with no row, it shows how far it got.

NAME is a name or an alias in any letter case, or an id.`,
		Example: "  harvest explain nokia\n  harvest explain Boeing Company --json",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, words []string) error {
			return runExplain(command.OutOrStdout(), &o, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
		},
		ValidArgsFunction: o.completeNames,
	}
	o.register(command)
	command.Flags().BoolVar(&o.all, "all", false, "show every sentence, and not the best five")
	command.Flags().BoolVar(&o.json, "json", false, "write JSON")
	return command
}

func runExplain(stdout io.Writer, o *explainOptions, name string) error {
	if name == "" {
		return usagef("the name is empty")
	}
	catalog, tables, err := o.read(looking(name), o.isWanted)
	if err != nil {
		return err
	}
	if _, err := pickRelation(catalog, o.relation); err != nil && len(tables) == 0 {
		return err
	}
	verdicts, err := o.verdicts()
	if err != nil {
		return err
	}
	var explanations []explain.Explanation
	for _, table := range tables {
		explanations = append(explanations, explain.Name(table, verdicts, name))
	}
	if o.json {
		return printJSON(stdout, explanations)
	}
	// The relations in which it has rows come first.
	slices.SortStableFunc(explanations, func(a, b explain.Explanation) int { return min(len(b.Subjects), 1) - min(len(a.Subjects), 1) })
	limit := 5
	if o.all {
		limit = 0
	}
	for i, e := range explanations {
		if i > 0 {
			fmt.Fprintln(stdout)
		}
		if err := e.Print(stdout, limit); err != nil {
			return err
		}
	}
	return nil
}
