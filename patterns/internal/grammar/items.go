package grammar

import (
	"slices"
	"strings"

	"example.com/harvest/coref"
	"example.com/harvest/tagger"
	"example.com/harvest/tagger/english"
)

// item is a word, or all the words of a name.
type item struct {
	word string // in lower case
	pos  tagger.POS
	ref  *coref.Reference
	// hyphenated says that a hyphen joins it to the item before.
	hyphenated bool
	// aside is what follows it in brackets, and phrase what that is about.
	aside  []item
	phrase *phrase
}

func (it *item) isName() bool { return it.ref != nil && it.ref.Form == coref.Named }

func (it *item) isPlace() bool { return it.isName() && it.ref.Type == tagger.Location }

func (it *item) isNoun() bool { return it.pos == tagger.Noun }

func (it *item) isNominal() bool { return it.isName() || it.isNoun() || it.pos == tagger.Number }

func (it *item) isTime() bool {
	return !it.isName() && (it.pos == tagger.Number || timeWords[it.word] && it.pos != tagger.Auxiliary)
}

func (it *item) isParticiple() bool {
	return !it.isName() && (it.pos == tagger.Verb || it.pos == tagger.Adjective) && english.LooksLikeParticiple(it.word)
}

func (it *item) isGerund() bool { return it.pos == tagger.Verb && strings.HasSuffix(it.word, "ing") }

// itemsOf lists the words of a sentence, without quotation marks and with asides set apart. It appends them to dst.
func itemsOf(dst []item, doc *tagger.Document, tokens tagger.Span, references []coref.Reference) []item {
	levels := [][]item{dst}
	closeAside := func() {
		inner := mend(levels[len(levels)-1])
		levels = levels[:len(levels)-1]
		if outer := levels[len(levels)-1]; len(outer) > 0 && len(inner) > 1 && outer[len(outer)-1].aside == nil {
			outer[len(outer)-1].aside = inner
		}
	}
	hyphenated := false
	for token := tokens.Start; token < tokens.End; token++ {
		for len(references) > 0 && (references[0].Start < token || references[0].Form == coref.Predicate) {
			references = references[1:]
		}
		it := item{word: doc.Word(token), pos: doc.POS[token], hyphenated: hyphenated}
		if hyphenated = false; len(references) > 0 && references[0].Start == token {
			it.ref, token = &references[0], references[0].End-1
		}
		switch {
		case it.isName():
			it.word, it.pos = doc.Word(token), tagger.ProperNoun
		case quotes[it.word], honorifics[it.word] && len(references) > 0 && references[0].Start == token+1:
			continue
		case it.word == "(" || it.word == "[":
			levels = append(levels, nil)
			continue
		case it.word == ")" || it.word == "]":
			if len(levels) > 1 {
				closeAside()
			}
			continue
		case isHyphen(doc, token, tokens):
			hyphenated = true
			continue
		case dashes[it.word]:
			it.word, it.pos = ",", tagger.Punctuation
		default:
			it.word = Normal(it.word)
		}
		levels[len(levels)-1] = append(levels[len(levels)-1], it)
	}
	for len(levels) > 1 {
		closeAside()
	}
	return mend(levels[0])
}

func isHyphen(doc *tagger.Document, token int32, sentence tagger.Span) bool {
	word := doc.Word(token)
	return (word == "-" || word == "–") && token > sentence.Start && token+1 < sentence.End && doc.Tokens[token].End == doc.Tokens[token+1].Start &&
		(doc.Tokens[token-1].End == doc.Tokens[token].Start || english.LooksLikeParticiple(doc.Word(token+1)))
}

// IsTime reports whether a word is a month, a day or a unit of time.
func IsTime(word string) bool { return timeWords[strings.ToLower(word)] }

// Normal is the one spelling that a word has in a wording.
func Normal(word string) string {
	switch word {
	case "’s", "'", "’":
		return "'s"
	case "&", "/":
		return "and"
	}
	word = strings.ToLower(word)
	if bare, ok := strings.CutPrefix(word, "co-"); ok {
		return bare
	}
	return word
}

// mend corrects the parts of speech that the tagger often gets wrong, or that the chunker need not tell apart.
func mend(items []item) []item {
	for i := range items {
		it, before, next := &items[i], at(items, i-1), at(items, i+1)
		switch {
		case it.isName():
			if isTitle(it, before, next) {
				*it = item{word: Normal(it.word), pos: tagger.Noun, aside: it.aside}
			}
		case it.word == "and" || it.word == "or":
			it.pos = tagger.Conjunction
		case it.word == "'s" && it.pos != tagger.Auxiliary:
			it.pos = tagger.Particle
		case english.LooksLikeParticiple(it.word) && (next.pos == tagger.Preposition || it.hyphenated) && before.pos != tagger.Determiner:
			it.pos = tagger.Verb
		case it.pos == tagger.ProperNoun || it.pos == tagger.Unclassified:
			it.pos = tagger.Noun
		case it.pos == tagger.Adjective && before.isPlace() && !it.hyphenated && (next.pos == tagger.Punctuation || next.word == "and" || next.word == "who"):
			it.pos = tagger.Noun // "a Leeds local"
		case it.pos == tagger.Symbol:
			it.pos = tagger.Number
		}
		// "Acme manufactures valves"
		if it.isNoun() && before.ref != nil && isPlural(it.word) &&
			(before.ref.Subject && !hasVerbSoon(items[i+1:]) || (next.pos == tagger.Determiner || next.isNoun()) && !slices.ContainsFunc(items, isVerb)) {
			it.pos = tagger.Verb
		}
	}
	return items
}

func isVerb(it item) bool {
	return it.pos == tagger.Auxiliary || it.pos == tagger.Verb && !it.isGerund()
}

// hasVerbSoon reports whether a verb comes before any conjunction or comma, or nothing but a prepositional phrase does.
func hasVerbSoon(items []item) bool {
	for i, it := range items {
		switch {
		case it.pos == tagger.Verb || it.pos == tagger.Auxiliary, i == 0 && it.pos == tagger.Preposition:
			return true
		case it.pos == tagger.Conjunction || it.pos == tagger.Punctuation:
			return false
		}
	}
	return false
}

// isTitle reports whether what was tagged as a name is a job: the "CTO" of "CTO of Acme".
func isTitle(it, before, next *item) bool {
	text := it.ref.Text
	if len(text) == 3 && text[0] == 'C' && text[2] == 'O' && text == strings.ToUpper(text) && (next.pos == tagger.Preposition || next.isName() || next.word == "and") {
		return true
	}
	follows := before.pos == tagger.Auxiliary || before.word == "as" || before.word == "and" && !it.ref.Subject
	return it.ref.Type == tagger.Other && follows && (next.word == "of" || next.word == "at")
}

var nothing = item{pos: tagger.Punctuation}

// at is the item at a position, or a blank one outside the list. That must not be changed.
func at(items []item, i int) *item {
	if i < 0 || i >= len(items) {
		return &nothing
	}
	return &items[i]
}
