// Package storage keeps pages, tagged text, the frontier and tables in Badger.
//
// A store is a folder:
//
//	FORMAT        the format version, as a decimal number
//	pages/        a large database, open for the length of a harvest (pages.go and frontier.go have its keys)
//	tables/       a small database, which every command opens briefly (tables.go has its keys)
//	harvest.lock  held by the running harvest, which harvest.lock.holder names
//	tables.lock   held by whoever has tables/ open
//
// Badger admits one process at a time. With two databases, a table can be read while a harvest runs.
package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/dgraph-io/badger/v4"
	"github.com/google/renameio/v2/maybe"
)

// Format is the version of the layout that this package writes.
// Format 2 added the frontier and the structure of pages.
const Format = 2

// ErrNoStore says that a folder holds no store yet.
var ErrNoStore = errors.New("no harvest has run here yet")

// Store is a folder that holds the results of harvests. It keeps nothing open.
type Store struct {
	dir    string
	format int
}

// Open returns the store in a folder. One in a newer format is refused untouched.
func Open(dir string) (*Store, error) {
	text, err := os.ReadFile(filepath.Join(dir, "FORMAT"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w", dir, ErrNoStore)
	} else if err != nil {
		return nil, err
	}
	version, err := strconv.Atoi(strings.TrimSpace(string(text)))
	switch {
	case err != nil || version < 1:
		return nil, fmt.Errorf("%s: the store's FORMAT file is damaged", dir)
	case version > Format:
		return nil, fmt.Errorf("%s: the store has format %d, and this version reads up to %d; upgrade harvest", dir, version, Format)
	}
	return &Store{dir, version}, nil
}

// OpenOrCreate is Open, but starts a store where there is none.
func OpenOrCreate(dir string) (*Store, error) {
	store, err := Open(dir)
	if !errors.Is(err, ErrNoStore) {
		return store, err
	}
	// The pages may come from behind a login, so only their owner may read them.
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	store = &Store{dir: dir}
	return store, store.upgrade()
}

// upgrade comes before the first write. Later formats have only added keys, so it need only keep older programs out.
func (s *Store) upgrade() error {
	if s.format == Format {
		return nil
	}
	s.format = Format
	return maybe.WriteFile(filepath.Join(s.dir, "FORMAT"), fmt.Appendln(nil, Format), 0o644)
}

// openBadger opens one of the two databases. The caller holds its lock.
func (s *Store) openBadger(name string, memTable int64) (*badger.DB, error) {
	dir := filepath.Join(s.dir, name)
	// A kill can leave a log that was created but never sized, on which Badger would fail.
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.Size() == 0 && (filepath.Ext(entry.Name()) == ".mem" || filepath.Ext(entry.Name()) == ".vlog") {
			if err := os.Remove(filepath.Join(dir, entry.Name())); err != nil {
				return nil, err
			}
		}
	}
	// Badger's own sizes reach 1.5 GB of memory, and make files of 2 GiB.
	db, err := badger.Open(badger.DefaultOptions(dir).WithLogger(nil).WithMetricsEnabled(false).WithDetectConflicts(false).
		WithMemTableSize(memTable).WithNumMemtables(2).WithNumCompactors(2).WithBlockCacheSize(8 << 20).
		WithValueThreshold(256 << 10).WithValueLogFileSize(128 << 20).WithBlockSize(32 << 10))
	if err != nil {
		return nil, fmt.Errorf("cannot open the store %s: %w", dir, err)
	}
	return db, nil
}

// scan calls visit with each key and value under a prefix, in order. Both are valid during the call only.
func scan(txn *badger.Txn, prefix string, visit func(key, value []byte) error) error {
	it := txn.NewIterator(badger.IteratorOptions{Prefix: []byte(prefix)})
	defer it.Close()
	for it.Rewind(); it.Valid(); it.Next() {
		item := it.Item()
		if err := item.Value(func(value []byte) error { return visit(item.Key()[len(prefix):], value) }); err != nil {
			return err
		}
	}
	return nil
}
