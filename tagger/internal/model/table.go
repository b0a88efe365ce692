package model

import (
	"maps"
	"slices"
)

// Key is the hash of a word, a name or a feature.
type Key uint32

// emptyKey starts every hash.
const emptyKey Key = 2166136261

// then extends the key with text (FNV-1a).
func (k Key) then(text string) Key {
	for i := range len(text) {
		k = (k ^ Key(text[i])) * 16777619
	}
	return k
}

// with extends the key with a number or another key.
func (k Key) with(n uint32) Key {
	k = (k ^ Key(n)) * 0x9e3779b1
	return k ^ k>>15
}

// Table maps keys to numbers. It is two sorted slices and not a map, so that it loads in milliseconds.
type Table struct {
	Keys   []Key
	Values []uint64
	// starts[b] is the position of the first key whose top bits are b or more.
	starts []int32
}

const bucketBits = 17

func newTable(entries map[Key]uint64) Table {
	t := Table{Keys: slices.Sorted(maps.Keys(entries))}
	for _, key := range t.Keys {
		t.Values = append(t.Values, entries[key])
	}
	t.index()
	return t
}

func (t *Table) index() {
	t.starts = make([]int32, 1<<bucketBits+1)
	for _, key := range t.Keys {
		t.starts[key>>(32-bucketBits)+1]++
	}
	for b := 1; b < len(t.starts); b++ {
		t.starts[b] += t.starts[b-1]
	}
}

// get returns the key's value, or 0.
func (t *Table) get(key Key) uint64 {
	bucket := key >> (32 - bucketBits)
	for i := t.starts[bucket]; i < t.starts[bucket+1]; i++ {
		if t.Keys[i] == key {
			return t.Values[i]
		}
	}
	return 0
}

// field is a run of bits in a table's value.
type field struct{ shift, width uint }

func (f field) of(value uint64) int { return int(value >> f.shift & (1<<f.width - 1)) }

func (f field) holding(n int) uint64 { return uint64(n) & (1<<f.width - 1) << f.shift }
