package tagger

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"example.com/harvest/tagger/english"
	"example.com/harvest/tagger/segment"
)

// Overlay holds names and types that the user supplies. They are laid over tagged text, so changing them
// needs no new tagging. The zero value adds nothing. Once filled, it is safe for concurrent use.
type Overlay struct {
	names map[string][]listedName // by folded first token
	// openings has the first two bytes of those tokens, which spares most words the look-up.
	openings [1 << 16]bool
	patterns []typedPattern
	defined  []Type
}

type listedName struct {
	tokens []string // folded
	typ    Type
}

type typedPattern struct {
	pattern *regexp.Regexp
	typ     Type
}

// BuiltInTypes are the types that a relation can use with no definition.
var BuiltInTypes = []Type{Organization, Location, Person}

// Types are the built-in types and those that the overlay adds.
func (o *Overlay) Types() []Type { return slices.Concat(BuiltInTypes, o.defined) }

func (o *Overlay) define(typ Type) {
	if !slices.Contains(o.Types(), typ) {
		o.defined = append(o.defined, typ)
	}
}

// AddName makes name a name of the type, in any letter case.
func (o *Overlay) AddName(typ Type, name string) {
	o.define(typ)
	listed := listedName{typ: typ}
	for _, token := range segment.Tokens(nil, name) {
		listed.tokens = append(listed.tokens, fold(token.In(name)))
	}
	if len(listed.tokens) == 0 {
		return
	}
	if o.names == nil {
		o.names = map[string][]listedName{}
	}
	if first := listed.tokens[0]; len(first) > 1 {
		o.openings[opening(first)] = true
	}
	o.names[listed.tokens[0]] = append(o.names[listed.tokens[0]], listed)
}

// AddPattern makes each match of pattern that covers whole tokens a name of the type.
func (o *Overlay) AddPattern(typ Type, pattern *regexp.Regexp) {
	o.define(typ)
	o.patterns = append(o.patterns, typedPattern{pattern, typ})
}

func fold(token string) string { return string(appendFolded(make([]byte, 0, 32), token)) }

func appendFolded(empty []byte, token string) []byte {
	if plain := english.AppendPlain(empty, token); len(plain) > 0 {
		return plain
	}
	return append(empty, strings.ReplaceAll(token, "’", "'")...)
}

// Names returns the document's names with the overlay's in place of those that they overlap.
// A name inside a longer one is left alone: the "Ford" of "Harrison Ford" is not the carmaker.
// Where the model gave the same tokens another type, that type becomes the runner-up.
func (o *Overlay) Names(doc *Document) []Name {
	found := append(o.listed(doc), o.matched(doc)...)
	if len(found) == 0 {
		return doc.Names
	}
	kept := found[:0]
	for _, name := range found {
		tagged, ok := doc.nameAround(name.Span)
		switch {
		case ok && tagged.Span == name.Span && tagged.Type != name.Type:
			name.RunnerUp, name.RunnerUpConfidence = tagged.Type, tagged.Confidence
		case ok && tagged.Span != name.Span && (tagged.Type != Other || slices.Contains(BuiltInTypes, name.Type)):
			continue
		}
		kept = append(kept, name)
	}
	slices.SortStableFunc(kept, func(a, b Name) int { return cmp.Compare(b.End-b.Start, a.End-a.Start) })
	return disjoint(append(kept, doc.Names...), len(doc.Tokens))
}

// nameAround returns the name that holds all of the tokens.
func (d *Document) nameAround(tokens Span) (Name, bool) {
	i, _ := slices.BinarySearchFunc(d.Names, tokens.End, func(name Name, end int32) int { return cmp.Compare(name.End, end) })
	if i < len(d.Names) && d.Names[i].Start <= tokens.Start {
		return d.Names[i], true
	}
	return Name{}, false
}

func (o *Overlay) listed(doc *Document) []Name {
	if len(o.names) == 0 {
		return nil
	}
	var found []Name
	var room [64]byte
	for _, sentence := range doc.Sentences {
		for start := sentence.Start; start < sentence.End; start++ {
			if !o.mayOpen(doc.Word(start)) {
				continue
			}
			// Built-in types are proper names, so most tokens need no look-up.
			proper := doc.isProper(start)
			if !proper && len(o.defined) == 0 {
				continue
			}
			for _, listed := range o.names[string(appendFolded(room[:0], doc.Word(start)))] {
				span := Span{Start: start, End: start + int32(len(listed.tokens))}
				if span.End > sentence.End || !listed.matches(doc, start) {
					continue
				}
				if slices.Contains(BuiltInTypes, listed.typ) && (!proper || doc.isPlainOpener(span, sentence)) {
					continue
				}
				found = append(found, Name{Span: span, Type: listed.typ, Confidence: 1})
			}
		}
	}
	return found
}

func opening(word string) uint16 { return uint16(word[0]|0x20)<<8 | uint16(word[1]|0x20) }

// mayOpen reports whether a word could be the first of a listed name. It can tell only of one that starts with two plain letters.
func (o *Overlay) mayOpen(word string) bool {
	isLetter := func(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
	return len(word) < 2 || !isLetter(word[0]) || !isLetter(word[1]) || o.openings[opening(word)]
}

func (d *Document) isProper(token int32) bool {
	return d.POS[token] == ProperNoun || english.HasCapital(d.Word(token))
}

func (l listedName) matches(doc *Document, start int32) bool {
	for i, token := range l.tokens {
		if fold(doc.Word(start+int32(i))) != token {
			return false
		}
	}
	return true
}

// isPlainOpener reports whether the tokens are one ordinary word that owes its capital to its place:
// the first word of "Target the young", but not of "Target is growing".
func (d *Document) isPlainOpener(tokens, sentence Span) bool {
	if tokens.Start != sentence.Start || tokens.End != tokens.Start+1 || tokens.End == sentence.End {
		return false
	}
	_, tagged := d.nameAround(tokens)
	next := d.POS[tokens.End]
	return !tagged && d.POS[tokens.Start] != ProperNoun && next != Verb && next != Auxiliary && next != Punctuation
}

func (o *Overlay) matched(doc *Document) []Name {
	var found []Name
	for _, p := range o.patterns {
		for _, match := range p.pattern.FindAllStringIndex(doc.Text, -1) {
			first, starts := slices.BinarySearchFunc(doc.Tokens, match[0], func(t Span, at int) int { return int(t.Start) - at })
			last, ends := slices.BinarySearchFunc(doc.Tokens, match[1], func(t Span, at int) int { return int(t.End) - at })
			if starts && ends && first <= last && doc.SentenceOf(int32(first)) == doc.SentenceOf(int32(last)) {
				found = append(found, Name{Span: Span{Start: int32(first), End: int32(last + 1)}, Type: p.typ, Confidence: 1})
			}
		}
	}
	return found
}
