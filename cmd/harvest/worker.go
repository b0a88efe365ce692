package main

import (
	"errors"

	"github.com/spf13/cobra"

	"example.com/harvest/cmd/harvest/internal/config"
	"example.com/harvest/cmd/harvest/internal/cycle"
	"example.com/harvest/cmd/harvest/internal/fleet"
	"example.com/harvest/crawler/page"
	"example.com/harvest/crawler/task"
	"example.com/harvest/storage"
	"example.com/harvest/tagger"
)

type workerOptions struct {
	configOptions
	logOptions
	given config.Config
	hosts int
	quiet bool
}

func workerCommand() *cobra.Command {
	var o workerOptions
	command := &cobra.Command{
		Use:   "worker --nats URL",
		Short: "Fetch and tag pages for a harvest on another machine",
		Long: `A worker serves 'harvest run --nats' or 'harvest daemon --nats' until it is interrupted.

It keeps nothing, needs no seeds or store, and waits between harvests. Credentials for NATS
go in its URL, or in NATS_TOKEN, NATS_USER and NATS_PASSWORD, NATS_CREDS or NATS_NKEY. NATS_CA,
NATS_CERT and NATS_KEY name the files for TLS.`,
		Example: `  harvest run --nats embedded:4222 https://example.org/
  harvest worker --nats nats://localhost:4222`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 { // which cobra's own message would repeat, with any password
				return errors.New("a worker takes no arguments; give the server's URL after --nats")
			}
			return nil
		},
		RunE: func(command *cobra.Command, _ []string) error { return runWorker(command, &o) },
	}
	o.configOptions.register(command)
	flags := command.Flags()
	registerFleet(flags, &o.given.Fleet, "take work from the NATS server at `URL`")
	flags.StringVar(&o.given.Model, "model", "", "tagger model `FILE`, the same as the coordinator's (default built in)")
	flags.IntVar(&o.hosts, "requests", task.Hosts, "ask at most `N` hosts at once")
	flags.BoolVarP(&o.quiet, "quiet", "q", false, "log warnings and errors only")
	o.logOptions.register(flags)
	return command
}

func runWorker(command *cobra.Command, o *workerOptions) error {
	log, err := o.logger(command.ErrOrStderr(), o.quiet)
	if err != nil {
		return err
	}
	c, err := o.load()
	if err != nil {
		return err
	}
	override(command.Flags(), "model", &c.Model, o.given.Model)
	switch err := overrideFleet(command.Flags(), &c.Fleet, o.given.Fleet); {
	case err != nil:
		return err
	case c.Fleet.NATS == "":
		return usagef("there is no server; give --nats, or \"nats:\" in harvest.yaml")
	case o.hosts < 1 || o.hosts > 1024:
		return usagef("--requests must be between 1 and 1024")
	}
	model, err := cycle.LoadModel(c.Model)
	if err != nil {
		return usageError{err}
	}
	tag := func(t *tagger.Tagger, p page.Page) ([]byte, error) { return storage.Pack(cycle.Tag(t, p)) }
	err = (&fleet.Worker{Settings: c.Fleet, Model: model, Tag: tag, Hosts: o.hosts, Log: log}).Run(command.Context())
	if errors.Is(err, fleet.ErrRefused) {
		return usageError{err}
	}
	return err
}
