package storage

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"github.com/dgraph-io/badger/v4"
)

// Badger frees what was overwritten or deleted late or never. Copying the live keys into a new edition frees all of it.

const (
	// leanFile holds the size of an edition of the pages when it had no waste, in bytes.
	leanFile = "LEAN"
	// slack is the growth that is never worth a copy.
	slack = 256 << 10
)

// Tidy copies the pages if they take twice the room that they did after the last copy, so that copying costs
// little on the whole. It leaves them as they are on a disk that has no room for that.
func (s *Store) Tidy(ctx context.Context) error {
	release, err := s.tryLock(pagesLock)
	if errors.As(err, new(*BusyError)) {
		return nil // there is a next time
	} else if err != nil {
		return err
	}
	defer release()
	editions, err := s.pages().editions()
	if err != nil || len(editions) == 0 {
		return err
	}
	dir := s.pages().path(editions[0])
	text, _ := os.ReadFile(filepath.Join(dir, leanFile))
	lean, unknown := strconv.ParseInt(string(text), 10, 64)
	switch {
	case unknown != nil:
		err = markLean(dir)
	case dataSize(dir) > 2*lean+slack:
		err = s.rewritePages(ctx, func(string) bool { return false })
	}
	if errors.Is(err, ErrDiskFull) {
		return nil
	}
	return err
}

func markLean(dir string) error {
	return replaceFile(filepath.Join(dir, leanFile), fmt.Append(nil, dataSize(dir)))
}

// openSealed opens the pages for reading. The caller has their lock.
func (s *Store) openSealed() (*badger.DB, error) {
	dir, err := s.sealPages()
	if err != nil {
		return nil, err
	}
	return badger.Open(badgerOptions(dir, s.pages().memTable).WithReadOnly(true))
}

// sealPages returns the checked folder of the pages, after recovery if a kill left them open.
func (s *Store) sealPages() (dir string, err error) {
	if dir, err = s.prepare(); err != nil {
		return "", err
	}
	if _, err := os.Stat(filepath.Join(dir, sealFile)); err == nil {
		return dir, nil
	}
	db, err := openWritable(dir, s.pages().memTable)
	if err != nil {
		return "", err
	}
	return dir, db.close(func() {})
}

// rewritePages makes a new edition of the pages, without the keys of the URLs that drop picks.
func (s *Store) rewritePages(ctx context.Context, drop func(url string) bool) error {
	db, err := s.openSealed()
	if err != nil {
		return err
	}
	err = s.pages().write(func(put func(key, value []byte) error) error {
		return db.View(func(txn *badger.Txn) error {
			return scan(txn, "", func(key, value []byte) error {
				// A site's wish to be left alone, which is kept under this URL, outlives its pages.
				pause := bytes.HasPrefix(key, []byte(visitPrefix)) && bytes.HasSuffix(key, []byte("/robots.txt"))
				if drop(urlOf(key)) && !pause {
					return ctx.Err()
				}
				return cmp.Or(ctx.Err(), put(bytes.Clone(key), bytes.Clone(value)))
			})
		})
	})
	if err := cmp.Or(err, db.Close()); err != nil {
		return err
	}
	if err := markLean(s.pages().draft()); err != nil {
		return err
	}
	return s.pages().adopt(s.pages().draft())
}

// urlOf returns the URL in any key of the pages.
func urlOf(key []byte) string {
	url, _, _ := bytes.Cut(key[len(recordPrefix):], []byte{0})
	return string(url)
}
