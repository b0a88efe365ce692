// Package storage keeps pages, tagged text, the frontier, tables and their history in Badger.
//
// A store is a folder:
//
//	FORMAT     the format version, as a decimal number
//	pages.N/   a large database, open for the length of a harvest (pages.go and frontier.go have its keys)
//	tables.N/  a small database for each of the last two harvests, never changed once written (tables.go has its keys)
//	VERDICTS   what the user has ruled (verdicts.go)
//	SCHEDULE   the time up to which a daemon has kept its schedule, in RFC 3339
//	*.lock     who may use what (lock.go)
//
// Badger admits one writer or many readers. As no table is written in place, it can be read while a harvest runs,
// straight after a kill, and on a full disk. edition.go numbers the databases, seal.go finds damage before Badger
// can trip over it, and database.go keeps Badger from a full disk.
package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/google/renameio/v2"
)

// Format is the version of the layout that this package writes.
// Format 2 added the frontier and the structure of pages, format 3 editions, seals and history,
// and format 4 verdicts and the blocks of rows.
const Format = 4

const formatFile, scheduleFile = "FORMAT", "SCHEDULE"

// ErrNoStore says that a folder holds no store yet.
var ErrNoStore = errors.New("no harvest has run here yet")

// DamageError says that a part of a store is not as it was written.
type DamageError struct {
	Path  string
	Cause error
	// Remedy is what can be done without a backup.
	Remedy string
}

func (e *DamageError) Error() string {
	return fmt.Sprintf("%s is damaged (%v); put a backup in its place with 'harvest restore --force', or %s", e.Path, e.Cause, e.Remedy)
}

// Store is a folder that holds the results of harvests. It keeps nothing open.
type Store struct {
	dir    string
	format int
}

// Open returns the store in a folder. One in a newer format is refused untouched.
func Open(dir string) (*Store, error) {
	path := filepath.Join(dir, formatFile)
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w", dir, ErrNoStore)
	} else if err != nil {
		return nil, err
	}
	version, err := strconv.Atoi(strings.TrimSpace(string(text)))
	switch {
	case err != nil || version < 1:
		return nil, formatDamaged(path, "it holds no version")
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
	if empty, err := store.isEmpty(); err != nil {
		return nil, err
	} else if !empty {
		return nil, formatDamaged(store.path(formatFile), "it is missing, yet the folder has pages or tables")
	}
	return store, store.markFormat()
}

func formatDamaged(path, how string) error {
	return &DamageError{path, errors.New(how), fmt.Sprintf("write %d in it if this version of harvest made the store", Format)}
}

func (s *Store) isEmpty() (bool, error) {
	pages, pagesErr := s.pages().editions()
	tables, tablesErr := s.tables().editions()
	return len(pages)+len(tables) == 0, errors.Join(pagesErr, tablesErr)
}

func (s *Store) path(name string) string { return filepath.Join(s.dir, name) }

// markFormat comes before the first write, to keep older programs out.
func (s *Store) markFormat() error {
	if s.format == Format {
		return nil
	}
	if err := replaceFile(s.path(formatFile), fmt.Appendln(nil, Format)); err != nil {
		return err
	}
	s.format = Format
	return nil
}

func replaceFile(path string, contents []byte) error {
	return renameio.WriteFile(path, contents, 0o644, renameio.WithTempDir(filepath.Dir(path)))
}

// ScheduleKept returns the time that KeepSchedule was last given, or the zero time if that cannot be read.
func (s *Store) ScheduleKept() time.Time {
	text, _ := os.ReadFile(s.path(scheduleFile))
	kept, _ := time.Parse(time.RFC3339, strings.TrimSpace(string(text)))
	return kept
}

// KeepSchedule notes that no harvest which was due by this time is still owed.
func (s *Store) KeepSchedule(until time.Time) error {
	return replaceFile(s.path(scheduleFile), fmt.Appendln(nil, until.UTC().Format(time.RFC3339)))
}
