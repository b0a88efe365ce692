package storage

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// series is the editions of one database: the folders NAME.1, NAME.2 and so on, of which the highest counts.
// An edition is written as NAME.draft and then renamed, so it appears whole or not at all.
// Formats 1 and 2 had the one folder NAME, which is edition 0.
type series struct {
	dir, name string
	memTable  int64
}

// Badger keeps up to eight buffers of several times the memory table, so a larger one would cost 400 MB more.
func (s *Store) pages() series  { return series{s.dir, "pages", 16 << 20} }
func (s *Store) tables() series { return series{s.dir, "tables", 16 << 20} }

func (s series) path(edition int) string {
	if edition == 0 {
		return filepath.Join(s.dir, s.name)
	}
	return filepath.Join(s.dir, fmt.Sprintf("%s.%d", s.name, edition))
}

func (s series) draft() string { return filepath.Join(s.dir, s.name+".draft") }

// editions lists those that exist, the newest first.
func (s series) editions() (editions []int, err error) {
	entries, err := os.ReadDir(s.dir)
	for _, entry := range entries {
		n, _ := strconv.Atoi(strings.TrimPrefix(entry.Name(), s.name+"."))
		if entry.Name() == filepath.Base(s.path(n)) && (n > 0 || isDatabase(s.path(0))) {
			editions = append(editions, n)
		}
	}
	slices.Sort(editions)
	slices.Reverse(editions)
	return editions, err
}

// write makes the draft, with the keys that fill puts.
func (s series) write(fill func(put func(key, value []byte) error) error) error {
	if err := os.RemoveAll(s.draft()); err != nil {
		return err
	}
	db, err := openWritable(s.draft(), s.memTable)
	if err == nil {
		err = fill(func(key, value []byte) error { return db.write(pair{key, value}) })
		if err == nil {
			err = db.flush()
		}
		if closed := db.close(func() {}); err == nil {
			err = closed
		}
	}
	if err != nil {
		return errors.Join(err, os.RemoveAll(s.draft()))
	}
	return nil
}

// adopt makes a folder the newest edition, and removes all others but those to keep.
func (s series) adopt(folder string, keep ...int) error {
	editions, err := s.editions()
	if err != nil {
		return err
	}
	next := slices.Max(append(editions, 0)) + 1
	if err := os.Rename(folder, s.path(next)); err != nil {
		return err
	}
	if err := syncPath(s.dir); err != nil {
		return err
	}
	return s.prune(append(keep, next)...)
}

// prune removes the draft, and all editions but those to keep.
func (s series) prune(keep ...int) error {
	editions, err := s.editions()
	for _, edition := range editions {
		if !slices.Contains(keep, edition) {
			err = errors.Join(err, s.remove(edition))
		}
	}
	return errors.Join(err, os.RemoveAll(s.draft()))
}

// A folder called just "pages" or "tables" may be the user's, or also hold their files, if the store is not a folder of its own.

var badgerFile = regexp.MustCompile(`^(MANIFEST|KEYREGISTRY|DISCARD|LOCK|SEAL|LEAN|\d+\.(sst|vlog|mem))$`)

func isDatabase(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "KEYREGISTRY"))
	return err == nil
}

func (s series) remove(edition int) error {
	if edition > 0 {
		return os.RemoveAll(s.path(edition))
	}
	entries, err := os.ReadDir(s.path(0))
	for _, entry := range entries {
		if badgerFile.MatchString(entry.Name()) {
			err = errors.Join(err, os.Remove(filepath.Join(s.path(0), entry.Name())))
		}
	}
	_ = os.Remove(s.path(0)) // it stays if it is not empty
	return err
}

func syncPath(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
