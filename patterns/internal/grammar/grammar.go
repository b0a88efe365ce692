// Package grammar reads who did what to whom off the parts of speech of one sentence.
//
// items.go prepares the words. chunks.go groups them, with nouns.go, phrases.go and verbs.go. clauses.go then reads the
// chunks from left to right: subjects.go finds whom a verb is said of, prepositions.go places prepositional phrases, and
// lists.go joins lists and appositions. links.go gives the pairs of names that depend on one word.
package grammar

import (
	"slices"

	"example.com/harvest/coref"
	"example.com/harvest/tagger"
)

// Mood says whether a sentence claims what it says.
type Mood uint8

// The moods, from the firmest to the weakest.
const (
	Asserted Mood = iota
	// Past is what was once so: "formerly made in".
	Past
	// unasserted is denied, asked or planned, and gives no link.
	unasserted
)

// phrase is a noun phrase.
type phrase struct {
	// ref is the entity that its head names or points back to, if any.
	ref *coref.Reference
	// premodifier is the organization named just before its head: "the Bolt unit".
	premodifier *coref.Reference
	// nouns are the frames of its common nouns: two for "owner and editor".
	nouns []*frame
	// same are the phrases that the sentence equates it with.
	same []slot
	// awaits is a subject, still to come, that it stands for.
	awaits *slot
	// sharedWith is a verb that takes its "of" phrase for an object.
	sharedWith *frame
	// within is the place that it is in: "Leeds" for "a tower in Leeds".
	within *phrase
	// group holds it and the phrases that "and" joins to it.
	group *group
	// above is the phrase that it is part of or describes, and prep the preposition that leads to it.
	above *phrase
	prep  string

	plural, indefinite, determined, pronoun bool
	// reflexive says that it is "its" or "their", which in an object most likely means the subject.
	reflexive bool
	// modified says that a participle or a relative clause follows it.
	modified bool
	// describes says that it tells what something else is, as a predicate or in apposition.
	describes bool
}

type group struct{ members []*phrase }

// slot is the candidates for one role, the likeliest first. The first of the type wanted fills it.
type slot []option

type option struct {
	*phrase
	// whole says that the phrase stands for its group.
	whole  bool
	weight float32
}

func only(p *phrase) slot { return slot{{p, false, 1}} }

func all(p *phrase) slot { return slot{{p, true, 1}} }

// frame is a verb or a noun, with what depends on it.
type frame struct {
	cue string
	// lead narrows the cue: the "head" of "head office".
	lead string
	mood Mood
	// subject is a verb's subject, or a noun's owner. It is a pointer because an opening phrase gets it later.
	subject *slot
	object  slot
	// self is the phrase that a noun heads. It is nil for a verb.
	self  *phrase
	roles []role
	// partner is a verb that shares what follows this one: the "owned" of "owned and run by".
	partner *frame
	// copula says that the verb equates its subject with what follows, and passive that it has a form of "be".
	copula, passive bool
	// lent says that a noun's owner is only the subject of its clause: "Acme opened a shop".
	lent bool
}

// role is a prepositional phrase of a frame.
type role struct {
	prep   string
	filler slot
	mood   Mood
	// loose says that it may well belong to a noun in between.
	loose bool
}

func (f *frame) has(prep string) bool {
	for _, r := range f.roles {
		if r.prep == prep {
			return true
		}
	}
	return false
}

func (p *phrase) isNamed() bool { return p.ref != nil && p.ref.Form == coref.Named }

func (p *phrase) is(typ tagger.Type) bool { return p.ref != nil && p.ref.Type == typ }

// head is the last common noun of the phrase, or "".
func (p *phrase) head() string {
	if len(p.nouns) == 0 {
		return ""
	}
	return p.nouns[len(p.nouns)-1].cue
}

// Sentence is the sentence that was last read. The zero value is ready.
type Sentence struct {
	frames []*frame
	// words and chunked keep their room from one sentence to the next.
	words   []item
	chunked []chunk
	// respective says that its lists pair off in order.
	respective bool
}

// Read analyses a sentence, given its references in order.
func (s *Sentence) Read(doc *tagger.Document, tokens tagger.Span, references []coref.Reference) {
	s.frames, s.words = s.frames[:0], slices.Grow(s.words[:0], int(tokens.End-tokens.Start))
	items := itemsOf(s.words, doc, tokens, references)
	s.respective = slices.ContainsFunc(items, func(it item) bool { return it.word == "respectively" })
	s.read(items, nil)
}

// IsQuestion reports whether a sentence asks, and so asserts nothing.
func IsQuestion(doc *tagger.Document, tokens tagger.Span) bool {
	last := tokens.End - 1
	for last > tokens.Start && quotes[doc.Word(last)] {
		last--
	}
	return doc.Word(last) == "?"
}

// read analyses a sentence, or an aside in brackets about the anchor.
func (s *Sentence) read(items []item, anchor *phrase) {
	c := chunker{Sentence: s, items: items}
	s.parse(c.chunks(), anchor)
	for _, it := range items {
		if it.aside != nil {
			anchor := it.phrase
			if anchor == nil {
				anchor = newPhrase(it.ref)
			}
			s.read(it.aside, anchor)
		}
	}
}

func newPhrase(ref *coref.Reference) *phrase {
	p := &struct { // one allocation for three
		phrase
		alone   group
		members [1]*phrase
	}{}
	p.ref, p.group, p.alone.members, p.members[0] = ref, &p.alone, p.members[:], &p.phrase
	return &p.phrase
}

func (s *Sentence) add(f *frame) *frame {
	s.frames = append(s.frames, f)
	return f
}
