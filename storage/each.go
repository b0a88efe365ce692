package storage

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/dgraph-io/badger/v4"
)

// Records calls visit with the record of every stored page and passage.
func (p *Pages) Records(visit func(Record)) error {
	return p.db.View(func(txn *badger.Txn) error {
		return scan(txn, recordPrefix, func(_, value []byte) error {
			var r Record
			if err := json.Unmarshal(value, &r); err != nil {
				return pagesDamaged(p.dir, err)
			}
			visit(r)
			return nil
		})
	})
}

// Each calls visit with every stored page and passage, ordered by URL.
func (p *Pages) Each(visit func(Stored) error) error {
	return p.Survey(func(Record, Findings) bool { return false }, visit)
}

// Survey is Each, but it leaves out the content of a page whose findings suffice.
func (p *Pages) Survey(suffice func(Record, Findings) bool, visit func(Stored) error) (err error) {
	for from := []byte(recordPrefix); from != nil && err == nil; {
		err = p.db.View(func(txn *badger.Txn) (err error) {
			from, err = p.surveyFrom(txn, from, suffice, visit)
			return err
		})
	}
	return err
}

// stretch is how many pages one transaction reads. While it is open, files that Badger has replaced stay on disk and in memory.
// It is a variable so that tests can shorten it.
var stretch = 2000

// surveyFrom returns the key of the record that comes after its stretch, or nil.
func (p *Pages) surveyFrom(txn *badger.Txn, from []byte, suffice func(Record, Findings) bool, visit func(Stored) error) ([]byte, error) {
	records := txn.NewIterator(badger.IteratorOptions{Prefix: []byte(recordPrefix)})
	defer records.Close()
	findings, linked, documents := newCursor(txn, findingsPrefix), newCursor(txn, linkedPrefix), newCursor(txn, documentPrefix)
	defer findings.Close()
	defer linked.Close()
	defer documents.Close()
	read := func(key []byte) (stored Stored, err error) {
		if err := records.Item().Value(func(value []byte) error { return json.Unmarshal(value, &stored.Record) }); err != nil {
			return stored, pagesDamaged(p.dir, err)
		}
		found, err := findings.get(key)
		if err != nil {
			return stored, err
		}
		stored.Findings = readFindings(found)
		if stored.Sufficient = suffice(stored.Record, stored.Findings); stored.Sufficient {
			return stored, nil
		}
		if found, err = linked.get(key); err != nil {
			return stored, err
		}
		stored.Linked = readLinked(found)
		if stored.document, err = documents.get(key); err != nil {
			return stored, err
		} else if stored.document == nil {
			return stored, pagesDamaged(p.dir, fmt.Errorf("the text of %s is missing", stored.URL))
		}
		if err := stored.readStructure(txn); err != nil {
			return stored, pagesDamaged(p.dir, fmt.Errorf("%s: %w", stored.URL, err))
		}
		return stored, nil
	}
	records.Seek(from)
	for left := stretch; records.Valid(); records.Next() {
		if left--; left < 0 {
			return records.Item().KeyCopy(nil), nil
		}
		stored, err := read(records.Item().Key()[len(recordPrefix):])
		if err == nil {
			err = visit(stored)
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// cursor reads keys of one prefix in rising order. Badger unpacks a whole block to seek, and nothing to step on.
type cursor struct {
	*badger.Iterator
	prefix  string
	started bool
}

func newCursor(txn *badger.Txn, prefix string) *cursor {
	return &cursor{Iterator: txn.NewIterator(badger.IteratorOptions{Prefix: []byte(prefix)}), prefix: prefix}
}

// get returns a copy of the key's value, or nil.
func (c *cursor) get(key []byte) ([]byte, error) {
	const nearby = 8
	behind := func() bool { return c.Valid() && bytes.Compare(c.Item().Key()[len(c.prefix):], key) < 0 }
	for steps := 0; steps < nearby && behind(); steps++ {
		c.Next()
	}
	if !c.started || behind() {
		c.started = true
		c.Seek(append([]byte(c.prefix), key...))
	}
	if !c.Valid() || !bytes.Equal(c.Item().Key()[len(c.prefix):], key) {
		return nil, nil
	}
	return c.Item().ValueCopy(nil)
}
