// Package coref decides which mentions are one entity.
//
// Within a page, a Linker ties short names, acronyms, pronouns and descriptions to the fullest name that the page gives.
// Across pages, a Census counts those names and links, and resolves them into Entities.
package coref

import (
	"slices"
	"sync"

	"example.com/harvest/coref/internal/pairs"
	"example.com/harvest/tagger"
)

// Form is the way in which a reference points to its entity.
type Form uint8

// The forms of reference.
const (
	Named       Form = iota
	Pronoun          // "it", "her"
	Description      // the "company" of "the company"
	Predicate        // the "bank" of "Acme is a bank" or "Acme, a bank"
)

// Reference is a run of tokens that stands for an entity. For all forms but Named, the text, type and place
// are those of the name referred to.
type Reference struct {
	tagger.Mention
	Form Form
	// Full is the fullest name that the page gives the entity.
	Full string
	// Link is the confidence that the tokens refer to the name. It is 1 for a name itself.
	Link float32
	// Others are the full names of what else a description may mean.
	Others []string
	// Subject says that the reference is the subject of a clause.
	Subject bool
	// Former says that the text is a name which the entity has given up.
	Former bool
	// NamedAt and FullAt are the tokens where Text and Full stand.
	NamedAt, FullAt int32
}

// Linker finds the references in one page at a time. The zero value is ready. It is not safe for concurrent use.
type Linker struct {
	locator tagger.Locator
	names   parser
	weights *pairs.Weights
	trace   func(token int32, candidates []Candidate)
	scratch []*antecedent
	// Each page uses these lists again. people and things are the references that later words may point to, in order.
	mentions          []tagger.Mention
	named, references []Reference
	people, things    []antecedent
}

// NewTracingLinker is for the trainer. It links with the given weights, and shows trace each word
// that refers back, with its candidates from the nearest to the farthest.
func NewTracingLinker(weights *pairs.Weights, trace func(token int32, candidates []Candidate)) *Linker {
	return &Linker{weights: weights, trace: trace}
}

// Link returns the references in a document, in order. names are the document's, with any overlay applied.
// url, which may be empty, tells whom "we" means. The next call overwrites the result.
func (l *Linker) Link(doc *tagger.Document, names []tagger.Name, url string) []Reference {
	if l.weights == nil {
		l.weights = builtInWeights()
	}
	l.mentions = l.locator.Mentions(l.mentions, doc, mendNames(doc, names))
	// "The Company" is a description, however much it looks like a name.
	mentions := slices.DeleteFunc(l.mentions, func(m tagger.Mention) bool {
		return m.End == m.Start+1 && m.Start > 0 && isDefinedTerm(doc, m.Start)
	})
	l.named = slices.Grow(l.named[:0], len(mentions))
	named := l.named[:len(mentions)]
	for i, mention := range mentions {
		named[i] = Reference{Mention: mention, Full: mention.Text, Link: 1, NamedAt: mention.Start, FullAt: mention.Start}
	}
	predicates := findPredicates(doc, named)
	retype(doc, named, predicates)
	l.expand(doc, named)

	all := named
	l.references, l.people, l.things = l.references[:0], l.people[:0], l.things[:0]
	d := discourse{Linker: l, doc: doc, entities: make(map[string]*profile, len(named))}
	d.owner = sync.OnceValue(func() *antecedent { return l.ownerOf(url, all) })
	for number, sentence := range doc.Sentences {
		count := 0
		for count < len(named) && named[count].Start < sentence.End {
			count++
		}
		d.read(number, named[:count], predicates[:count])
		named, predicates = named[count:], predicates[count:]
	}
	return d.references
}
