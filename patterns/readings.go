package patterns

import (
	"slices"
	"strings"
	"sync"

	"example.com/harvest/coref"
	"example.com/harvest/patterns/internal/grammar"
	"example.com/harvest/tagger"
)

// maxBare is the most words in a middle that has no cue.
const maxBare = 3

// reader is told each way in which a sentence ties a subject to an object, and how far the grammar is trusted.
type reader func(subject, object *coref.Reference, tuple FiveTuple, trust float32)

var parsers = sync.Pool{New: func() any { return new(grammar.Sentence) }}

// readLinks reads the pairs that depend on one verb or noun.
func (s *sentence) readLinks(subjectFit, objectFit grammar.Fit, read reader) {
	parsed := parsers.Get().(*grammar.Sentence)
	defer parsers.Put(parsed)
	parsed.Read(s.doc, s.Span, s.references)
	visit := func(reversed bool) func(grammar.Link) {
		return func(l grammar.Link) {
			tuple := FiveTuple{Tags: Tags{Reversed: reversed}, Middle: strings.TrimSpace(l.Cue + " " + l.Prep), Lead: l.Lead, Form: l.Form}
			if l.Mood == grammar.Past {
				tuple.Attachment = Past
			} else if l.Loose {
				tuple.Attachment = Loose
			}
			if reversed {
				l.First, l.Second = l.Second, l.First
			}
			read(l.First, l.Second, tuple, l.Weight)
		}
	}
	parsed.Links(subjectFit, objectFit, visit(false))
	parsed.Links(objectFit, subjectFit, visit(true))
}

// readBare reads neighbouring names by the few words between them, which is all that "Acme, Leeds" or "Ann v. Bob" offers.
// tied says that a pair has a cue, which then speaks for any word that is not a small one.
func (s *sentence) readBare(subjectFit, objectFit grammar.Fit, tied func(subject, object *coref.Reference) bool, read reader) {
	var first *coref.Reference
	for i := range s.references {
		second := &s.references[i]
		if second.Form != coref.Named {
			continue
		}
		if first != nil {
			middle, small, ok := s.between(first, second)
			for _, reversed := range []bool{false, true} {
				subject, object := first, second
				if reversed {
					subject, object = second, first
				}
				if ok && subjectFit(subject) > 0 && objectFit(object) > 0 && (small || !tied(subject, object)) {
					read(subject, object, FiveTuple{Tags: Tags{Reversed: reversed}, Middle: middle, Bare: true}, 1)
				}
			}
		}
		first = second
	}
}

// between returns the words that part two names, less articles and dates, and whether all are small words.
// It fails if there are too many, or if they hold a verb, whose mood only the grammar knows.
func (s *sentence) between(first, second *coref.Reference) (middle string, small, ok bool) {
	const longestDate = 5
	if second.Start-first.End > maxBare+longestDate {
		return "", false, false
	}
	var words []string
	small = true
	for token := first.End; token < second.Start; token++ {
		word, pos := s.doc.Word(token), s.doc.POS[token]
		switch {
		case pos == tagger.Verb || pos == tagger.Auxiliary:
			return "", false, false
		case pos == tagger.Determiner || pos == tagger.Number || grammar.IsTime(word) || word == "," && s.doc.POS[token-1] == tagger.Number:
		case word == "at" && second.Type == tagger.Location:
			words = append(words, "in")
		default:
			words = append(words, grammar.Normal(word))
			small = small && !slices.Contains([]tagger.POS{tagger.Noun, tagger.Adjective, tagger.ProperNoun, tagger.Adverb}, pos)
		}
	}
	return strings.Join(words, " "), small, len(words) <= maxBare
}

// around adds the words just outside two references.
func (s *sentence) around(tuple FiveTuple, a, b *coref.Reference) FiveTuple {
	word := func(token int32) string {
		if token < s.Start || token >= s.End || s.doc.POS[token] == tagger.Determiner {
			return ""
		}
		return strings.ToLower(s.doc.Word(token))
	}
	tuple.Left, tuple.Right = word(min(a.Start, b.Start)-1), word(max(a.End, b.End))
	return tuple
}
