package storage

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"example.com/harvest/snowball"
)

// A backup is a zip file of FORMAT, VERDICTS and the newest edition of both databases, so unpacking one also gives a store.

// unpacked is the folder of a store in which a backup is checked.
const unpacked = "restore.draft"

// ErrNotEmpty says that a backup would replace the results of harvests.
var ErrNotEmpty = errors.New("the store is not empty")

// Backup writes the whole store, once no harvest is using it. It refuses a damaged one.
func (s *Store) Backup(ctx context.Context, w io.Writer) error {
	release, err := s.awaitLock(ctx, pagesLock)
	if err != nil {
		return err
	}
	defer release()
	pages, err := s.sealPages()
	if err != nil {
		return err
	}
	last, err := s.read(nil)
	if err != nil {
		return err
	}
	paths := []string{s.path(formatFile)}
	if verdicts, err := s.Verdicts(); err != nil {
		return err
	} else if len(verdicts) > 0 {
		paths = append(paths, s.path(verdictsFile))
	}
	for _, dir := range []string{pages, s.tables().path(last.number)} {
		entries, err := os.ReadDir(dir)
		if err != nil && !errors.Is(err, os.ErrNotExist) {
			return err
		}
		for _, entry := range entries {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	archive := zip.NewWriter(w)
	for _, path := range paths {
		if err := cmp.Or(ctx.Err(), s.pack(archive, path)); err != nil {
			return err
		}
	}
	return archive.Close()
}

func (s *Store) pack(archive *zip.Writer, path string) error {
	name, err := filepath.Rel(s.dir, path)
	if err != nil {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	w, err := archive.Create(filepath.ToSlash(name))
	if err == nil {
		_, err = io.Copy(w, file)
	}
	return err
}

// Restore puts the backup at path in the place of the store in dir, which may be damaged, and returns its catalog.
// Unless replace is set, the store must be empty. Nothing is replaced until all of the backup has been checked.
func Restore(ctx context.Context, path, dir string, replace bool) (Catalog, error) {
	archive, err := zip.OpenReader(path)
	if errors.Is(err, zip.ErrFormat) {
		return Catalog{}, fmt.Errorf("%s is not a backup, or is cut short", path)
	} else if err != nil {
		return Catalog{}, err
	}
	defer archive.Close()
	s, err := OpenOrCreate(dir)
	if errors.As(err, new(*DamageError)) {
		s = &Store{dir: dir}
	} else if err != nil {
		return Catalog{}, err
	}
	release, err := s.claim(ctx)
	if err != nil {
		return Catalog{}, err
	}
	defer release()
	if empty, err := s.isEmpty(); err != nil {
		return Catalog{}, err
	} else if !empty && !replace {
		return Catalog{}, fmt.Errorf("%s: %w", dir, ErrNotEmpty)
	}
	defer os.RemoveAll(s.path(unpacked))
	backup, err := unpack(archive, s.path(unpacked))
	if err != nil {
		return Catalog{}, fmt.Errorf("cannot restore %s, so the store is as it was: %w", path, err)
	}
	if err := cmp.Or(ctx.Err(), s.markFormat()); err != nil {
		return Catalog{}, err
	}
	if err := s.writeEdition(backup.catalog.Last, backup.tables); err != nil {
		return Catalog{}, err
	}
	if err := s.withLocked(verdictsLock, func() error { return s.writeVerdicts(backup.verdicts) }); err != nil {
		return Catalog{}, err
	}
	return backup.catalog, s.pages().adopt(backup.pages)
}

// checked is what a backup holds. Its pages are in the folder of that name.
type checked struct {
	edition
	pages    string
	verdicts snowball.Verdicts
}

func unpack(archive *zip.ReadCloser, dir string) (c checked, err error) {
	if err := os.RemoveAll(dir); err != nil {
		return c, err
	}
	if err := os.CopyFS(dir, archive); err != nil {
		return c, err
	}
	backup, err := Open(dir)
	if errors.Is(err, ErrNoStore) {
		return c, errors.New("it holds no store")
	} else if err != nil {
		return c, err
	}
	if c.pages, err = backup.sealPages(); err != nil {
		return c, err
	}
	if err := syncFiles(c.pages); err != nil {
		return c, err
	}
	if c.verdicts, err = backup.Verdicts(); err != nil {
		return c, err
	}
	c.edition, err = backup.read(whole)
	return c, err
}

// syncFiles makes a folder durable, before the one that it replaces is removed.
func syncFiles(dir string) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		err = errors.Join(err, syncPath(filepath.Join(dir, entry.Name())))
	}
	return errors.Join(err, syncPath(dir))
}
