package coref

import (
	"slices"

	"example.com/harvest/tagger"
	"example.com/harvest/tagger/english"
)

// This file reads as much grammar as linking needs off the parts of speech.

var (
	copulas       = english.Words("is was are were remains became")
	reportVerbs   = english.Words("said says announced reported added noted")
	relativeWords = english.Words("which who")
)

// maxModifiers is the most tokens between an article and its noun.
const maxModifiers = 12

// isModifier reports whether a token can stand between an article and its noun.
func isModifier(doc *tagger.Document, token, end int32) bool {
	switch word := doc.Word(token); doc.POS[token] {
	case tagger.Adjective, tagger.Noun, tagger.ProperNoun, tagger.Number:
		return true
	case tagger.Verb: // "Munich-based", "a publicly traded bank", "a leading bank"
		return token > 0 && (doc.Word(token-1) == "-" || doc.POS[token-1] == tagger.Determiner || doc.POS[token-1] == tagger.Adverb ||
			token+1 < end && doc.POS[token+1] == tagger.Noun && doc.POS[token-1] == tagger.Adjective)
	default:
		return word == "-" || token > 0 && doc.Word(token-1) == "-"
	}
}

// headNoun finds the noun that ends the noun phrase whose article is at start, or returns 0.
func headNoun(doc *tagger.Document, start, end int32) int32 {
	head := int32(0)
	for token := start + 1; token < min(end, start+maxModifiers); token++ {
		// "an oil and gas company", "a Redmond, Washington-based company", "a small, private bank"
		joins := token+1 < end && (doc.Word(token) == "," && head == 0 ||
			doc.POS[token] == tagger.Conjunction && (doc.POS[token+1] == tagger.Noun || doc.POS[token+1] == tagger.Adjective))
		switch {
		case doc.POS[token] == tagger.Noun:
			head = token
		case head == token-1 && doc.POS[token] == tagger.Particle && doc.Word(token) != "to": // "the firm's manager"
			head = 0
		case doc.POS[token] == tagger.ProperNoun && head != 0 && !english.OrganizationNouns[doc.Word(head)]:
		case joins || doc.POS[token] == tagger.Adverb && head == 0:
		case !isModifier(doc, token, end) || doc.POS[token] == tagger.ProperNoun && head != 0:
			return head
		}
	}
	return head
}

// skipBrackets returns the first token from at that is not in a bracketed aside.
func skipBrackets(doc *tagger.Document, at, end int32) int32 {
	depth := 0
	for token := at; token < end; token++ {
		switch word := doc.Word(token); {
		case word == "(" || word == "[":
			depth++
		case (word == ")" || word == "]") && depth > 0:
			depth--
		case depth == 0 && word != `"` && word != "”":
			return token
		}
	}
	return end
}

// findPredicates returns, for each name, the noun that says what it is, or 0.
func findPredicates(doc *tagger.Document, named []Reference) []int32 {
	heads := make([]int32, len(named))
	for i := range named {
		sentence := doc.Sentences[doc.SentenceOf(named[i].Start)]
		heads[i] = predicateOf(doc, named[i].Span, sentence, isSubject(doc, named[i].Span, sentence))
	}
	return heads
}

// predicateOf finds the "bank" of "Acme, a bank" and, for a subject, of "Acme, formerly Bolt, is a bank".
func predicateOf(doc *tagger.Document, tokens, sentence tagger.Span, subject bool) int32 {
	at := skipBrackets(doc, tokens.End, sentence.End)
	if at+2 >= sentence.End {
		return 0
	}
	comma := doc.Word(at) == ","
	if comma && doc.POS[at+1] == tagger.Determiner && !english.Capitalized(doc.Word(at+1)) {
		head := headNoun(doc, at+1, sentence.End)
		// In "After leaving Acme, the founder moved", the noun is the subject of its own verb.
		if next := head + 1; head == 0 || next == sentence.End || doc.POS[next] != tagger.Auxiliary &&
			(doc.POS[next] != tagger.Verb || subject || doc.Word(at+1) != "the") {
			return head
		}
		return 0
	}
	switch {
	case comma && relativeWords[doc.Word(at+1)]:
		at += 2
	case !subject:
		return 0
	case comma:
		for at++; at < sentence.End && doc.POS[at] != tagger.Auxiliary; {
			at++
		}
	}
	if at >= sentence.End || !copulas[doc.Word(at)] {
		return 0
	}
	for at++; at < sentence.End && doc.POS[at] == tagger.Adverb; {
		at++
	}
	if at < sentence.End && doc.POS[at] == tagger.Determiner {
		return headNoun(doc, at, sentence.End)
	}
	return 0
}

// isSubject reports whether a noun phrase that ends with the tokens is the subject of a clause.
func isSubject(doc *tagger.Document, tokens, sentence tagger.Span) bool {
	after := skipBrackets(doc, tokens.End, sentence.End)
	if after+2 < sentence.End && (doc.Word(after) == "this" || doc.Word(after) == "last") && doc.POS[after+2] == tagger.Verb { // "Acme last week said"
		after += 2
	}
	if after == sentence.End {
		return false
	}
	// The tagger takes the verb of "Acme manufactures valves" for a noun now and then.
	word, pos := doc.Word(after), doc.POS[after]
	verb := pos == tagger.Verb || pos == tagger.Auxiliary || pos == tagger.Adverb ||
		tokens.Start == sentence.Start && pos == tagger.Noun && word[len(word)-1] == 's'
	if !verb && word != "," && word != "together" {
		return false
	}
	before := tokens.Start - 1
	for before >= sentence.Start && before > tokens.Start-maxModifiers &&
		(isModifier(doc, before, sentence.End) || doc.POS[before] == tagger.Determiner) {
		before--
	}
	if before < sentence.Start {
		return true
	}
	switch opener := doc.Word(before); {
	case doc.POS[before] == tagger.Subordinator || reportVerbs[opener] || opener == ";" || opener == "--" || opener == "—" || opener == "-":
		return true
	case opener == "," || doc.POS[before] == tagger.Conjunction || doc.POS[before] == tagger.Adverb || opener == `"` || opener == "“":
		return verb || before == sentence.Start
	}
	// "In 2005 Acme moved"
	return verb && doc.POS[before] == tagger.Preposition && before == sentence.Start && doc.POS[tokens.Start-1] == tagger.Number
}

// role is the grammatical role of a reference.
type role int

const (
	subject role = iota
	possessor
	object
	oblique  // after a preposition
	modifier // before a noun
	aside
)

func roleOf(doc *tagger.Document, r *Reference, sentence tagger.Span) role {
	after := tagger.Punctuation
	if r.End < sentence.End {
		after = doc.POS[r.End]
	}
	switch {
	case r.Subject:
		return subject
	case after == tagger.Particle && doc.Word(r.End) != "to", r.Form == Pronoun && beginsNounPhrase(doc, r.End, sentence):
		return possessor
	case after == tagger.Noun:
		return modifier
	}
	for token := r.Start - 1; token >= max(sentence.Start, r.Start-maxModifiers); token-- {
		switch doc.POS[token] {
		case tagger.Verb, tagger.Auxiliary:
			return object
		case tagger.Preposition:
			return oblique
		case tagger.Determiner, tagger.Adjective, tagger.Noun, tagger.ProperNoun, tagger.Pronoun:
		default:
			return aside
		}
	}
	return aside
}

// beginsNounPhrase reports whether a token can follow a possessive.
func beginsNounPhrase(doc *tagger.Document, token int32, sentence tagger.Span) bool {
	return token < sentence.End && slices.Contains([]tagger.POS{tagger.Noun, tagger.Adjective, tagger.ProperNoun, tagger.Number}, doc.POS[token])
}

// followsVerb reports whether a verb comes before the token, with no comma between.
func followsVerb(doc *tagger.Document, token int32, sentence tagger.Span) bool {
	for before := token - 1; before > sentence.Start && doc.Word(before) != ","; before-- {
		if doc.POS[before] == tagger.Verb || doc.POS[before] == tagger.Auxiliary {
			return true
		}
	}
	return false
}

// isObjectOf reports whether a word is in the same clause as the subject that ends at a token, and owns nothing.
func isObjectOf(doc *tagger.Document, subjectEnd, word int32, sentence tagger.Span) bool {
	if word+1 < sentence.End && doc.POS[word+1] == tagger.Particle {
		return false
	}
	for token := subjectEnd; token < word; token++ {
		if text := doc.Word(token); doc.POS[token] == tagger.Subordinator || reportVerbs[text] || text == ";" || text == "but" {
			return false
		}
	}
	return true
}
