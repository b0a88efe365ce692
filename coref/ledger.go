package coref

import (
	"hash/maphash"
	"iter"
)

// ledger counts texts, each under an owner that is itself an entry. A large corpus has millions, most of them met once,
// so it holds no pointers for the collector to follow. The zero value is ready.
type ledger struct {
	entries []entry
	texts   []byte
	// index finds an entry by its hash, or by the first free number after that. It lacks each owner's first.
	index map[uint64]line
}

// line numbers an entry. Line 0 owns those that have no other owner, and otherwise means none.
type line int32

type entry struct {
	textEnd int // its text starts where that of the entry before ends
	// first is the first entry that it owns, and next the one after it under its owner.
	owner, first, next line
	// pages counts its uses, and legal those of them with a legal form.
	pages, legal int32
	kind         entryKind
}

type entryKind uint8

const (
	// A core is the key of a thing or a person. It gathers the spellings that differ only in case, punctuation and legal form.
	thingCore entryKind = iota
	personCore
	// The rest are owned by a core: its spellings, the spellings that pages expanded to it, and the keys that pages expanded it to.
	ownSpelling
	shortForm
	expansion
)

func coreKind(person bool) entryKind {
	if person {
		return personCore
	}
	return thingCore
}

var ledgerSeed = maphash.MakeSeed()

func (l *ledger) bytes(at line) []byte { return l.texts[l.entries[at-1].textEnd:l.entries[at].textEnd] }

func (l *ledger) text(at line) string { return string(l.bytes(at)) }

// find returns an entry, or else 0 and the place in the index that it would take.
func (l *ledger) find(owner line, kind entryKind, text string) (at line, hash uint64) {
	is := func(at line) bool {
		return l.entries[at].owner == owner && l.entries[at].kind == kind && string(l.bytes(at)) == text
	}
	if len(l.entries) == 0 || l.entries[owner].first == 0 {
		return 0, 0
	} else if first := l.entries[owner].first; is(first) {
		return first, 0
	}
	const odd = 0x9e3779b97f4a7c15
	for hash = maphash.String(ledgerSeed, text) + (uint64(owner)<<8|uint64(kind))*odd; ; hash++ {
		if at = l.index[hash]; at == 0 || is(at) {
			return at, hash
		}
	}
}

// enter finds an entry, or makes it.
func (l *ledger) enter(owner line, kind entryKind, text string) line {
	at, hash := l.find(owner, kind, text)
	if at != 0 {
		return at
	} else if l.index == nil {
		l.entries, l.index = make([]entry, 1), map[uint64]line{}
	}
	at, l.texts = line(len(l.entries)), append(l.texts, text...)
	l.entries = append(l.entries, entry{textEnd: len(l.texts), owner: owner, kind: kind})
	if first := l.entries[owner].first; first == 0 {
		l.entries[owner].first = at
	} else {
		l.index[hash], l.entries[at].next, l.entries[first].next = at, l.entries[first].next, at
	}
	return at
}

// count adds a page to an entry.
func (l *ledger) count(owner line, kind entryKind, text string) {
	at := l.enter(owner, kind, text)
	l.entries[at].pages++
}

// under yields an owner's entries of one kind, in no order.
func (l *ledger) under(owner line, kind entryKind) iter.Seq[line] {
	return func(yield func(line) bool) {
		for at := l.entries[owner].first; at != 0; at = l.entries[at].next {
			if l.entries[at].kind == kind && !yield(at) {
				return
			}
		}
	}
}
