package tagger

import (
	"slices"
	"sort"
	"strings"

	"example.com/harvest/tagger/internal/model"
	"example.com/harvest/tagger/segment"
)

// Type is a type of name: a built-in one, or one that the user defines.
type Type string

// The built-in types.
const (
	Organization Type = "ORG"
	Location     Type = "LOC"
	Person       Type = "PER"
	// Other is any further proper name, such as a product, a work or a nationality.
	Other Type = "MISC"
)

// typeOfKind follows the order of the model's kinds.
var typeOfKind = [model.Kinds]Type{Organization, Location, Person, Other}

// POS is a Universal Dependencies part of speech.
type POS uint8

// The parts of speech, in the model's order.
const (
	Unclassified POS = iota
	Adjective
	Preposition
	Adverb
	Auxiliary
	Conjunction
	Determiner
	Interjection
	Noun
	Number
	Particle
	Pronoun
	ProperNoun
	Punctuation
	Subordinator
	Symbol
	Verb
)

// String gives the Universal Dependencies tag, such as "NOUN".
func (p POS) String() string { return model.SpeechTags[p] }

// Span is a half-open range: of bytes for a token, and of tokens for a sentence or a name.
type Span = segment.Span

// Name is a typed run of tokens within one sentence.
type Name struct {
	Span
	Type       Type
	Confidence float32
	// RunnerUp is the next likeliest type for the same tokens.
	RunnerUp           Type
	RunnerUpConfidence float32
}

// Document is tagged text. Its sentences cover all its tokens, and its names are in order and never overlap.
type Document struct {
	Text      string
	Tokens    []Span
	POS       []POS // one for each token
	Sentences []Span
	Names     []Name
}

// Word is the text of one token.
func (d *Document) Word(token int32) string { return d.Tokens[token].In(d.Text) }

// Bytes is where a run of tokens lies in the text.
func (d *Document) Bytes(tokens Span) Span {
	return Span{Start: d.Tokens[tokens.Start].Start, End: d.Tokens[tokens.End-1].End}
}

// Phrase is the text of a run of tokens.
func (d *Document) Phrase(tokens Span) string { return d.Bytes(tokens).In(d.Text) }

// SentenceOf numbers the sentence that holds a token.
func (d *Document) SentenceOf(token int32) int {
	return sort.Search(len(d.Sentences), func(n int) bool { return d.Sentences[n].End > token })
}

// Excerpt is a document of the numbered sentences alone, with their tags.
func (d *Document) Excerpt(sentences ...int) *Document {
	out := &Document{}
	for _, n := range sentences {
		sentence := d.Sentences[n]
		if out.Text != "" {
			out.Text += " "
		}
		bytes, tokens := int32(len(out.Text))-d.Bytes(sentence).Start, int32(len(out.Tokens))-sentence.Start
		out.Text += d.Phrase(sentence)
		out.Sentences = append(out.Sentences, shift(sentence, tokens))
		out.POS = append(out.POS, d.POS[sentence.Start:sentence.End]...)
		for _, token := range d.Tokens[sentence.Start:sentence.End] {
			out.Tokens = append(out.Tokens, shift(token, bytes))
		}
		for _, name := range d.Names {
			if name.Start >= sentence.Start && name.End <= sentence.End {
				name.Span = shift(name.Span, tokens)
				out.Names = append(out.Names, name)
			}
		}
	}
	return out
}

func shift(s Span, by int32) Span { return Span{Start: s.Start + by, End: s.End + by} }

// Marked is the text with each name replaced by what mark makes of it.
func (d *Document) Marked(mark func(name Name, text string) string) string {
	var out strings.Builder
	written := int32(0)
	for _, name := range d.Names {
		bytes := d.Bytes(name.Span)
		out.WriteString(d.Text[written:bytes.Start])
		out.WriteString(mark(name, bytes.In(d.Text)))
		written = bytes.End
	}
	return out.String() + d.Text[written:]
}

// String shows the names in brackets: "[Munich LOC]-based [Allvera AG ORG]".
func (d *Document) String() string {
	return d.Marked(func(name Name, text string) string { return "[" + text + " " + string(name.Type) + "]" })
}

// Chance is the probability that the name is of a type.
func (n Name) Chance(typ Type) float32 {
	switch typ {
	case n.Type:
		return n.Confidence
	case n.RunnerUp:
		return n.RunnerUpConfidence
	}
	// Only two types are kept, so the other two are taken to share the rest.
	if slices.Contains(BuiltInTypes, typ) {
		return min(n.RunnerUpConfidence, max(0, 1-n.Confidence-n.RunnerUpConfidence)/2)
	}
	return 0
}
