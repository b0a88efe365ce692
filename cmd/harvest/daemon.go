package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"example.com/harvest/cmd/harvest/internal/cycle"
	"example.com/harvest/cmd/harvest/internal/schedule"
)

func daemonCommand() *cobra.Command {
	var o runOptions
	command := &cobra.Command{
		Use:   "daemon [SOURCE...]",
		Short: "Harvest on a schedule",
		Long: `Harvest on the schedule in harvest.yaml or --schedule, until interrupted.

The settings and seeds are read again before each harvest. A harvest that fails does not end the schedule.`,
		Example: `  harvest daemon --schedule "30 6 * * *" https://example.org/`,
		RunE:    func(command *cobra.Command, sources []string) error { return runDaemon(command, &o, sources) },
	}
	o.register(command)
	command.Flags().StringVar(&o.given.Schedule, "schedule", "", "when to harvest: a crontab `SPEC`, @daily, or @every 6h")
	return command
}

func runDaemon(command *cobra.Command, o *runOptions, sources []string) error {
	first, err := o.plan(sources)
	switch {
	case err != nil:
		return err
	case first.Schedule == "":
		return usagef("there is no schedule; give --schedule, or \"schedule:\" in harvest.yaml")
	case len(first.Sources) == 0:
		return cycle.ErrNothingToRead
	}
	times, err := schedule.Parse(first.Schedule)
	if err != nil {
		return usageError{err}
	}
	ctx, log := command.Context(), o.log(command)
	waiting := func(next time.Time) {
		fmt.Fprintf(log, "Next harvest: %s.\n", next.Format("Mon 2006-01-02 15:04:05 MST"))
	}
	schedule.Run(ctx, times, waiting, func() {
		plan, err := o.plan(sources)
		if err == nil {
			_, err = harvest(ctx, plan, log)
		}
		if ctx.Err() == nil {
			report(command.ErrOrStderr(), err)
		}
	})
	return nil
}
