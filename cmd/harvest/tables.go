package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/harvest/cmd/harvest/internal/display"
	"example.com/harvest/snowball"
	"example.com/harvest/storage"
)

var errNoTable = errors.New("the store has no table yet, as no harvest has read a page and finished")

// reading is one of the store's ways to read tables, which differ in how much they read.
type reading func(store *storage.Store, wanted func(relation string) bool) (storage.Catalog, []*snowball.Table, error)

// looking reads what the tables have of some names.
func looking(names ...string) reading {
	return func(store *storage.Store, wanted func(string) bool) (storage.Catalog, []*snowball.Table, error) {
		return store.Look(wanted, names...)
	}
}

// read returns the store's catalog, and the tables that wanted picks.
func (o *storeOptions) read(how reading, wanted func(relation string) bool) (storage.Catalog, []*snowball.Table, error) {
	store, _, err := o.open()
	if err != nil {
		return storage.Catalog{}, nil, err
	}
	catalog, tables, err := how(store, wanted)
	if catalog.Damage != "" {
		fmt.Fprintf(o.stderr(), "harvest: %s; the next harvest mends that\n", display.Safe(catalog.Damage))
	}
	return catalog, tables, err
}

func (o *storeOptions) catalog() (storage.Catalog, error) {
	catalog, _, err := o.read((*storage.Store).Read, nil)
	return catalog, err
}

func (o *storeOptions) verdicts() (snowball.Verdicts, error) {
	store, _, err := o.open()
	if err != nil {
		return nil, err
	}
	return store.Verdicts()
}

// tableOptions are the flags of every command that uses one relation of a store.
type tableOptions struct {
	storeOptions
	relation string
}

func (o *tableOptions) register(command *cobra.Command) {
	o.storeOptions.register(command)
	command.Flags().StringVar(&o.relation, "relation", "", "`NAME` of the relation, if the store has several")
	cobra.CheckErr(command.RegisterFlagCompletionFunc("relation", o.completeRelations))
}

func (o *tableOptions) isWanted(relation string) bool {
	return o.relation == "" || strings.EqualFold(relation, o.relation)
}

// readTable returns the table of the relation or, given no name, the only one.
func (o *tableOptions) readTable(how reading) (*snowball.Table, error) {
	catalog, tables, err := o.read(how, o.isWanted)
	if err != nil {
		return nil, err
	}
	if _, err := pickRelation(catalog, o.relation); err != nil {
		return nil, err
	}
	return tables[0], nil
}

func (o *tableOptions) summary() (snowball.Summary, error) {
	catalog, err := o.catalog()
	if err != nil {
		return snowball.Summary{}, err
	}
	return pickRelation(catalog, o.relation)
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
		return snowball.Summary{}, errNoTable
	case name != "":
		return snowball.Summary{}, usagef("the store has no relation %q; it has: %s", name, strings.Join(names, ", "))
	case len(names) > 1:
		return snowball.Summary{}, usagef("the store has several relations; pick one with --relation: %s", strings.Join(names, ", "))
	}
	return catalog.Relations[0], nil
}
