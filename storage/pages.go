package storage

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dgraph-io/badger/v4"
	"github.com/gofrs/flock"

	"example.com/harvest/patterns"
	"example.com/harvest/tagger"
)

// The keys of the pages database:
//
//	p/URL NUL PART   a Record, as JSON
//	d/URL NUL PART   its tagged text (codec.go)
//	s/URL NUL PART   its tables, lists and structured data, if the Record says that it has any (codec.go)
//
// PART is empty for a page, a number for a further record with the same URL,
// and "~" and a hash for a passage that is retained from an earlier version. frontier.go has further keys.
const (
	recordPrefix    = "p/"
	documentPrefix  = "d/"
	structurePrefix = "s/"

	pagesMemTable = 32 << 20
	// batchBytes and batchEntries keep a transaction well under Badger's limit, which is 15% of the memory table.
	batchBytes   = 2 << 20
	batchEntries = 10_000
)

// Record is what is known of a stored page, apart from its text.
type Record struct {
	URL  string `json:"url"`
	Part string `json:"part,omitempty"`
	// Canonical is the URL of which the page says that it is a copy.
	Canonical string    `json:"canonical,omitempty"`
	Title     string    `json:"title,omitempty"`
	Published time.Time `json:"published,omitzero"`
	// Digest is that of the page's content, and Model the id of the model that tagged it.
	Digest   string    `json:"digest"`
	Model    string    `json:"model"`
	LastSeen time.Time `json:"last_seen"`
	// Structured says that a structure is stored with the text. Put sets it.
	Structured bool `json:"structured,omitempty"`
}

// RetainedMark starts the Part of a passage that its page no longer has.
const RetainedMark = "~"

// Retained reports whether the record is such a passage.
func (r Record) Retained() bool { return strings.HasPrefix(r.Part, RetainedMark) }

func (r Record) key(prefix string) []byte { return []byte(prefix + r.URL + "\x00" + r.Part) }

// Content is the tagged text of a page, and its structure if it has one.
type Content struct {
	Document  *tagger.Document
	Structure *patterns.Structure
}

// Entry is a record and its content. A nil Document leaves the stored content as it is.
type Entry struct {
	Record
	Content
}

// BusyError says that another harvest holds the store.
type BusyError struct{ Dir, Holder string }

func (e *BusyError) Error() string {
	return fmt.Sprintf("another harvest is using %s (%s)", e.Dir, e.Holder)
}

// Pages is the pages database, held by one harvest. It is safe for concurrent use.
type Pages struct {
	db   *badger.DB
	lock *flock.Flock

	mu             sync.Mutex
	batch          *badger.Txn
	bytes, entries int
}

// Hold takes the store for a harvest, or fails with a BusyError.
func (s *Store) Hold() (*Pages, error) {
	path := filepath.Join(s.dir, "harvest.lock")
	lock := flock.New(path)
	if got, err := lock.TryLock(); err != nil {
		return nil, err
	} else if !got {
		holder, _ := os.ReadFile(path + ".holder") // only for the message
		return nil, &BusyError{s.dir, string(holder)}
	}
	holder := fmt.Appendf(nil, "process %d, since %s", os.Getpid(), time.Now().Format(time.DateTime))
	if err := os.WriteFile(path+".holder", holder, 0o644); err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	if err := s.upgrade(); err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	db, err := s.openBadger("pages", pagesMemTable)
	if err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	return &Pages{db: db, lock: lock, batch: db.NewTransaction(true)}, nil
}

// Close saves what was put, and lets the next harvest in.
func (p *Pages) Close() error {
	err := p.Flush()
	p.batch.Discard()
	return errors.Join(err, p.db.Close(), p.lock.Unlock())
}

// Record returns the stored record with the same URL and part, as of the last Flush or later.
func (p *Pages) Record(like Record) (stored Record, found bool, err error) {
	err = p.db.View(func(txn *badger.Txn) error {
		value, err := valueOf(txn, like.key(recordPrefix))
		if err != nil {
			return err
		}
		return json.Unmarshal(value, &stored)
	})
	if errors.Is(err, badger.ErrKeyNotFound) {
		return stored, false, nil
	}
	return stored, err == nil, err
}

// Content returns what is stored of a record.
func (p *Pages) Content(r Record) (Content, error) {
	stored := Stored{Record: r}
	err := p.db.View(func(txn *badger.Txn) (err error) {
		if stored.document, err = valueOf(txn, r.key(documentPrefix)); err != nil {
			return err
		}
		return stored.readStructure(txn)
	})
	if err != nil {
		return Content{}, fmt.Errorf("%s: %w", r.URL, err)
	}
	return stored.Content()
}

func valueOf(txn *badger.Txn, key []byte) ([]byte, error) {
	item, err := txn.Get(key)
	if err != nil {
		return nil, err
	}
	return item.ValueCopy(nil)
}

// Put stores the entries in order. A record and its content are stored together or not at all.
func (p *Pages) Put(entries ...Entry) error {
	for _, entry := range entries {
		pairs, err := entry.pairs()
		if err == nil {
			err = p.write(pairs...)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// pair is a key and its value. A nil value deletes the key.
type pair struct{ key, value []byte }

func (e Entry) pairs() (pairs []pair, err error) {
	if e.Document != nil {
		pairs = append(pairs, pair{e.key(documentPrefix), encodeDocument(e.Document)})
		structure := pair{key: e.key(structurePrefix)}
		if e.Structure != nil {
			if structure.value, err = encodeStructure(e.Structure); err != nil {
				return nil, err
			}
		}
		if e.Structured || e.Structure != nil {
			pairs = append(pairs, structure)
		}
		e.Structured = e.Structure != nil
	}
	record, err := json.Marshal(e.Record)
	return append(pairs, pair{e.key(recordPrefix), record}), err
}

// write puts pairs into one transaction.
func (p *Pages) write(pairs ...pair) (err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, kv := range pairs {
		if kv.value == nil {
			err = p.batch.Delete(kv.key)
		} else {
			err = p.batch.Set(kv.key, kv.value)
		}
		if err != nil {
			return err
		}
		p.bytes, p.entries = p.bytes+len(kv.key)+len(kv.value), p.entries+1
	}
	return p.commitIfFull()
}

func (p *Pages) commitIfFull() error {
	if p.bytes < batchBytes && p.entries < batchEntries {
		return nil
	}
	return p.commit()
}

func (p *Pages) commit() error {
	err := p.batch.Commit()
	p.batch, p.bytes, p.entries = p.db.NewTransaction(true), 0, 0
	return err
}

// Flush makes all that was put durable and visible.
func (p *Pages) Flush() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if err := p.commit(); err != nil {
		return err
	}
	return p.db.Sync()
}

// Stored is a record whose content has been read but not yet decoded, which another goroutine may do.
type Stored struct {
	Record
	document, structure []byte
}

func (s *Stored) readStructure(txn *badger.Txn) (err error) {
	if s.Structured {
		s.structure, err = valueOf(txn, s.key(structurePrefix))
	}
	return err
}

// Content decodes it.
func (s Stored) Content() (content Content, err error) {
	if content.Document, err = decodeDocument(s.document); err == nil {
		content.Structure, err = decodeStructure(s.structure)
	}
	if err != nil {
		return Content{}, fmt.Errorf("%s: %w", s.URL, err)
	}
	return content, nil
}

// Each calls visit with every stored page and passage, ordered by URL.
func (p *Pages) Each(visit func(Stored) error) error {
	return p.db.View(func(txn *badger.Txn) error {
		documents := txn.NewIterator(badger.IteratorOptions{Prefix: []byte(documentPrefix)})
		defer documents.Close()
		documents.Rewind()
		return scan(txn, recordPrefix, func(key, value []byte) (err error) {
			var stored Stored
			if err := json.Unmarshal(value, &stored.Record); err != nil {
				return fmt.Errorf("%w: %w", errDamaged, err)
			}
			if !documents.Valid() || !slices.Equal(documents.Item().Key()[len(documentPrefix):], key) {
				return fmt.Errorf("%s: %w", stored.URL, errDamaged)
			}
			if stored.document, err = documents.Item().ValueCopy(nil); err != nil {
				return err
			}
			if err := stored.readStructure(txn); err != nil {
				return fmt.Errorf("%s: %w: %w", stored.URL, errDamaged, err)
			}
			documents.Next()
			return visit(stored)
		})
	})
}
