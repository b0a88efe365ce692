package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/harvest/cmd/harvest/internal/config"
	"example.com/harvest/cmd/harvest/internal/display"
	"example.com/harvest/snowball"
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

// read returns the store's catalog, and the tables that wanted picks.
func (o *storeOptions) read(wanted func(relation string) bool) (storage.Catalog, []*snowball.Table, error) {
	store, _, err := o.open()
	if err != nil {
		return storage.Catalog{}, nil, err
	}
	catalog, tables, err := store.Read(wanted)
	if catalog.Damage != "" {
		fmt.Fprintf(o.stderr(), "harvest: %s; the next harvest mends that\n", display.Safe(catalog.Damage))
	}
	return catalog, tables, err
}

// pickRelation returns the relation of that name or, given no name, the only one.
func pickRelation(catalog storage.Catalog, name string) (snowball.Summary, error) {
	var names []string
	for _, r := range catalog.Relations {
		names = append(names, r.Relation)
	}
	switch at := slices.Index(names, strings.ToLower(name)); {
	case at >= 0:
		return catalog.Relations[at], nil
	case len(names) == 0:
		return snowball.Summary{}, errors.New("the store has no table yet, as no harvest has read a page and finished")
	case name != "":
		return snowball.Summary{}, usagef("the store has no relation %q; it has: %s", name, strings.Join(names, ", "))
	case len(names) > 1:
		return snowball.Summary{}, usagef("the store has several relations; pick one with --relation: %s", strings.Join(names, ", "))
	}
	return catalog.Relations[0], nil
}

func printJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(display.Guard(w))
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
