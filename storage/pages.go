package storage

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/dgraph-io/badger/v4"

	"example.com/harvest/patterns"
	"example.com/harvest/tagger"
)

// The keys of the pages database:
//
//	p/URL NUL PART   a Record, as JSON
//	d/URL NUL PART   its tagged text (codec.go)
//	s/URL NUL PART   its tables, lists and structured data, if the Record says that it has any (codec.go)
//	m/URL NUL PART   what matching found in it, which may be missing or out of date (findings.go)
//	n/URL NUL PART   its references, likewise
//
// PART is empty for a page, a number for a further record with the same URL,
// and "~" and a hash for a passage that is retained from an earlier version. frontier.go has further keys.
const (
	recordPrefix    = "p/"
	documentPrefix  = "d/"
	structurePrefix = "s/"
	findingsPrefix  = "m/"
	linkedPrefix    = "n/"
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
	Digest string `json:"digest"`
	Model  string `json:"model"`
	// Print tells the bytes of a file that gave the page, so that they need not be read again.
	Print uint64 `json:"print,omitempty"`
	// FirstSeen is when the URL first gave a page. Formats 1 and 2 did not keep it.
	FirstSeen time.Time `json:"first_seen,omitzero"`
	LastSeen  time.Time `json:"last_seen"`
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

// Pages is the pages database, which one command holds at a time. It is safe for concurrent use.
type Pages struct {
	*database
	store   *Store
	release func()

	finish func() error
	closed chan struct{}
}

// Hold takes the pages for a short while, or fails with a BusyError. A harvest that starts meanwhile waits.
func (s *Store) Hold() (*Pages, error) {
	release, err := s.tryLock(pagesLock)
	if err != nil {
		return nil, err
	}
	return s.openPages(release)
}

// Claim takes the pages for a harvest. It fails with a BusyError if another harvest has them, and waits for anyone else.
func (s *Store) Claim(ctx context.Context) (*Pages, error) {
	release, err := s.claim(ctx)
	if err != nil {
		return nil, err
	}
	return s.openPages(release)
}

func (s *Store) openPages(release func()) (*Pages, error) {
	dir, err := s.prepare()
	var db *database
	if err == nil {
		db, err = openWritable(dir, s.pages().memTable)
	}
	if err != nil {
		release()
		return nil, err
	}
	p := &Pages{database: db, store: s, release: release, closed: make(chan struct{})}
	p.finish = sync.OnceValue(func() error {
		defer func() { p.database = nil }() // Badger keeps its buffers
		return cmp.Or(p.flush(), p.close(func() { close(p.closed) }))
	})
	return p, nil
}

// prepare brings the store up to this format, clears away what a kill left, and returns the checked folder of the pages.
func (s *Store) prepare() (dir string, err error) {
	if err := s.markFormat(); err != nil {
		return "", err
	}
	editions, err := s.pages().editions()
	if err != nil {
		return "", err
	}
	newest := append(editions, 1)[0]
	dir = s.pages().path(newest)
	if err := checkSeal(dir); errors.Is(err, fs.ErrPermission) {
		return "", err
	} else if err != nil && !errors.Is(err, errUnsealed) {
		return "", pagesDamaged(dir, err)
	}
	return dir, errors.Join(s.pages().prune(newest), os.RemoveAll(s.tables().draft()), os.RemoveAll(s.path(unpacked)), s.upgradeTables())
}

func pagesDamaged(dir string, cause error) error {
	return &DamageError{dir, cause, "delete that folder to crawl afresh; the table can still be exported"}
}

// Flush makes all that was put durable and visible.
func (p *Pages) Flush() error { return p.flush() }

// Finish saves what was put and frees the memory, but keeps other commands out. Only Close may follow.
func (p *Pages) Finish() error { return p.finish() }

// Close finishes, and lets the next command in.
func (p *Pages) Close() error {
	err := p.Finish()
	select {
	case <-p.closed:
		p.release()
	default: // the disk is full
		go func() { <-p.closed; p.release() }()
	}
	return err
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
		stored, err := entry.encode()
		if err == nil {
			err = p.put(stored, entry.Structured)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (e Entry) encode() (stored Stored, err error) {
	if stored.Record = e.Record; e.Document == nil {
		return stored, nil
	}
	if stored.document, stored.Structured = encodeDocument(e.Document), e.Structure != nil; stored.Structured {
		stored.structure, err = encodeStructure(e.Structure)
	}
	return stored, err
}

// put writes a record, and its content if it comes with any. hadStructure says that an earlier one may need deleting.
func (p *Pages) put(s Stored, hadStructure bool) error {
	record, err := json.Marshal(s.Record)
	if err != nil {
		return err
	}
	var pairs []pair
	if s.document != nil {
		if pairs = append(pairs, pair{s.key(documentPrefix), s.document}); hadStructure || s.Structured {
			pairs = append(pairs, pair{s.key(structurePrefix), s.structure})
		}
	}
	return p.write(append(pairs, pair{s.key(recordPrefix), record})...)
}

// Stored is a record whose content has been read but not yet decoded, which another goroutine may do.
type Stored struct {
	Record
	Findings Findings
	Linked   Linked
	// Sufficient says that the findings will do, so that the content and the references were left unread.
	Sufficient          bool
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
