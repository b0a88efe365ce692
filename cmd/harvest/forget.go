package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/harvest/cmd/harvest/internal/cycle"
	"example.com/harvest/cmd/harvest/internal/display"
	"example.com/harvest/cmd/harvest/internal/site"
)

type forgetOptions struct {
	storeOptions
	dryRun bool
}

func forgetCommand() *cobra.Command {
	var o forgetOptions
	command := &cobra.Command{
		Use:   "forget SITE...",
		Short: "Remove a site's pages and evidence from the store",
		Long: `It removes a site's pages, all that the tables quote of them, and the rows that rest on nothing else.

A SITE is a host, a URL with all that is under it, or a file or folder that was a source.`,
		Example: "  harvest forget example.org --dry-run\n  harvest forget https://example.org/forum/ ./old-pages",
		Args:    cobra.MinimumNArgs(1),
		RunE:    func(command *cobra.Command, names []string) error { return runForget(command, &o, names) },
	}
	o.register(command)
	command.Flags().BoolVarP(&o.dryRun, "dry-run", "n", false, "only say what would be removed")
	return command
}

func runForget(command *cobra.Command, o *forgetOptions, names []string) error {
	sites := make([]site.Site, len(names))
	for i, name := range names {
		var err error
		if sites[i], err = site.Parse(name); err != nil {
			return usageError{err}
		}
	}
	matches := func(url string) bool { return slices.ContainsFunc(sites, func(s site.Site) bool { return s.Has(url) }) }
	store, c, err := o.open()
	if err != nil {
		return err
	}
	forgotten, err := store.Forget(command.Context(), matches, o.dryRun)
	if err != nil {
		return err
	}
	if forgotten.Pages+forgotten.Evidence == 0 {
		return usagef("the store has no page of %s; 'harvest export --evidence' shows URLs as it has them", strings.Join(names, " or "))
	}
	log := command.ErrOrStderr()
	counts := fmt.Sprintf("%s, %s and %s", display.Count(forgotten.Pages, "page"), display.Count(forgotten.Evidence, "quoted sentence"), display.Count(forgotten.Rows, "row"))
	if o.dryRun {
		fmt.Fprintf(log, "Would forget %s.\n", counts)
		return nil
	}
	fmt.Fprintf(log, "Forgot %s. The next harvest weighs the other rows again.\n", counts)
	for _, source := range c.Sources {
		if own, err := site.Parse(source); err == nil && slices.ContainsFunc(sites, own.Overlaps) {
			fmt.Fprintf(log, "A source still leads there, so the next harvest may read it again: %s\n", display.Safe(own.String()))
		}
	}
	files, err := cycle.RewriteFiles(c, store)
	display.Wrote(log, files)
	return err
}
