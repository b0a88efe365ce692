// Package cycle runs one harvest: it reads and tags the sources, derives each table afresh from all stored text,
// and publishes the tables.
package cycle

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"example.com/harvest/cmd/harvest/internal/export"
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
}

// harvest is the state of one run of a plan.
type harvest struct {
	*Plan
	pages    *storage.Pages
	progress Progress
	Result
	// previous are the stored tables, by relation.
	previous map[string]*snowball.Table
}

// Run does the harvest. If it fails, the store keeps its tables, and the pages read so far.
func (p *Plan) Run(ctx context.Context, progress Progress) (result *Result, err error) {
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
	started := time.Now()
	h.Started = started.UTC().Truncate(time.Second)
	if h.pages, err = store.Hold(); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, h.pages.Close()) }()
	_, previous, err := store.Read(func(string) bool { return true })
	if err != nil {
		return nil, err
	}
	for _, table := range previous {
		h.previous[table.Relation] = table
	}

	if err := h.ingest(ctx); err != nil {
		return nil, err
	}
	if err := h.derive(ctx); err != nil {
		return nil, err
	}
	if h.Stored == 0 && len(p.Sources) == 0 {
		return nil, ErrNothingToRead
	}
	h.Seconds = time.Since(started).Round(10 * time.Millisecond).Seconds()
	if err := store.Publish(h.Harvest, h.Tables); err != nil {
		return nil, err
	}
	return &h.Result, h.writeFiles()
}

func (h *harvest) writeFiles() error {
	if h.CSV == "" {
		return nil
	}
	for _, table := range h.Tables {
		path := h.csvPath(table.Relation)
		if err := export.ToFile(path, func(w io.Writer) error { return export.Write(w, table, export.Defaults) }); err != nil {
			return fmt.Errorf("the table is stored, but its file was not written: %w", err)
		}
		h.Files = append(h.Files, path)
	}
	return nil
}
