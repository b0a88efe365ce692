// Package patterns finds the places where two names occur together, describes each as Snowball's
// 5-tuple ⟨left, tag₁, middle, tag₂, right⟩, and clusters 5-tuples into the centroids that are the patterns.
//
// It knows English grammar, but no word of any one relation.
package patterns

import (
	"slices"

	"example.com/harvest/coref"
	"example.com/harvest/patterns/internal/grammar"
	"example.com/harvest/tagger"
	"example.com/harvest/tagger/places"
)

const (
	// A longer run of text is a list or a table and no sentence, and would take long to read.
	maxTokens, maxReferences = 400, 100
	// minChance is the least probability that a name is of the type wanted.
	minChance = 0.04
)

// Argument is one of the two names of an occurrence.
type Argument struct {
	coref.Usage
	Place places.Place // for a place only
	// Confidence is the probability that the name is of the type wanted.
	Confidence float32
	// Doubt is the probability that it is no name of any type, most often because it starts or ends in the wrong place.
	Doubt float32
	// Others are the full names of what else it may mean, where the sentence says only "the company".
	Others []string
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
// Their texts are parts of the document's.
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
	return found
}

// sentence is a sentence and its references.
type sentence struct {
	tagger.Span
	doc        *tagger.Document
	references []coref.Reference
}

func (s *sentence) find(found []Occurrence, subjectType, objectType tagger.Type) []Occurrence {
	subjectFit, objectFit := fitOf(subjectType), fitOf(objectType)
	if !s.mayHold(subjectFit, objectFit) {
		return found
	}
	first, text := len(found), s.doc.Phrase(s.Span)
	index := func(subject, object *coref.Reference) int {
		return slices.IndexFunc(found[first:], func(o Occurrence) bool {
			return o.Subject.Full == fullName(subject, subjectType) && o.Object.Full == fullName(object, objectType)
		})
	}
	read := func(subject, object *coref.Reference, tuple FiveTuple, trust float32) {
		// Only a plain statement can outweigh a doubt about a type, and not two doubts.
		low, high := min(subjectFit(subject), objectFit(object)), max(subjectFit(subject), objectFit(object))
		if subject.Full == object.Full || low < grammar.Fair && (!tuple.IsPlain() || high < grammar.Fair) {
			return
		}
		at := index(subject, object)
		if at < 0 {
			at = len(found) - first
			found = append(found, Occurrence{Subject: argument(subject, subjectType), Object: argument(object, objectType), Sentence: text})
		}
		o := &found[first+at]
		o.add(Reading{s.around(tuple, subject, object), sureness(subject) * sureness(object) * trust * s.plainness(subject, object)})
		o.cite(s, subject.NamedAt, subject.FullAt, object.NamedAt, object.FullAt)
	}
	s.readLinks(subjectFit, objectFit, read)
	s.readBare(subjectFit, objectFit, func(subject, object *coref.Reference) bool { return index(subject, object) >= 0 }, read)
	return found
}

// sureness is the chance that a reference means its name. The linker compares only the names that a page has,
// so where it hesitates between them, what is meant is often none.
func sureness(r *coref.Reference) float32 {
	if r.Type == tagger.Person { // a person is nearly always named
		return r.Link
	}
	return r.Link * r.Link
}

// plainness lowers the trust in a reading whose names lie far apart, or whose sentence runs on.
func (s *sentence) plainness(a, b *coref.Reference) float32 {
	const near, usual, perToken, least = 20, 45, 0.004, 0.7
	distance := max(a.Start-b.End, b.Start-a.End)
	return max(least, 1-perToken*float32(max(0, distance-near)+max(0, s.End-s.Start-usual)))
}

// mayHold reports whether the sentence is worth reading for a subject and an object.
func (s *sentence) mayHold(subjectFit, objectFit grammar.Fit) bool {
	if len(s.references) > maxReferences || s.End-s.Start > maxTokens || grammar.IsQuestion(s.doc, s.Span) {
		return false
	}
	for i := range s.references {
		if subject := &s.references[i]; subjectFit(subject) > 0 {
			for j := range s.references {
				if object := &s.references[j]; objectFit(object) > 0 && object.Full != subject.Full && max(subjectFit(subject), objectFit(object)) >= grammar.Fair {
					return true
				}
			}
		}
	}
	return false
}

// add keeps the most trusted reading of each wording.
func (o *Occurrence) add(r Reading) {
	at := slices.IndexFunc(o.Readings, func(other Reading) bool { return other.Wording() == r.Wording() })
	if at < 0 {
		o.Readings = append(o.Readings, r)
	} else if r.Link > o.Readings[at].Link {
		o.Readings[at] = r
	}
}

// fitOf gives the probability that a reference is of a type, or 0 where that is too low to consider.
func fitOf(typ tagger.Type) grammar.Fit {
	return func(r *coref.Reference) float32 {
		// A name in the gazetteer takes more to be anything else.
		if chance := r.Chance(typ); chance >= grammar.Fair || chance >= minChance && (r.Type != tagger.Location || r.Place.Country == "") {
			return chance
		}
		return 0
	}
}

// fullName is the fullest name of a reference, taken as a type. A place has no other than its own.
func fullName(r *coref.Reference, typ tagger.Type) string {
	if typ == tagger.Location {
		return r.Text
	}
	return r.Full
}

func argument(r *coref.Reference, typ tagger.Type) Argument {
	a := Argument{
		Usage:      coref.Usage{Person: typ == tagger.Person, Text: r.Text, Full: fullName(r, typ)},
		Confidence: r.Chance(typ), Doubt: max(0, 1-r.Confidence-r.RunnerUpConfidence), Others: r.Others,
	}
	if typ == tagger.Location {
		if a.Place = r.Place; a.Place.Name == "" {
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
			o.Antecedents = append(o.Antecedents, text)
		}
	}
}
