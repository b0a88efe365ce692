package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"example.com/harvest/cmd/harvest/internal/config"
	"example.com/harvest/cmd/harvest/internal/display"
	"example.com/harvest/storage"
)

// configOptions are the flags that choose the settings.
type configOptions struct{ config string }

func (o *configOptions) register(command *cobra.Command) {
	command.Flags().StringVar(&o.config, "config", "", "settings `FILE` (default "+config.DefaultFile+", if there is one)")
}

func (o *configOptions) load() (*config.Config, error) {
	c, err := config.Load(o.config)
	if err != nil {
		return nil, usageError{err}
	}
	return c, nil
}

// storeOptions are the flags of every command that uses a store.
type storeOptions struct {
	configOptions
	store string
	// stderr is where a warning about the store goes.
	stderr func() io.Writer
}

func (o *storeOptions) register(command *cobra.Command) {
	o.configOptions.register(command)
	o.stderr = command.ErrOrStderr
	command.Flags().StringVar(&o.store, "store", "", "`DIR` that holds the pages and tables (default "+config.DefaultStore+")")
	cobra.CheckErr(command.MarkFlagDirname("store"))
}

func (o *storeOptions) load() (*config.Config, error) {
	c, err := o.configOptions.load()
	if err == nil && o.store != "" {
		c.Store = o.store
	}
	return c, err
}

// open returns the store, which must exist, and the settings.
func (o *storeOptions) open() (*storage.Store, *config.Config, error) {
	c, err := o.load()
	if err != nil {
		return nil, nil, err
	}
	store, err := storage.Open(c.Store)
	if errors.Is(err, storage.ErrNoStore) {
		err = fmt.Errorf("%w; start with 'harvest run', or name another folder with --store", err)
	}
	return store, c, err
}

func printJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(display.Guard(w))
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
