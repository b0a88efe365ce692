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
func (p *Pages) Survey(suffice func(Record, Findings) bool, visit func(Stored) error) error {
	return p.db.View(func(txn *badger.Txn) error {
		findings, linked, documents := newCursor(txn, findingsPrefix), newCursor(txn, linkedPrefix), newCursor(txn, documentPrefix)
		defer linked.Close()
		defer findings.Close()
		defer documents.Close()
		return scan(txn, recordPrefix, func(key, value []byte) error {
			var stored Stored
			if err := json.Unmarshal(value, &stored.Record); err != nil {
				return pagesDamaged(p.dir, err)
			}
			found, err := findings.get(key)
			if err != nil {
				return err
			}
			if stored.Findings = readFindings(found); suffice(stored.Record, stored.Findings) {
				stored.Sufficient = true
				return visit(stored)
			}
			if found, err = linked.get(key); err != nil {
				return err
			}
			stored.Linked = readLinked(found)
			if stored.document, err = documents.get(key); err != nil {
				return err
			} else if stored.document == nil {
				return pagesDamaged(p.dir, fmt.Errorf("the text of %s is missing", stored.URL))
			}
			if err := stored.readStructure(txn); err != nil {
				return pagesDamaged(p.dir, fmt.Errorf("%s: %w", stored.URL, err))
			}
			return visit(stored)
		})
	})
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
