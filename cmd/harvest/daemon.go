package main

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/harvest/cmd/harvest/internal/cycle"
	"example.com/harvest/cmd/harvest/internal/monitor"
	"example.com/harvest/cmd/harvest/internal/schedule"
	"example.com/harvest/storage"
)

type daemonOptions struct {
	runOptions
	logOptions
	next int
}

func daemonCommand() *cobra.Command {
	var o daemonOptions
	command := &cobra.Command{
		Use:   "daemon [SOURCE...]",
		Short: "Harvest on a schedule",
		Long: `It keeps the schedule in harvest.yaml or --schedule, until interrupted.

The settings and seeds are read again before each harvest. A harvest that fails or crashes does not end
the schedule, and one that was missed while the daemon was down is made up when it starts.`,
		Example: `  harvest daemon --schedule "30 6 * * *" --timezone Europe/Paris https://example.org/
  harvest daemon --next 5`,
		RunE: func(command *cobra.Command, sources []string) error { return runDaemon(command, &o, sources) },
	}
	o.runOptions.register(command)
	flags := command.Flags()
	flags.StringVar(&o.given.Schedule, "schedule", "", "when to harvest: a crontab `SPEC`, @daily, or @every 6h")
	flags.StringVar(&o.given.TimeZone, "timezone", "", "`ZONE` of the schedule, such as Europe/Paris (default local time)")
	flags.StringVar(&o.given.Listen, "listen", "", "serve /metrics and /healthz at `ADDR`; a port alone is on loopback")
	o.logOptions.register(flags)
	flags.IntVar(&o.next, "next", 0, "print the next `N` times of the schedule, and exit")
	return command
}

func runDaemon(command *cobra.Command, o *daemonOptions, sources []string) error {
	log, err := o.logger(command.ErrOrStderr(), o.quiet)
	if err != nil {
		return err
	}
	plan, err := o.plan(sources)
	if err != nil {
		return err
	} else if plan.Schedule == "" {
		return usagef("there is no schedule; give --schedule, or \"schedule:\" in harvest.yaml")
	}
	times, err := schedule.Parse(plan.Schedule, plan.TimeZone)
	switch {
	case err != nil:
		return usageError{err}
	case o.flags.Changed("next") && (o.next < 1 || o.next > 1000):
		return usagef("--next must be between 1 and 1000")
	case o.next > 0:
		_, err := fmt.Fprintln(command.OutOrStdout(), strings.Join(upcoming(times, time.Now(), o.next), "\n"))
		return err
	case len(plan.Sources) == 0:
		return cycle.ErrNothingToRead
	}
	d := &daemon{log: log, monitor: monitor.New(), times: times}
	if d.child, err = newChild(o.flags, sources); err != nil {
		return err
	}
	if plan.Listen != "" {
		address, stop, err := d.monitor.Serve(plan.Listen)
		if err != nil {
			return fmt.Errorf("cannot serve metrics: %w", err)
		}
		defer stop()
		log.Info("serving metrics", "url", fmt.Sprintf("http://%s/metrics", address))
	}
	if d.store, err = storage.OpenOrCreate(plan.Store); err != nil {
		return err
	}
	d.run(command.Context(), plan.Schedule)
	return nil
}

func upcoming(times *schedule.Schedule, from time.Time, count int) (shown []string) {
	for range count {
		from = times.Next(from)
		shown = append(shown, from.Format("Mon 2006-01-02 15:04:05 MST"))
	}
	return shown
}

// daemon is the state of a running schedule.
type daemon struct {
	log     *slog.Logger
	monitor *monitor.Monitor
	times   *schedule.Schedule
	store   *storage.Store
	child   *child
}

func (d *daemon) run(ctx context.Context, spec string) {
	catalog, _, err := d.store.Read(nil)
	if err != nil {
		d.log.Error("cannot read the store", "error", err)
	}
	d.monitor.Describe(catalog)
	kept := cmp.Or(d.store.ScheduleKept(), catalog.Last.Started, time.Now().Round(0))
	d.keep(kept)
	from := kept
	if d.times.Next(kept).Before(time.Now()) {
		from = time.Now()
	}
	d.log.Info("started", "schedule", spec, "next", strings.Join(upcoming(d.times, from, 3), ", "))
	runner := schedule.Runner{
		Schedule: d.times, Kept: kept,
		Waiting: func(due time.Time) {
			d.monitor.Waiting(due)
			d.log.Info("waiting", "until", due)
		},
		Job: func(due time.Time) bool { return d.harvest(ctx, due) },
	}
	runner.Run(ctx)
	d.log.Info("stopped")
}

func (d *daemon) keep(until time.Time) {
	if err := d.store.KeepSchedule(until); err != nil {
		d.log.Warn("cannot note the time, so a restart may repeat a harvest", "error", err)
	}
}

// harvest does the one that is due, and reports whether it began.
func (d *daemon) harvest(ctx context.Context, due time.Time) (began bool) {
	d.log.Info("harvest started", "due", due, "late", time.Since(due).Truncate(time.Second).String())
	stopped := d.monitor.Running()
	ended := d.child.run(ctx, func(warning string) { d.log.Warn("harvest warns", "warning", warning) })
	stopped()
	switch {
	case ctx.Err() != nil && ended.status != 0 && ended.status != exitIncomplete:
		d.log.Info("harvest interrupted, and owed at the next start")
		return false
	case ended.status == exitBusy:
		d.log.Warn("harvest put off for a minute", "error", ended.message)
		return false
	}
	d.keep(time.Now())
	d.monitor.Ended(ended.outcome(), ended.Catalog)
	d.report(ended)
	return true
}

func (d *daemon) report(ended ending) {
	for _, r := range ended.Relations {
		d.log.Info("table", "relation", r.Relation, "rows", r.Rows, "added", r.Added, "moved", r.Moved, "withdrawn", r.Withdrawn, "strayed", r.Strayed)
		for _, seed := range r.Seeds {
			if seed.Problem != "" {
				d.log.Info("seed", "relation", r.Relation, "line", seed.Line, "subject", seed.Subject, "object", seed.Object, "problem", seed.Problem)
			}
		}
	}
	last := ended.Last
	counts := []any{"seconds", last.Seconds, "read", last.Read, "new", last.New, "changed", last.Changed, "stored", last.Stored}
	switch ended.outcome() {
	case monitor.Done:
		d.log.Info("harvest done", counts...)
	case monitor.Incomplete:
		d.log.Warn("harvest incomplete", append(counts, "error", ended.message)...)
	case monitor.Failed:
		d.log.Error("harvest failed", "status", ended.status, "error", ended.message)
	}
}
