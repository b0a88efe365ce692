package main

import (
	"context"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/spf13/pflag"

	"example.com/harvest/cmd/harvest/internal/cycle"
	"example.com/harvest/cmd/harvest/internal/display"
	"example.com/harvest/cmd/harvest/internal/fleet"
	"example.com/harvest/crawler/task"
)

// warningPrefix starts a line about trouble that does not end a harvest. The daemon logs such lines as they come.
const warningPrefix = "harvest: warning: "

func registerFleet(flags *pflag.FlagSet, given *fleet.Settings, usage string) {
	flags.StringVar(&given.NATS, "nats", "", usage)
	flags.StringVar(&given.Queue, "queue", fleet.Defaults.Queue, "`NAME` that keeps this project's work apart on a shared NATS server")
}

func overrideFleet(flags *pflag.FlagSet, settings *fleet.Settings, given fleet.Settings) error {
	override(flags, "nats", &settings.NATS, given.NATS)
	override(flags, "queue", &settings.Queue, given.Queue)
	override(flags, "redeliver-after", &settings.RedeliverAfter, given.RedeliverAfter)
	settings.Queue = strings.ToLower(settings.Queue)
	if err := settings.Check(); err != nil {
		return usageError{err}
	}
	return nil
}

// coordinate returns nil for a local harvest.
func coordinate(settings fleet.Settings, stderr io.Writer, quiet bool) cycle.Workers {
	if settings.NATS == "" {
		return nil
	}
	var writing sync.Mutex
	notify := func(trouble bool, text string) {
		if trouble {
			text = warningPrefix + text
		} else if quiet {
			return
		}
		writing.Lock()
		defer writing.Unlock()
		display.NewProgress(stderr).Clear()
		fmt.Fprintln(stderr, strings.ReplaceAll(display.Safe(text), "\n", " "))
	}
	return func(ctx context.Context, model string) (task.Crew, func(), error) {
		coordinator, err := fleet.Coordinate(ctx, settings, model, notify)
		if err != nil {
			return nil, nil, err
		}
		return coordinator, coordinator.Close, nil
	}
}
