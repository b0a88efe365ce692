package storage

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/dgraph-io/badger/v4"

	"example.com/harvest/snowball"
)

// The keys of an edition of the tables, whose values are all JSON:
//
//	catalog       a Catalog, and the number under which each relation is kept
//	f/NUMBER/ROW  a snowball.Fact with its evidence; both numbers have ten digits
//	h/NUMBER/ROW  a snowball.Change, the oldest first
const (
	catalogKey    = "catalog"
	factPrefix    = "f/"
	historyPrefix = "h/"
)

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
}

// edition is what was read of one.
type edition struct {
	number  int
	catalog Catalog
	tables  []*snowball.Table
}

// All picks every relation.
func All(string) bool { return true }

// Read returns the catalog, and the tables of the relations that wanted picks, as of one moment. wanted may be nil.
// If the last harvest's are damaged, it returns those of the one before, and the catalog says so.
func (s *Store) Read(wanted func(relation string) bool) (Catalog, []*snowball.Table, error) {
	e, err := s.read(wanted)
	return e.catalog, e.tables, err
}

func (s *Store) read(wanted func(relation string) bool) (e edition, err error) {
	err = s.withTablesLocked(func() error {
		numbers, err := s.tables().editions()
		if err != nil {
			return err
		}
		var damage *DamageError
		for _, number := range numbers {
			if e, err = s.readEdition(number, wanted); errors.Is(err, fs.ErrPermission) {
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

func (s *Store) readEdition(number int, wanted func(relation string) bool) (edition, error) {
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
		e.catalog = stored.Catalog
		for _, summary := range stored.Relations {
			if wanted != nil && wanted(summary.Relation) {
				table, err := readTable(txn, summary, stored.Numbers[summary.Relation])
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

func readTable(txn *badger.Txn, summary snowball.Summary, number int) (table *snowball.Table, err error) {
	table = &snowball.Table{Summary: summary}
	if table.Facts, err = readRows[snowball.Fact](txn, factPrefix, number); err != nil {
		return nil, err
	}
	if want := summary.Rows + summary.Doubtful; len(table.Facts) != want {
		return nil, fmt.Errorf("%s has %d facts of %d", summary.Relation, len(table.Facts), want)
	}
	table.History, err = readRows[snowball.Change](txn, historyPrefix, number)
	return table, err
}

func rowPrefix(prefix string, number int) string { return fmt.Sprintf("%s%010d/", prefix, number) }

func readRows[T any](txn *badger.Txn, prefix string, number int) (rows []T, err error) {
	err = scan(txn, rowPrefix(prefix, number), func(_, value []byte) error {
		rows = append(rows, *new(T))
		return json.Unmarshal(value, &rows[len(rows)-1])
	})
	return rows, err
}

func writeRows[T any](put func(key, value []byte) error, prefix string, number int, rows []T) error {
	for i := range rows {
		value, err := json.Marshal(&rows[i])
		if err == nil {
			err = put(fmt.Appendf(nil, "%s%010d", rowPrefix(prefix, number), i), value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Publish replaces the tables of these relations, all at once, and records the harvest. Other relations stay.
// The caller holds the pages.
func (s *Store) Publish(harvest Harvest, tables []*snowball.Table) error {
	last, err := s.read(func(relation string) bool {
		return !slices.ContainsFunc(tables, func(t *snowball.Table) bool { return t.Relation == relation })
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
	catalog := storedCatalog{Catalog{Last: harvest}, map[string]int{}}
	err := s.tables().write(func(put func(key, value []byte) error) error {
		for number, table := range tables {
			catalog.Relations, catalog.Numbers[table.Relation] = append(catalog.Relations, table.Summary), number
			if err := cmp.Or(writeRows(put, factPrefix, number, table.Facts), writeRows(put, historyPrefix, number, table.History)); err != nil {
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
	return s.withTablesLocked(func() error { return s.tables().adopt(s.tables().draft(), keep...) })
}

// upgradeTables copies the tables of an older format into an edition that needs no recovery.
func (s *Store) upgradeTables() error {
	if numbers, err := s.tables().editions(); err != nil || !slices.Equal(numbers, []int{0}) {
		return err
	}
	last, err := s.read(All)
	if err != nil {
		return err
	}
	return s.writeEdition(last.catalog.Last, last.tables)
}
