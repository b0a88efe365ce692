package storage

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/dgraph-io/badger/v4"
)

// Forgotten is what Forget removed.
type Forgotten struct {
	Pages, Evidence, Rows int
}

// Forget removes the pages whose URLs match, and all that the tables quote of them, from the disk.
// A dry run only counts. It fails with a BusyError during a harvest.
func (s *Store) Forget(ctx context.Context, matches func(url string) bool, dryRun bool) (forgotten Forgotten, err error) {
	release, err := s.claim(ctx)
	if err != nil {
		return forgotten, err
	}
	defer release()
	if forgotten.Pages, err = s.countPages(matches); err != nil {
		return forgotten, err
	}
	last, err := s.read(whole)
	if err != nil {
		return forgotten, err
	}
	for _, table := range last.tables {
		rows := table.Rows
		forgotten.Evidence += table.Forget(matches, time.Now().UTC().Truncate(time.Second))
		forgotten.Rows += rows - table.Rows
	}
	if dryRun || forgotten.Pages+forgotten.Evidence == 0 {
		return forgotten, nil
	}
	// The tables go first: after a kill between the two, pages are still found, so a second try does both.
	last.catalog.Last.Stored = max(last.catalog.Last.Stored-forgotten.Pages, 0)
	if err := s.writeEdition(last.catalog.Last, last.tables); err != nil {
		return forgotten, err
	}
	return forgotten, s.rewritePages(ctx, matches)
}

func (s *Store) countPages(matches func(url string) bool) (count int, err error) {
	db, err := s.openSealed()
	if err != nil {
		return 0, err
	}
	err = db.View(func(txn *badger.Txn) error {
		return scan(txn, recordPrefix, func(key, _ []byte) error {
			if url, part, _ := strings.Cut(string(key), "\x00"); matches(url) && !strings.HasPrefix(part, RetainedMark) {
				count++
			}
			return nil
		})
	})
	return count, errors.Join(err, db.Close())
}
