// Package patterns finds the places where two names occur together, describes each as Snowball's
// 5-tuple ⟨left, tag₁, middle, tag₂, right⟩, and clusters 5-tuples into the centroids that are the patterns.
//
// It knows English grammar, but no word of any one relation.
package patterns

import (
	"slices"
	"strings"

	"example.com/harvest/coref"
	"example.com/harvest/tagger"
	"example.com/harvest/tagger/places"
)

const (
	// maxDistance is the most tokens between two names that may be related.
	maxDistance = 45
	// minChance is the least probability that a name is of the type wanted.
	minChance = 0.04
	// fairChance is the probability below which its type is in doubt.
	fairChance = 0.25
)

// Argument is one of the two names of an occurrence.
type Argument struct {
	coref.Usage
	Place places.Place // for a place only
	// Confidence is the probability that the name is of the type wanted.
	Confidence float32
}

// Occurrence is a sentence in which a subject and an object both stand, by name or by reference.
type Occurrence struct {
	Subject, Object Argument
	Sentence        string
	// Antecedents are the earlier sentences that give the names.
	Antecedents []string
	// Readings are the ways in which the sentence may relate the two.
	Readings []Reading
}

// Reading is a 5-tuple, and the confidence that its two references mean the occurrence's names.
type Reading struct {
	FiveTuple
	Link float32
}

// Find returns the occurrences in a document of a subject and an object of the given types.
// They keep no hold on the document.
func Find(doc *tagger.Document, references []coref.Reference, subject, object tagger.Type) []Occurrence {
	var found []Occurrence
	for len(references) > 0 {
		span := doc.Sentences[doc.SentenceOf(references[0].Start)]
		count := 1
		for count < len(references) && references[count].Start < span.End {
			count++
		}
		s := sentence{doc: doc, Span: span, references: references[:count]}
		found = s.find(found, subject, object)
		references = references[count:]
	}
	return slices.Clone(found) // without spare room, as it is kept for the whole harvest
}

// sentence is a sentence and its references.
type sentence struct {
	tagger.Span
	doc        *tagger.Document
	references []coref.Reference
}

func (s *sentence) find(found []Occurrence, subjectType, objectType tagger.Type) []Occurrence {
	first, text := len(found), ""
	for i := range s.references {
		subject := &s.references[i]
		if !mayBe(subject, subjectType) {
			continue
		}
		for j := range s.references {
			object := &s.references[j]
			if !mayBe(object, objectType) || object.Full == subject.Full ||
				max(object.Start-subject.End, subject.Start-object.End) > maxDistance {
				continue
			}
			readings, rank := s.read(min(i, j), max(i, j), j < i)
			// Only a plain statement can outweigh a doubt about a type, and not two doubts.
			if subjectChance, objectChance := subject.Chance(subjectType), object.Chance(objectType); min(subjectChance, objectChance) < fairChance {
				readings = slices.DeleteFunc(readings, func(t FiveTuple) bool {
					return t.Bare || t.Attachment != Direct || max(subjectChance, objectChance) < fairChance
				})
			}
			if len(readings) == 0 {
				continue
			}
			at := slices.IndexFunc(found[first:], func(o Occurrence) bool {
				return o.Subject.Full == subject.Full && o.Object.Full == object.Full
			})
			if at < 0 {
				if text == "" {
					text = strings.Clone(s.doc.Phrase(s.Span))
				}
				at = len(found) - first
				found = append(found, Occurrence{Subject: argument(subject, subjectType), Object: argument(object, objectType), Sentence: text})
			}
			o := &found[first+at]
			o.Readings = slices.Grow(o.Readings, len(readings))
			for _, tuple := range readings {
				o.Readings = append(o.Readings, Reading{tuple, subject.Link * object.Link * rank})
			}
			o.cite(s, subject.NamedAt, subject.FullAt, object.NamedAt, object.FullAt)
		}
	}
	return found
}

func mayBe(r *coref.Reference, typ tagger.Type) bool {
	// A name in the gazetteer takes more to be anything else.
	if r.Type == tagger.Location && typ != r.Type && r.Place.Country != "" {
		return r.Chance(typ) >= fairChance
	}
	return r.Chance(typ) >= minChance
}

func argument(r *coref.Reference, typ tagger.Type) Argument {
	a := Argument{
		Usage:      coref.Usage{Person: typ == tagger.Person, Text: strings.Clone(r.Text), Full: strings.Clone(r.Full)},
		Confidence: r.Chance(typ),
	}
	if typ == tagger.Location {
		if a.Place, a.Full = r.Place, a.Text; a.Place.Name == "" {
			a.Place = places.Parse(a.Text)
		}
	}
	return a
}

// cite notes the other sentences that hold the tokens.
func (o *Occurrence) cite(s *sentence, tokens ...int32) {
	for _, token := range tokens {
		if token >= s.Start && token < s.End {
			continue
		}
		if text := s.doc.Phrase(s.doc.Sentences[s.doc.SentenceOf(token)]); !slices.Contains(o.Antecedents, text) {
			o.Antecedents = append(o.Antecedents, strings.Clone(text))
		}
	}
}
