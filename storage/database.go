package storage

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/options"
	"github.com/dustin/go-humanize"
	"golang.org/x/sys/unix"
)

const (
	// batchBytes and batchEntries keep a transaction well under Badger's limit, which is 15% of the memory table.
	batchBytes   = 1 << 20
	batchEntries = 10_000

	// Badger writes through memory maps, where a full disk is a crash and not an error. So nothing is written
	// without leastRoom, and as much again as the database has, up to mostRoom, for Badger to compact it.
	leastRoom, mostRoom = 8 << 20, 256 << 20
)

// ErrDiskFull says that a write was not begun, for want of room.
var ErrDiskFull = errors.New("the disk is full")

// freeSpace is a variable so that tests can fill the disk.
var freeSpace = func(dir string) (int64, error) {
	var stat unix.Statfs_t
	err := unix.Statfs(dir, &stat)
	return int64(stat.Bavail * uint64(stat.Bsize)), err
}

func needRoom(dir string, bytes int64) error {
	free, err := freeSpace(dir)
	if err == nil && free < bytes {
		return fmt.Errorf("%w: %s has %s free and needs %s; the last table is kept", ErrDiskFull, dir, humanize.IBytes(uint64(free)), humanize.IBytes(uint64(bytes)))
	}
	return err
}

// dataSize is the bytes in a database's tables and value logs, without the holes that a kill leaves in a log.
func dataSize(dir string) (size int64) {
	entries, _ := os.ReadDir(dir) // a folder that cannot be read fails to open, with a better message
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && (filepath.Ext(entry.Name()) == ".sst" || filepath.Ext(entry.Name()) == ".vlog") {
			const blockSize = 512
			size += min(info.Size(), blockSize*info.Sys().(*syscall.Stat_t).Blocks)
		}
	}
	return size
}

// Badger's own sizes reach 1.5 GB of memory, and make files of 2 GiB.
func badgerOptions(dir string, memTable int64) badger.Options {
	return badger.DefaultOptions(dir).WithLogger(nil).WithMetricsEnabled(false).WithDetectConflicts(false).
		WithMemTableSize(memTable).WithNumMemtables(2).WithNumCompactors(2).WithBlockCacheSize(8 << 20).
		WithValueThreshold(256 << 10).WithValueLogFileSize(16 << 20).WithBlockSize(32 << 10).
		WithChecksumVerificationMode(options.OnBlockRead).WithVerifyValueChecksum(true)
}

// openRecovering opens a database that a kill may have left open.
func openRecovering(dir string, memTable int64) (*badger.DB, error) {
	// A kill can leave a log that was created but never sized, on which Badger would fail.
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.Size() == 0 && (filepath.Ext(entry.Name()) == ".mem" || filepath.Ext(entry.Name()) == ".vlog") {
			if err := os.Remove(filepath.Join(dir, entry.Name())); err != nil {
				return nil, err
			}
		}
	}
	return badger.Open(badgerOptions(dir, memTable))
}

// database is a Badger database that is open for writing, in batches. It is safe for concurrent use.
type database struct {
	db  *badger.DB
	dir string

	mu             sync.Mutex
	batch          *badger.Txn
	bytes, entries int
	// size is what it had when it was opened, and written what has been committed since.
	size, written int64
	// failed is the first failure to commit. No later write may be kept once an earlier one is lost.
	failed error
}

func openWritable(dir string, memTable int64) (*database, error) {
	d := &database{dir: dir, size: dataSize(dir)}
	if err := d.needRoom(); err != nil {
		return nil, err
	}
	if err := os.RemoveAll(filepath.Join(dir, sealFile)); err != nil {
		return nil, err
	}
	var err error
	if d.db, err = openRecovering(dir, memTable); err != nil {
		return nil, fmt.Errorf("cannot open %s: %w", dir, err)
	}
	d.batch = d.db.NewTransaction(true)
	return d, nil
}

func (d *database) needRoom() error {
	return needRoom(filepath.Dir(d.dir), leastRoom+2*int64(d.bytes)+min(d.size+d.written, mostRoom))
}

// pair is a key and its value. A nil value deletes the key.
type pair struct{ key, value []byte }

// write puts pairs into one transaction.
func (d *database) write(pairs ...pair) (err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, kv := range pairs {
		if kv.value == nil {
			err = d.batch.Delete(kv.key)
		} else {
			err = d.batch.Set(kv.key, kv.value)
		}
		if err != nil {
			return err
		}
		d.bytes, d.entries = d.bytes+len(kv.key)+len(kv.value), d.entries+1
	}
	return d.commitIfFull()
}

func (d *database) commitIfFull() error {
	if d.bytes < batchBytes && d.entries < batchEntries {
		return d.failed
	}
	return d.commit()
}

func (d *database) commit() error {
	if d.failed == nil && d.bytes > 0 {
		if d.failed = d.needRoom(); d.failed == nil {
			d.failed, d.written = d.batch.Commit(), d.written+int64(d.bytes)
		}
	}
	d.batch.Discard()
	d.batch, d.bytes, d.entries = d.db.NewTransaction(true), 0, 0
	return d.failed
}

// flush makes all that was written durable and visible.
func (d *database) flush() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if err := d.commit(); err != nil {
		return err
	}
	return d.db.Sync()
}

// close drops what was not flushed, seals the database, and then calls closed.
// Closing writes too, so on a full disk it is put off until there is room. To exit before then is as safe as a kill.
func (d *database) close(closed func()) error {
	d.batch.Discard()
	hasRoom := func() error {
		return needRoom(filepath.Dir(d.dir), leastRoom/4+min(d.written, 2*d.db.Opts().MemTableSize))
	}
	finish := func() error {
		defer closed()
		if err := d.db.Close(); err != nil {
			return err
		}
		return writeSeal(d.dir)
	}
	err := hasRoom()
	if !errors.Is(err, ErrDiskFull) {
		return finish()
	}
	go func() {
		for errors.Is(hasRoom(), ErrDiskFull) {
			time.Sleep(100 * time.Millisecond)
		}
		_ = finish() // the caller has had its error, and the next open recovers
	}()
	return err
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
