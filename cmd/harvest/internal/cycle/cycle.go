// Package cycle runs one harvest: it reads and tags the sources, derives each table afresh from all stored text,
// and publishes the tables.
package cycle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"example.com/harvest/cmd/harvest/internal/config"
	"example.com/harvest/cmd/harvest/internal/export"
	"example.com/harvest/coref"
	"example.com/harvest/seeds"
	"example.com/harvest/snowball"
	"example.com/harvest/storage"
)

// ErrNothingToRead says that there are neither sources nor stored pages.
var ErrNothingToRead = errors.New("nothing to read; name a URL, a file or a folder, or list them under \"sources\" in harvest.yaml")

// Progress is told the stage of a harvest, and how many pages that stage has done. Calls may overlap.
type Progress func(stage string, pages int)

// Result is what a harvest did.
type Result struct {
	storage.Harvest
	// Tables is empty if no page has ever been read.
	Tables []*snowball.Table
	// Files are the CSV files that were written.
	Files []string
	// Damage says what was found wrong with the store, if the harvest could go on.
	Damage string
}

// Catalog describes the harvest and the tables that it made.
func (r *Result) Catalog() storage.Catalog {
	catalog := storage.Catalog{Last: r.Harvest, Damage: r.Damage}
	for _, table := range r.Tables {
		catalog.Relations = append(catalog.Relations, table.Summary)
	}
	return catalog
}

// harvest is the state of one run of a plan.
type harvest struct {
	*Plan
	pages    *storage.Pages
	progress Progress
	Result
	// previous are the stored tables, by relation.
	previous map[string]*snowball.Table
	// Rulings are those of the settings, with the verdicts laid over them.
	Rulings coref.Rulings
}

// Run does the harvest. If it fails, the store keeps its tables, and the pages read so far.
func (p *Plan) Run(ctx context.Context, progress Progress) (*Result, error) {
	open := storage.OpenOrCreate
	if len(p.Sources) == 0 {
		open = storage.Open
	}
	store, err := open(p.Store)
	if errors.Is(err, storage.ErrNoStore) {
		return nil, ErrNothingToRead
	} else if err != nil {
		return nil, err
	}
	h := &harvest{Plan: p, progress: progress, previous: map[string]*snowball.Table{}}
	if h.pages, err = store.Claim(ctx); err != nil {
		return nil, err
	}
	err = h.run(ctx, store)
	if err := cmp.Or(err, h.pages.Close()); err != nil {
		return nil, err
	}
	return &h.Result, store.Tidy(ctx)
}

func (h *harvest) run(ctx context.Context, store *storage.Store) error {
	started := time.Now()
	h.Started = started.UTC().Truncate(time.Second)
	catalog, previous, err := store.Read(storage.All)
	if err != nil {
		return err
	}
	h.Damage = catalog.Damage
	for _, table := range previous {
		h.previous[table.Relation] = table
	}

	if err := h.ingest(ctx); err != nil {
		return err
	}
	verdicts, err := store.Verdicts()
	if err != nil {
		return err
	}
	if err := h.derive(ctx, verdicts); err != nil {
		return err
	}
	if h.Stored == 0 && len(h.Sources) == 0 {
		return ErrNothingToRead
	}
	// Only forget removes pages, and it keeps the count.
	if h.Stored < catalog.Last.Stored {
		h.Damage = fmt.Sprintf("the store had %d pages and now has %d, so the table may have lost rows; 'harvest restore' puts a backup in its place", catalog.Last.Stored, h.Stored)
		if h.ReachedNothing() {
			return fmt.Errorf("no source could be read, and the store has lost pages, so the last table is kept:\n  %s", strings.Join(h.Failures, "\n  "))
		}
	}
	h.Seconds = time.Since(started).Round(10 * time.Millisecond).Seconds()
	if err := store.Publish(h.Harvest, h.Tables); err != nil {
		return err
	}
	// More may have been given in the meantime.
	if verdicts, err = store.Verdicts(); err != nil {
		return err
	}
	for i, table := range h.Tables {
		table.Traces = nil
		h.Tables[i] = table.Reviewed(verdicts, h.Started)
	}
	h.Files, err = WriteFiles(h.CSV, h.Tables)
	return err
}

// RewriteFiles brings the CSV files of the settings up to date with the store, between harvests.
func RewriteFiles(c *config.Config, store *storage.Store) (paths []string, err error) {
	if c.CSV == "" {
		return nil, nil
	}
	var own []string
	for _, path := range c.Seeds {
		if r, err := seeds.Load(path); err == nil { // the next harvest tells what is wrong with it
			own = append(own, r.Name)
		}
	}
	hasSlot := strings.Contains(c.CSV, RelationSlot)
	_, tables, err := store.ReadFacts(func(relation string) bool { return hasSlot || len(own) == 0 || slices.Contains(own, relation) })
	if err != nil || len(tables) > 1 && !hasSlot { // it is not known whose file that is
		return nil, err
	}
	return WriteFiles(c.CSV, tables)
}

// WriteFiles writes each table to the CSV file of that name, if there is a name, and returns their paths.
func WriteFiles(name string, tables []*snowball.Table) (paths []string, err error) {
	if name == "" {
		return nil, nil
	}
	for _, table := range tables {
		path := csvPath(name, table.Relation)
		if err := export.ToFile(path, func(w io.Writer) error { return export.Write(w, table, export.Defaults) }); err != nil {
			return nil, fmt.Errorf("the table is stored, but its file was not written: %w", err)
		}
		paths = append(paths, path)
	}
	return paths, nil
}
