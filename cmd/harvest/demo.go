package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/harvest/cmd/harvest/internal/config"
	"example.com/harvest/cmd/harvest/internal/cycle"
	"example.com/harvest/cmd/harvest/internal/demo"
	"example.com/harvest/cmd/harvest/internal/display"
	"example.com/harvest/crawler"
	"example.com/harvest/snowball"
)

func demoCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "demo",
		Short:   "Harvest a small built-in site, offline, and print the table",
		Example: "  harvest demo",
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return runDemo(command) },
	}
}

func runDemo(command *cobra.Command) error {
	folder, err := os.MkdirTemp("", "harvest-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	seedFile := filepath.Join(folder, config.DefaultSeeds)
	if err := os.WriteFile(seedFile, demo.Seeds, 0o600); err != nil {
		return err
	}
	server := httptest.NewServer(http.FileServerFS(demo.Site))
	defer server.Close()

	limits := crawler.Defaults
	limits.Delay = 0 // the site is this process
	plan, err := cycle.NewPlan(&config.Config{
		Store: filepath.Join(folder, config.DefaultStore), Seeds: []string{seedFile}, Sources: []string{server.URL}, Crawl: limits,
	})
	if err != nil {
		return err
	}
	log := command.ErrOrStderr()
	fmt.Fprintf(log, "Crawling a made-up news site at %s, from five seeds.\n", server.URL)
	result, err := harvest(command.Context(), plan, log)
	if err != nil {
		return err
	}
	fmt.Fprintln(log)
	if err := printFacts(command.OutOrStdout(), result.Tables[0]); err != nil {
		return err
	}
	fmt.Fprintln(log, "\nNext: 'harvest init' starts a project of your own.")
	return nil
}

// printFacts lists the seeds and then what was found from them.
func printFacts(w io.Writer, table *snowball.Table) error {
	const evidenceWidth = 64
	slices.SortStableFunc(table.Facts, func(a, b snowball.Fact) int { return strings.Compare(string(b.Origin), string(a.Origin)) })
	rows := [][]string{{strings.ToUpper(table.Columns[0]), strings.ToUpper(table.Columns[1]), "CONFIDENCE", "EVIDENCE"}}
	for _, fact := range table.Facts {
		if fact.Origin == snowball.Seed {
			rows = append(rows, []string{fact.Subject, fact.Object, "seed", "-"})
		} else if fact.Confidence >= snowball.MinConfidence {
			rows = append(rows, []string{fact.Subject, fact.Object, fmt.Sprintf("%.2f", fact.Confidence), display.Shorten(fact.Evidence[0].Sentence, evidenceWidth)})
		}
	}
	return display.Table(w, rows)
}
