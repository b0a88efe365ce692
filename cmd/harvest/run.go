package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/harvest/cmd/harvest/internal/config"
	"example.com/harvest/cmd/harvest/internal/cycle"
	"example.com/harvest/cmd/harvest/internal/display"
	"example.com/harvest/cmd/harvest/internal/fleet"
	"example.com/harvest/crawler"
)

// runOptions are the flags of run, which daemon shares.
type runOptions struct {
	storeOptions
	flags *pflag.FlagSet
	given config.Config
	quiet bool
}

func runCommand() *cobra.Command {
	var o runOptions
	var asJSON bool
	command := &cobra.Command{
		Use:   "run [SOURCE...]",
		Short: "Do one harvest",
		Long: `It reads the sources, and derives the table from all pages stored so far.

A source is the URL of a page, sitemap or feed, or a file or folder of .html, .txt, .jsonl,
.warc or .wet, gzipped or not. A crawl that reaches a limit goes on at the next harvest.
With none here or in harvest.yaml, the table is derived again from the stored pages.`,
		Example: "  harvest run https://example.org/ --seeds seeds.yaml --csv table.csv",
		RunE: func(command *cobra.Command, sources []string) error {
			plan, err := o.plan(sources)
			if err != nil {
				return err
			}
			plan.Workers = coordinate(plan.Fleet, command.ErrOrStderr(), o.quiet)
			result, err := harvest(command.Context(), plan, o.log(command))
			if asJSON && result != nil {
				return errors.Join(err, printJSON(command.OutOrStdout(), result.Catalog()))
			}
			return err
		},
	}
	o.register(command)
	command.Flags().BoolVar(&asJSON, "json", false, "write what 'harvest status --json' would of this harvest")
	return command
}

func (o *runOptions) register(command *cobra.Command) {
	o.storeOptions.register(command)
	o.flags = command.Flags()
	o.flags.StringArrayVar(&o.given.Seeds, "seeds", nil, "seed `FILE`; repeat it for more relations (default "+config.DefaultSeeds+")")
	o.flags.StringVar(&o.given.CSV, "csv", "", "also write the table to `FILE`; "+cycle.RelationSlot+" stands for the relation's name")
	o.flags.IntVar(&o.given.Crawl.Depth, "depth", crawler.Defaults.Depth, "follow links `N` deep")
	o.flags.IntVar(&o.given.Crawl.MaxPages, "max-pages", crawler.Defaults.MaxPages, "fetch at most `N` pages")
	o.flags.DurationVar(&o.given.Crawl.Delay, "delay", crawler.Defaults.Delay, "pause between requests to one host")
	o.flags.DurationVar(&o.given.Crawl.MaxTime, "max-time", 0, "stop fetching after this long, and go on at the next harvest")
	o.flags.StringVar((*string)(&o.given.Crawl.Reach), "scope", string(crawler.Defaults.Reach), "follow links within a start URL's `path`, site or domain")
	o.flags.StringArrayVar(&o.given.Crawl.Hosts, "host", nil, "also follow links to `HOST`; repeatable")
	o.flags.StringArrayVar(&o.given.Crawl.Include, "include", nil, "follow only links whose path fits `PATTERN`, such as /news/; repeatable")
	o.flags.StringArrayVar(&o.given.Crawl.Exclude, "exclude", nil, "follow no link whose path fits `PATTERN`, such as *?print=; repeatable")
	o.flags.BoolVar(&o.given.Crawl.Recheck, "recheck", false, "check known pages even if they are not due")
	o.flags.StringVar(&o.given.Model, "model", "", "tagger model `FILE` from 'harvest train' (default built in)")
	registerFleet(o.flags, &o.given.Fleet, "have workers fetch and tag, through the NATS server at `URL`, or one hosted at embedded:ADDR")
	o.flags.DurationVar(&o.given.Fleet.RedeliverAfter, "redeliver-after", fleet.Defaults.RedeliverAfter, "give a silent worker's tasks to another after this long")
	o.flags.BoolVarP(&o.quiet, "quiet", "q", false, "print errors only")
}

func (o *runOptions) log(command *cobra.Command) io.Writer {
	if o.quiet {
		return io.Discard
	}
	return command.ErrOrStderr()
}

// plan reads the settings and the seeds afresh, with the flags and sources laid over them.
func (o *runOptions) plan(sources []string) (*cycle.Plan, error) {
	c, err := o.load()
	if err != nil {
		return nil, err
	}
	if len(sources) > 0 {
		c.Sources = sources
	}
	override(o.flags, "seeds", &c.Seeds, o.given.Seeds)
	override(o.flags, "csv", &c.CSV, o.given.CSV)
	override(o.flags, "model", &c.Model, o.given.Model)
	override(o.flags, "schedule", &c.Schedule, o.given.Schedule)
	override(o.flags, "timezone", &c.TimeZone, o.given.TimeZone)
	override(o.flags, "listen", &c.Listen, o.given.Listen)
	override(o.flags, "depth", &c.Crawl.Depth, o.given.Crawl.Depth)
	override(o.flags, "max-pages", &c.Crawl.MaxPages, o.given.Crawl.MaxPages)
	override(o.flags, "delay", &c.Crawl.Delay, o.given.Crawl.Delay)
	override(o.flags, "max-time", &c.Crawl.MaxTime, o.given.Crawl.MaxTime)
	override(o.flags, "scope", &c.Crawl.Reach, o.given.Crawl.Reach)
	override(o.flags, "host", &c.Crawl.Hosts, o.given.Crawl.Hosts)
	override(o.flags, "include", &c.Crawl.Include, o.given.Crawl.Include)
	override(o.flags, "exclude", &c.Crawl.Exclude, o.given.Crawl.Exclude)
	c.Crawl.Recheck = o.given.Crawl.Recheck
	if c.Crawl.Depth < 0 || c.Crawl.MaxPages < 0 || c.Crawl.Delay < 0 || c.Crawl.MaxTime < 0 {
		return nil, usagef("--depth, --max-pages, --max-time and --delay cannot be negative")
	}
	if err := c.Crawl.Check(); err != nil {
		return nil, usageError{err}
	}
	if err := overrideFleet(o.flags, &c.Fleet, o.given.Fleet); err != nil {
		return nil, err
	}
	plan, err := cycle.NewPlan(c)
	if err != nil {
		return nil, usageError{err}
	}
	return plan, nil
}

func override[T any](flags *pflag.FlagSet, name string, setting *T, value T) {
	if flags.Changed(name) {
		*setting = value
	}
}

// harvest runs a plan, and writes its progress and summary to log.
func harvest(ctx context.Context, plan *cycle.Plan, log io.Writer) (*cycle.Result, error) {
	progress := display.NewProgress(log)
	progress.Show("reading", 0)
	result, err := plan.Run(ctx, progress.Show)
	progress.Clear()
	if err != nil {
		return nil, err
	}
	fmt.Fprint(log, display.Harvest(result.Harvest))
	problems := slices.Clone(result.Failures)
	if result.Damage != "" {
		problems = append(problems, result.Damage)
	}
	for _, table := range result.Tables {
		fmt.Fprint(log, display.Relation(table.Summary))
		if !table.SeedsOccur() && table.Rows <= len(table.Seeds) {
			problems = append(problems, fmt.Sprintf("no seed of %s occurs in the text", table.Relation))
		}
	}
	for _, file := range result.Files {
		fmt.Fprintf(log, "Wrote %s.\n", display.Safe(file))
	}
	if len(problems) == 0 && result.Stored == 0 {
		problems = []string{"the sources hold no page"}
	}
	if len(problems) > 0 {
		return result, incompleteError{errors.New("the harvest is incomplete:\n  " + strings.Join(problems, "\n  "))}
	}
	return result, nil
}
