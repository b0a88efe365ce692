package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/harvest/cmd/harvest/internal/display"
	"example.com/harvest/storage"
)

// maxCompletions keeps a large table from flooding the shell.
const maxCompletions = 200

// completions are the choices that start with what has been typed, in any case. Crawled text must not command the shell's terminal.
func completions(choices []string, typed string) ([]string, cobra.ShellCompDirective) {
	typed = strings.ToLower(strings.ReplaceAll(strings.TrimLeft(typed, `"'`), `\`, ""))
	choices = slices.Compact(slices.DeleteFunc(choices, func(choice string) bool {
		// Some shells expand what they are offered.
		return !strings.HasPrefix(strings.ToLower(choice), typed) || display.Safe(choice) != choice || strings.ContainsAny(choice, "\n$`")
	}))
	return choices[:min(len(choices), maxCompletions)], cobra.ShellCompDirectiveNoFileComp
}

func (o *tableOptions) completeNames(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	var names []string
	if _, tables, err := o.read((*storage.Store).ReadFacts, o.isWanted); err == nil && len(args) == 0 {
		for _, table := range tables {
			for i := range table.Facts {
				names = append(names, table.Facts[i].Subject)
			}
		}
	}
	return completions(names, typed)
}

func (o *tableOptions) completePatterns(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	relation, _ := o.summary() // no store, no choices
	return completions(relation.Wordings(), typed)
}

func (o *tableOptions) completeRelations(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	catalog, _ := o.catalog() // no store, no choices
	var names []string
	for _, r := range catalog.Relations {
		names = append(names, r.Relation)
	}
	return completions(names, typed)
}

// offer completes a flag with fixed choices.
func offer(command *cobra.Command, flag string, choices []string) {
	cobra.CheckErr(command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
}
