package tagger

import (
	"fmt"
	"maps"
	"slices"
)

// Mark is a short hash of a word or a name. A document's marks tell, without its text, which names cannot be in it.
type Mark uint16

// MarkOf hashes text (FNV-1a, folded to 16 bits).
func MarkOf[T string | []byte](text T) Mark {
	sum := uint32(2166136261)
	for i := range len(text) {
		sum = (sum ^ uint32(text[i])) * 16777619
	}
	return Mark(sum ^ sum>>16)
}

// Marks appends the marks of the tokens with which a listed name could start in a document.
func (o *Overlay) Marks(dst []Mark, doc *Document) []Mark {
	var room [64]byte
	for token := range int32(len(doc.Tokens)) {
		if len(o.defined) > 0 || doc.isProper(token) {
			dst = append(dst, MarkOf(appendFolded(room[:0], doc.Word(token))))
		}
	}
	return dst
}

// Describe tells what the overlay does: its rules for any document, and each listed name by the mark that a document
// needs to hold it. Overlays with the same rules, and the same names for a document's marks, give it the same Names.
func (o *Overlay) Describe(listed func(mark Mark, name string)) (rules string) {
	for _, first := range slices.Sorted(maps.Keys(o.names)) {
		listed(MarkOf(first), fmt.Sprintf("%q", o.names[first]))
	}
	rules = fmt.Sprint(len(o.defined) > 0)
	for _, p := range o.patterns {
		rules += fmt.Sprintf(" %q %q", p.typ, p.pattern)
	}
	return rules
}
