package review

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"example.com/harvest/snowball"
	"example.com/harvest/storage"
)

// desk keeps the tables in memory, and notices when a harvest or a verdict, from here or elsewhere, changes them.
type desk struct {
	store *storage.Store

	mu      sync.Mutex
	edition int
	catalog storage.Catalog
	// harvested are the tables as stored, and spreads the same with the verdicts over them, where they have been needed.
	harvested []*snowball.Table
	spreads   map[string]*spread
}

// spread is one relation as of one moment. It is never changed.
type spread struct {
	*snowball.Table
	// haystack has the searchable text of each fact.
	haystack  func() []string
	questions func() []snowball.Question
}

// moment is all that one request works from.
type moment struct {
	*spread
	edition  int
	catalog  storage.Catalog
	verdicts snowball.Verdicts
}

// open returns a relation as it is now or, given no name, the one harvested last.
func (d *desk) open(relation string) (moment, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if err := d.refresh(); err != nil {
		return moment{}, err
	}
	verdicts, err := d.store.Verdicts()
	if err != nil {
		return moment{}, err
	}
	for _, table := range d.harvested {
		if relation != "" && relation != table.Relation {
			continue
		}
		if s := d.spreads[table.Relation]; s == nil || !s.Heeds(verdicts) {
			reviewed := table.Reviewed(verdicts, time.Now().UTC().Truncate(time.Second))
			d.spreads[table.Relation] = &spread{reviewed, sync.OnceValue(func() []string { return haystack(reviewed) }), sync.OnceValue(reviewed.Questions)}
		}
		return moment{d.spreads[table.Relation], d.edition, d.catalog, verdicts}, nil
	}
	return moment{}, refusal{fmt.Errorf("the store has no relation %q", relation)}
}

func (d *desk) refresh() error {
	edition, err := d.store.Edition()
	if err != nil || d.spreads != nil && edition == d.edition {
		return err
	}
	catalog, tables, err := d.store.ReadUnreviewed()
	if err == nil {
		slices.SortStableFunc(tables, func(a, b *snowball.Table) int { return b.Harvested.Compare(a.Harvested) })
		d.edition, d.catalog, d.harvested, d.spreads = edition, catalog, tables, map[string]*spread{}
	}
	return err
}
