package storage

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/dgraph-io/badger/v4"
	"github.com/gofrs/flock"

	"example.com/harvest/snowball"
)

// The keys of the tables database, whose values are all JSON:
//
//	catalog            a Catalog, and the generation that holds each relation's facts
//	f/GENERATION/ROW   a snowball.Fact with its evidence; both numbers have ten digits
//
// A table is too large for one transaction. So its facts go into a new generation,
// and it appears all at once when the catalog is written.
const (
	catalogKey     = "catalog"
	factPrefix     = "f/"
	tablesMemTable = 16 << 20
)

// Harvest is the account of one harvest.
type Harvest struct {
	Started time.Time `json:"started"`
	Seconds float64   `json:"seconds"`
	// Read is the sum of New, Changed and Unchanged. Tagged also counts stored pages that a new model tagged again.
	Read      int `json:"read"`
	New       int `json:"new"`
	Changed   int `json:"changed"`
	Unchanged int `json:"unchanged"`
	Tagged    int `json:"tagged"`
	// Stored counts all pages in the store afterwards.
	Stored int `json:"stored"`
	// Skipped counts links by the reason that they gave no page.
	Skipped  map[string]int `json:"skipped,omitempty"`
	Failures []string       `json:"failures,omitempty"`
	// Resting counts the known URLs that were not yet due to be checked.
	Resting int `json:"resting,omitempty"`
	// Hosts has the same counts for each host, and for local files together.
	Hosts map[string]HostCounts `json:"hosts,omitempty"`
}

// HostCounts are what became of the URLs of one host.
type HostCounts struct {
	Read    int            `json:"read"`
	Resting int            `json:"resting,omitempty"`
	Skipped map[string]int `json:"skipped,omitempty"`
}

// Catalog says what the store holds.
type Catalog struct {
	Last Harvest `json:"last_harvest"`
	// Relations are in the order in which they were first harvested.
	Relations []snowball.Summary `json:"relations"`
}

type storedCatalog struct {
	Catalog
	Generations map[string]int `json:"generations"`
	// Next is above every generation that was ever published.
	Next int `json:"next"`
}

func generationPrefix(generation int) string { return fmt.Sprintf("%s%010d/", factPrefix, generation) }

// withTables waits for the tables database, and calls use with it and its catalog.
func (s *Store) withTables(use func(db *badger.DB, catalog *storedCatalog) error) (err error) {
	lock := flock.New(filepath.Join(s.dir, "tables.lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()
	// Readers open it for writing too, since only that recovers from a kill.
	db, err := s.openBadger("tables", tablesMemTable)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()

	catalog := &storedCatalog{Generations: map[string]int{}}
	err = db.View(func(txn *badger.Txn) error {
		return scan(txn, catalogKey, func(_, value []byte) error { return json.Unmarshal(value, catalog) })
	})
	if err != nil {
		return fmt.Errorf("%s: the catalog is damaged: %w", s.dir, err)
	}
	return use(db, catalog)
}

// Read returns the catalog, and the tables of the relations that wanted picks, as of one moment. wanted may be nil.
func (s *Store) Read(wanted func(relation string) bool) (Catalog, []*snowball.Table, error) {
	var catalog Catalog
	var tables []*snowball.Table
	err := s.withTables(func(db *badger.DB, stored *storedCatalog) error {
		catalog = stored.Catalog
		for _, summary := range catalog.Relations {
			if wanted == nil || !wanted(summary.Relation) {
				continue
			}
			table, err := readTable(db, summary, stored.Generations[summary.Relation])
			if err != nil {
				return fmt.Errorf("%s: the table of %s is damaged: %w", s.dir, summary.Relation, err)
			}
			tables = append(tables, table)
		}
		return nil
	})
	return catalog, tables, err
}

func readTable(db *badger.DB, summary snowball.Summary, generation int) (*snowball.Table, error) {
	table, want := &snowball.Table{Summary: summary}, summary.Rows+summary.Doubtful
	err := db.View(func(txn *badger.Txn) error {
		return scan(txn, generationPrefix(generation), func(_, value []byte) error {
			table.Facts = append(table.Facts, snowball.Fact{})
			return json.Unmarshal(value, &table.Facts[len(table.Facts)-1])
		})
	})
	if err == nil && len(table.Facts) != want {
		err = fmt.Errorf("it has %d facts of %d", len(table.Facts), want)
	}
	return table, err
}

// Publish replaces the tables of these relations, all at once, and records the harvest. Other relations stay.
func (s *Store) Publish(harvest Harvest, tables []*snowball.Table) error {
	return s.withTables(func(db *badger.DB, catalog *storedCatalog) error {
		// A harvest that was killed may have left rows in the generations that this one will use.
		if err := dropUnlisted(db, catalog); err != nil {
			return err
		}
		catalog.Last = harvest
		for _, table := range tables {
			if err := writeFacts(db, catalog.Next, table.Facts); err != nil {
				return err
			}
			catalog.list(table.Summary)
		}
		value, err := json.Marshal(catalog)
		if err != nil {
			return err
		}
		if err := db.Sync(); err != nil {
			return err
		}
		if err := db.Update(func(txn *badger.Txn) error { return txn.Set([]byte(catalogKey), value) }); err != nil {
			return err
		}
		if err := db.Sync(); err != nil {
			return err
		}
		return dropUnlisted(db, catalog)
	})
}

// list enters a table whose facts are in the next generation.
func (c *storedCatalog) list(summary snowball.Summary) {
	c.Generations[summary.Relation], c.Next = c.Next, c.Next+1
	for i := range c.Relations {
		if c.Relations[i].Relation == summary.Relation {
			c.Relations[i] = summary
			return
		}
	}
	c.Relations = append(c.Relations, summary)
}

func writeFacts(db *badger.DB, generation int, facts []snowball.Fact) error {
	batch := db.NewWriteBatch()
	defer batch.Cancel()
	for row := range facts {
		value, err := json.Marshal(&facts[row])
		if err != nil {
			return err
		}
		if err := batch.Set(fmt.Appendf(nil, "%s%010d", generationPrefix(generation), row), value); err != nil {
			return err
		}
	}
	return batch.Flush()
}

// dropUnlisted frees the generations that the catalog does not name.
func dropUnlisted(db *badger.DB, catalog *storedCatalog) error {
	listed := map[string]bool{}
	for _, generation := range catalog.Generations {
		listed[generationPrefix(generation)] = true
	}
	var unlisted [][]byte
	err := db.View(func(txn *badger.Txn) error {
		it := txn.NewIterator(badger.IteratorOptions{Prefix: []byte(factPrefix)})
		defer it.Close()
		for it.Rewind(); it.Valid(); {
			prefix := string(it.Item().Key()[:len(generationPrefix(0))])
			if !listed[prefix] {
				unlisted = append(unlisted, []byte(prefix))
			}
			it.Seek([]byte(prefix + "\xff"))
		}
		return nil
	})
	if err != nil || len(unlisted) == 0 {
		return err
	}
	return db.DropPrefix(unlisted...)
}
