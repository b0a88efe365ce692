package storage

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/gofrs/flock"
)

// The locks, in the order in which they are taken. The system frees them when a process dies.
const (
	// harvestLock is held by the one harvest, even while it waits for the pages.
	harvestLock = "harvest.lock"
	// pagesLock is held by whoever has the pages open, or writes an edition.
	pagesLock = "pages.lock"
	// tablesLock is held while an edition of the tables is read, or put in place.
	tablesLock = "tables.lock"
	// verdictsLock is held while the verdicts are changed.
	verdictsLock = "verdicts.lock"
	// holderSuffix makes the name of the file that says who holds a lock.
	holderSuffix = ".holder"
)

// BusyError says that another harvest holds the store.
type BusyError struct{ Dir, Holder string }

func (e *BusyError) Error() string {
	return fmt.Sprintf("another harvest is using %s (%s)", e.Dir, e.Holder)
}

func (s *Store) tryLock(name string) (release func(), err error) {
	lock := flock.New(s.path(name))
	if got, err := lock.TryLock(); err != nil {
		return nil, err
	} else if !got {
		holder, _ := os.ReadFile(lock.Path() + holderSuffix) // only for the message
		return nil, &BusyError{s.dir, string(holder)}
	}
	return sign(lock), nil
}

func (s *Store) awaitLock(ctx context.Context, name string) (release func(), err error) {
	lock := flock.New(s.path(name))
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return nil, err
	}
	return sign(lock), nil
}

// sign names this process as the holder. That is only for a message, so a full disk need not stop it.
func sign(lock *flock.Flock) (release func()) {
	host, _ := os.Hostname()
	holder := fmt.Appendf(nil, "process %d on %s, since %s", os.Getpid(), host, time.Now().Format(time.DateTime))
	_ = os.WriteFile(lock.Path()+holderSuffix, holder, 0o644)
	return func() { _ = lock.Close() }
}

// claim takes the harvest's lock, and waits for that of the pages.
func (s *Store) claim(ctx context.Context) (release func(), err error) {
	releaseHarvest, err := s.tryLock(harvestLock)
	if err != nil {
		return nil, err
	}
	releasePages, err := s.awaitLock(ctx, pagesLock)
	if err != nil {
		releaseHarvest()
		return nil, err
	}
	return func() { releasePages(); releaseHarvest() }, nil
}

// withLocked waits its turn at a lock that is never held for long, and calls use.
func (s *Store) withLocked(name string, use func() error) error {
	lock := flock.New(s.path(name))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	return use()
}
