package storage

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"github.com/dgraph-io/badger/v4"

	"example.com/harvest/snowball"
)

// The keys of an edition of the tables:
//
//	catalog    a Catalog in JSON, and the number under which each relation is kept
//	facts/…    each snowball.Fact with its evidence, in the blocks of rows.go
//	history/…  each snowball.Change, the oldest first
//	traces/…   each snowball.Trace, in no order
//
// An edition whose catalog does not say "blocks" is older, and has the keys of legacy.go.
const catalogKey = "catalog"

// Catalog says what the store holds.
type Catalog struct {
	Last Harvest `json:"last_harvest"`
	// Relations are in the order in which they were first harvested.
	Relations []snowball.Summary `json:"relations"`
	// Damage says why this is the catalog of the harvest before the last, if it is.
	Damage string `json:"damage,omitempty"`
}

type storedCatalog struct {
	Catalog
	Numbers map[string]int `json:"generations"`
	Blocks  bool           `json:"blocks"`
}

// edition is what was read of one.
type edition struct {
	number  int
	catalog Catalog
	tables  []*snowball.Table
}

// extent is how much of a table to read.
type extent struct {
	// facts, history and traces ask for all of each.
	facts, history, traces bool
	// touched are the keys of facts to read besides, and named those of facts, their history, and traces.
	touched, named []string
}

// whole is the extent for a table that is to be written again.
func whole(*snowball.Summary) *extent { return &extent{facts: true, history: true, traces: true} }

// All picks every relation.
func All(string) bool { return true }

// Read returns the catalog, and the tables of the relations that wanted picks, as of one moment and as the verdicts
// have them. wanted may be nil. If the last harvest's are damaged, it returns those of the one before, and the catalog says so.
func (s *Store) Read(wanted func(relation string) bool) (Catalog, []*snowball.Table, error) {
	return s.readReviewed(wanted, extent{facts: true, history: true})
}

// ReadFacts is Read without the history of harvests.
func (s *Store) ReadFacts(wanted func(relation string) bool) (Catalog, []*snowball.Table, error) {
	return s.readReviewed(wanted, extent{facts: true})
}

// Look is Read for a few names or ids. The tables have their facts, history and traces, among some others.
func (s *Store) Look(wanted func(relation string) bool, names ...string) (Catalog, []*snowball.Table, error) {
	var named []string
	for _, name := range names {
		named = append(named, snowball.NameKeys(name)...)
	}
	return s.readReviewed(wanted, extent{named: named})
}

// ReadUnreviewed is Read of every relation, without the verdicts that were given since its harvest.
func (s *Store) ReadUnreviewed() (Catalog, []*snowball.Table, error) {
	e, err := s.read(func(*snowball.Summary) *extent { return &extent{facts: true, history: true} })
	return e.catalog, e.tables, err
}

// Edition is a number that changes whenever the tables are replaced.
func (s *Store) Edition() (int, error) {
	numbers, err := s.tables().editions()
	return append(numbers, -1)[0], err
}

func (s *Store) readReviewed(wanted func(relation string) bool, asked extent) (Catalog, []*snowball.Table, error) {
	verdicts, err := s.Verdicts()
	if err != nil {
		return Catalog{}, nil, err
	}
	isWanted := func(relation string) bool { return wanted != nil && wanted(relation) }
	e, err := s.read(func(summary *snowball.Summary) *extent {
		var x extent
		if isWanted(summary.Relation) {
			x = asked
		}
		// Every summary is to count the rows as they are now.
		touched, every := summary.Touched(verdicts)
		x.touched, x.facts = touched, x.facts || every
		return &x
	})
	var tables []*snowball.Table
	for i, table := range e.tables {
		table = table.Reviewed(verdicts, time.Now().UTC().Truncate(time.Second))
		if e.catalog.Relations[i] = table.Summary; isWanted(table.Relation) {
			tables = append(tables, table)
		}
	}
	return e.catalog, tables, err
}

// read leaves out the tables for which pick is or returns nil.
func (s *Store) read(pick func(*snowball.Summary) *extent) (e edition, err error) {
	err = s.withLocked(tablesLock, func() error {
		numbers, err := s.tables().editions()
		if err != nil {
			return err
		}
		var damage *DamageError
		for _, number := range numbers {
			if e, err = s.readEdition(number, pick); errors.Is(err, fs.ErrPermission) {
				return err
			} else if err == nil {
				if damage != nil {
					e.catalog.Damage = fmt.Sprintf("%s is damaged (%v), so the table of the harvest before stands in for it", damage.Path, damage.Cause)
				}
				return nil
			}
			damage = cmp.Or(damage, &DamageError{s.tables().path(number), err, "delete the tables folders and harvest again, which loses only the history"})
		}
		if e = (edition{}); damage != nil {
			return damage
		}
		return nil
	})
	return e, err
}

func (s *Store) openEdition(number int) (*badger.DB, error) {
	tables := s.tables()
	if number == 0 { // written in place by an older format, so it may need recovery
		return openRecovering(tables.path(0), tables.memTable)
	}
	if err := checkSeal(tables.path(number)); err != nil {
		return nil, err
	}
	return badger.Open(badgerOptions(tables.path(number), tables.memTable).WithReadOnly(true))
}

func (s *Store) readEdition(number int, pick func(*snowball.Summary) *extent) (edition, error) {
	db, err := s.openEdition(number)
	if err != nil {
		return edition{}, err
	}
	e := edition{number: number}
	err = db.View(func(txn *badger.Txn) error {
		var stored storedCatalog
		if err := scan(txn, catalogKey, func(_, value []byte) error { return json.Unmarshal(value, &stored) }); err != nil {
			return err
		}
		if e.catalog = stored.Catalog; pick == nil {
			return nil
		}
		for _, summary := range stored.Relations {
			if x := pick(&summary); x != nil {
				table, err := stored.readTable(txn, summary, x)
				if err != nil {
					return err
				}
				e.tables = append(e.tables, table)
			}
		}
		return nil
	})
	return e, errors.Join(err, db.Close())
}

func (c *storedCatalog) readTable(txn *badger.Txn, summary snowball.Summary, x *extent) (*snowball.Table, error) {
	table, read := &snowball.Table{Summary: summary}, readBlocks
	if !c.Blocks {
		read = readLegacyRows
	}
	if err := read(txn, table, c.Numbers[summary.Relation], x); err != nil {
		return nil, err
	}
	if want := summary.Rows + summary.Doubtful; x.facts && len(table.Facts) != want {
		return nil, fmt.Errorf("%s has %d facts of %d", summary.Relation, len(table.Facts), want)
	}
	return table, nil
}

func readBlocks(txn *badger.Txn, table *snowball.Table, number int, x *extent) error {
	var factsErr, historyErr, tracesErr error
	if x.facts {
		table.Facts, factsErr = factRows.all(txn, number, table.Rows+table.Doubtful)
	} else {
		table.Facts, factsErr = factRows.some(txn, number, slices.Concat(x.touched, x.named))
	}
	if x.history {
		table.History, historyErr = historyRows.all(txn, number, table.Rows)
	} else if len(x.named) > 0 { // a verdict may have merged the name into another
		table.History, historyErr = historyRows.some(txn, number, withIDs(slices.Concat(x.touched, x.named), table))
	}
	var traces []snowball.Trace
	if x.traces {
		traces, tracesErr = traceRows.all(txn, number, 0)
	} else {
		traces, tracesErr = traceRows.some(txn, number, x.named)
	}
	if traces != nil {
		table.Traces = slices.Values(traces)
	}
	return cmp.Or(factsErr, historyErr, tracesErr)
}

// withIDs adds to some keys the ids of the facts that have one of them.
func withIDs(keys []string, table *snowball.Table) []string {
	wanted := map[string]bool{}
	for _, key := range keys {
		wanted[key] = true
	}
	var own []string
	for i := range table.Facts {
		if own = table.Facts[i].Keys(own[:0]); slices.ContainsFunc(own, func(key string) bool { return wanted[key] }) {
			keys = append(keys, table.Facts[i].ID)
		}
	}
	return keys
}

// Publish replaces the tables of these relations, all at once, and records the harvest. Other relations stay.
// The caller holds the pages.
func (s *Store) Publish(harvest Harvest, tables []*snowball.Table) error {
	last, err := s.read(func(stored *snowball.Summary) *extent {
		if slices.ContainsFunc(tables, func(t *snowball.Table) bool { return t.Relation == stored.Relation }) {
			return nil
		}
		return whole(stored)
	})
	if err != nil {
		return err
	}
	all := slices.Concat(last.tables, tables)
	rank := func(t *snowball.Table) uint { // -1, for a new relation, becomes the greatest
		return uint(slices.IndexFunc(last.catalog.Relations, func(r snowball.Summary) bool { return r.Relation == t.Relation }))
	}
	slices.SortStableFunc(all, func(a, b *snowball.Table) int { return cmp.Compare(rank(a), rank(b)) })
	return s.writeEdition(harvest, all, last.number)
}

// writeEdition makes these the only tables, and keeps the older editions that are named.
func (s *Store) writeEdition(harvest Harvest, tables []*snowball.Table, keep ...int) error {
	catalog := storedCatalog{Catalog{Last: harvest}, map[string]int{}, true}
	err := s.tables().write(func(put func(key, value []byte) error) error {
		for number, table := range tables {
			catalog.Relations, catalog.Numbers[table.Relation] = append(catalog.Relations, table.Summary), number
			err := cmp.Or(factRows.write(put, number, slices.Values(table.Facts)), historyRows.write(put, number, slices.Values(table.History)))
			if err == nil && table.Traces != nil {
				err = traceRows.write(put, number, table.Traces)
			}
			if err != nil {
				return err
			}
		}
		value, err := json.Marshal(catalog)
		if err != nil {
			return err
		}
		return put([]byte(catalogKey), value)
	})
	if err != nil {
		return err
	}
	return s.withLocked(tablesLock, func() error { return s.tables().adopt(s.tables().draft(), keep...) })
}

// upgradeTables copies the tables of an older format into an edition that needs no recovery.
func (s *Store) upgradeTables() error {
	if numbers, err := s.tables().editions(); err != nil || !slices.Equal(numbers, []int{0}) {
		return err
	}
	last, err := s.read(whole)
	if err != nil {
		return err
	}
	return s.writeEdition(last.catalog.Last, last.tables)
}
