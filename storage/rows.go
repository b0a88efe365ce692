package storage

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"iter"
	"slices"

	"github.com/dgraph-io/badger/v4"
)

// Rows are kept in blocks, each with an index, so that a lookup decodes only the blocks that may have its keys:
//
//	KIND/NUMBER/b/BLOCK  a list of rows, as transcode.go and fields.go code it
//	KIND/NUMBER/i/BLOCK  the CRC-32 of each key of each row, in four bytes
//
// NUMBER is that of the relation. It and BLOCK have ten digits.

// blockBytes is the size from which a block ends, once the first key of its rows changes.
const blockBytes = 32 << 10

// rowKind says how one type of row is kept.
type rowKind[T any] struct {
	name   string
	fields func(*coder, *T)
	keys   func(*T, []string) []string
	// bytes guesses the size of a row.
	bytes func(*T) int
}

func (k rowKind[T]) prefix(number int, part string) string {
	return fmt.Sprintf("%s/%010d/%s/", k.name, number, part)
}

func hashKey(key string) uint32 { return crc32.ChecksumIEEE([]byte(key)) }

func (k rowKind[T]) write(put func(key, value []byte) error, number int, rows iter.Seq[T]) error {
	var (
		block         []T
		index         []byte
		keys          []string
		last          string
		bytes, blocks int
		row           T // one for all, as its address escapes
	)
	flush := func() error {
		if len(block) == 0 {
			return nil
		}
		key := func(part string) []byte { return fmt.Appendf(nil, "%s%010d", k.prefix(number, part), blocks) }
		packed := encode(func(c *coder) { list(c, &block, func(row *T) { k.fields(c, row) }) })
		err := errors.Join(put(key("b"), packed), put(key("i"), index))
		block, index, bytes, blocks = block[:0], nil, 0, blocks+1
		return err
	}
	for row = range rows {
		if keys = k.keys(&row, keys[:0]); bytes >= blockBytes && (keys[0] != last || bytes >= 100*blockBytes) {
			if err := flush(); err != nil {
				return err
			}
		}
		for _, key := range keys {
			index = binary.LittleEndian.AppendUint32(index, hashKey(key))
		}
		block, bytes, last = append(block, row), bytes+k.bytes(&row), keys[0]
	}
	return flush()
}

// decode appends the rows of a block.
func (k rowKind[T]) decode(rows []T, block []byte) ([]T, error) {
	err := decode(block, func(c *coder) {
		for range c.count(0, len(c.in)) {
			rows = append(rows, *new(T))
			k.fields(c, &rows[len(rows)-1])
		}
	})
	if err != nil {
		return nil, fmt.Errorf("a block of %s cannot be read", k.name)
	}
	return rows, nil
}

// all returns every row, in order. expected is about how many there are.
func (k rowKind[T]) all(txn *badger.Txn, number, expected int) (rows []T, err error) {
	rows = slices.Grow(rows, max(expected, 0))
	err = scan(txn, k.prefix(number, "b"), func(_, block []byte) (err error) {
		rows, err = k.decode(rows, block)
		return err
	})
	return rows, err
}

// some returns the rows that have one of the keys, in order, among others.
func (k rowKind[T]) some(txn *badger.Txn, number int, keys []string) (rows []T, err error) {
	if len(keys) == 0 {
		return nil, nil
	}
	wanted := map[uint32]bool{}
	var sieve [1 << 16]bool // spares most hashes the map
	for _, key := range keys {
		wanted[hashKey(key)], sieve[uint16(hashKey(key))] = true, true
	}
	err = scan(txn, k.prefix(number, "i"), func(block, index []byte) error {
		for ; len(index) >= 4; index = index[4:] {
			if hash := binary.LittleEndian.Uint32(index); !sieve[uint16(hash)] || !wanted[hash] {
				continue
			}
			item, err := txn.Get(append([]byte(k.prefix(number, "b")), block...))
			if err != nil {
				return err
			}
			return item.Value(func(block []byte) (err error) {
				rows, err = k.decode(rows, block)
				return err
			})
		}
		return nil
	})
	return rows, err
}
