package tagger

import (
	"slices"
	"strings"

	"example.com/harvest/tagger/english"
	"example.com/harvest/tagger/internal/model"
)

// This file adds what the labelled corpora show too seldom: how companies write their full names.

// maxLegalName is the most tokens in a name that is put together here.
const maxLegalName = 20

var (
	// genericWords make no name by themselves, even with a legal form.
	genericWords = english.Words("group holding holdings public private joint stock , ( ) & . de")
	// nameLinks join the parts of a company's name in other languages.
	nameLinks = english.Words("ve y e et und de del di do da dan")
)

// mendLegalNames makes one name of all that belongs to a legal form: "Acme (Thailand) Public Company Limited".
func mendLegalNames(doc *Document) {
	var mended []Name
	for _, sentence := range doc.Sentences {
		for token := sentence.Start + 1; token < sentence.End; token++ {
			if doc.POS[token] == Punctuation || doc.Tokens[token].End-doc.Tokens[token].Start < 2 || !startsLegalForm(doc, token) {
				continue
			}
			name, tagged := doc.nameAround(Span{Start: token, End: token + 1})
			if !tagged {
				name = Name{Span: Span{Start: token, End: token + 1}, Confidence: minAnyType, RunnerUp: Other}
			}
			span := Span{Start: legalNameStart(doc, name.Span, sentence), End: max(name.End, legalFormEnd(doc, token, sentence.End))}
			if span.End < sentence.End && doc.Word(span.End) == ")" && strings.Count(doc.Phrase(span), "(") > strings.Count(doc.Phrase(span), ")") {
				span.End++
			}
			if span != name.Span && span.Start < token && (name.Type == Organization || !tagged) {
				name.Span, name.Type = span, Organization
				mended = append(mended, name)
			}
			token = span.End - 1
		}
	}
	if len(mended) > 0 {
		doc.Names = disjoint(append(mended, doc.Names...), len(doc.Tokens))
	}
}

// startsLegalForm leaves out the forms that are also initials, or what a page calls its subject: "the Company".
func startsLegalForm(doc *Document, token int32) bool {
	word := doc.Word(token)
	if doc.POS[token] != ProperNoun && !english.Capitalized(word) && !strings.HasSuffix(word, ".") || !english.IsLegalForm(word) {
		return false
	}
	_, tagged := doc.nameAround(Span{Start: token, End: token + 1})
	return tagged || len(word) > 2 && word != "Company" || english.Capitalized(doc.Word(token-1)) && word != "Company"
}

// legalFormEnd passes over the forms that follow one: ", Ltd." or "(publ)".
func legalFormEnd(doc *Document, form, limit int32) int32 {
	for end := form + 1; ; end++ {
		switch {
		case end+2 < limit && doc.Word(end) == "(" && doc.Word(end+1) == "publ" && doc.Word(end+2) == ")":
			return end + 3
		case end+1 < limit && (doc.Word(end) == "," || doc.Word(end) == "de") && len(doc.Word(end+1)) > 2 && english.IsLegalForm(doc.Word(end+1)):
			end++
		case end == limit || len(doc.Word(end)) <= 2 || !english.IsLegalForm(doc.Word(end)):
			return end
		}
	}
}

// legalNameStart finds where the name begins whose end the model has tagged as name.
func legalNameStart(doc *Document, name, sentence Span) int32 {
	hollow := true
	for token := name.Start; token < name.End; token++ {
		hollow = hollow && (genericWords[strings.ToLower(doc.Word(token))] || english.IsLegalForm(doc.Word(token)))
	}
	if hollow && name.End-sentence.Start <= maxLegalName && opensWithName(doc, Span{Start: sentence.Start, End: name.Start}) {
		return sentence.Start
	}
	start := name.Start
	for name.End-start < maxLegalName {
		link := start - 1
		if link > sentence.Start && doc.Word(link) == ")" { // one or two words in brackets, which no ticker is
			for link > max(sentence.Start, start-4) && doc.Word(link) != "(" {
				link--
			}
			if doc.Word(link) != "(" || strings.Contains(doc.Phrase(Span{Start: link, End: start}), ":") {
				break
			}
		} else if link <= sentence.Start || !nameLinks[doc.Word(link)] {
			break
		}
		before, ok := doc.nameAround(Span{Start: link - 1, End: link})
		if !ok { // the model may have passed over words of another language
			before.Span = Span{Start: link, End: link}
			for before.Start > sentence.Start && doc.POS[before.Start-1] == ProperNoun {
				before.Start--
			}
		}
		if before.Start == link || before.Start < sentence.Start || english.IsLegalForm(doc.Word(link-1)) || !hollow && before.Type == Location && doc.Word(link) == "(" && before.Start > sentence.Start {
			break
		}
		start = before.Start
	}
	return start
}

// opensWithName reports whether the first tokens of a sentence could all be part of one name, whatever their case.
func opensWithName(doc *Document, tokens Span) bool {
	for token := tokens.Start; token < tokens.End; token++ {
		clausal := slices.Contains([]POS{Verb, Auxiliary, Preposition, Determiner, Pronoun, Subordinator}, doc.POS[token])
		if clausal && (token == tokens.Start || !english.Capitalized(doc.Word(token))) || doc.Word(token) == "," && token+1 < tokens.End {
			return false
		}
	}
	return true
}

// keepEndings extends "McDonald's" and "Yahoo!" by the last token, which the labelled corpora leave out.
func (t *Tagger) keepEndings(doc *Document) {
	for i := range doc.Names {
		name := &doc.Names[i]
		end := doc.Sentences[doc.SentenceOf(name.Start)].End
		if name.Type != Organization || name.End == end || i+1 < len(doc.Names) && doc.Names[i+1].Start == name.End {
			continue
		}
		switch doc.Word(name.End) {
		case "!":
			if name.End+1 < end && doc.Tokens[name.End+1].Start > doc.Tokens[name.End].End {
				name.End++
			}
		case "'s", "’s":
			// Lists of companies write both "Macy's" and "Mcdonalds".
			listed := func(ending string) bool {
				return t.model.weights.Listed(strings.Fields(doc.Phrase(name.Span)+ending), model.Organizations)
			}
			if listed(" 's") || listed("s") && !listed("") && name.End == name.Start+1 {
				name.End++
			}
		}
	}
}

// heedLegalForms leaves no doubt about the type of a name that ends in a legal form.
func heedLegalForms(doc *Document, guesses []model.Guess) {
	for i, guess := range guesses {
		last := int32(guess.End - 1)
		if doc.Word(last) == ")" { // "AB (publ)"
			last--
		}
		if form := doc.Word(last); int(last) > guess.Start && english.IsLegalForm(form) && (len(form) > 2 || guess.Chances[model.Location] < 0.5) {
			guesses[i].Chances = chances{model.Organization: total(guess.Chances)}
		}
	}
}
