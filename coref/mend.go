package coref

import (
	"slices"
	"strings"

	"example.com/harvest/tagger"
	"example.com/harvest/tagger/english"
	"example.com/harvest/tagger/places"
)

// The tagger follows its corpora, which mark names for other ends than telling who is who. This file puts that right.

// mendNames returns the names with what belongs to them, and without what does not.
func mendNames(doc *tagger.Document, names []tagger.Name) []tagger.Name {
	mended := make([]tagger.Name, 0, len(names))
	for _, name := range names {
		free := doc.Sentences[doc.SentenceOf(name.Start)]
		if n := len(mended); n > 0 {
			free.Start = max(free.Start, mended[n-1].End)
		}
		switch {
		case name.Start < free.Start:
			if last := &mended[len(mended)-1]; name.End > last.End {
				last.End = name.End // the rest of a surname
			}
			continue
		case name.Type == tagger.Person:
			name.End = afterNickname(doc, name.End, free.End)
		case name.Type == tagger.Organization && name.RunnerUp != "":
			name.Span = trimmed(doc, name.Span)
			name.Start = withOpening(doc, name.Span, free.Start)
			for len(mended) > 0 && mended[len(mended)-1].Start >= name.Start {
				mended = mended[:len(mended)-1]
			}
			if isHollow(doc, name.Span) {
				continue
			}
		}
		mended = append(mended, name)
	}
	return mended
}

var closers = map[string]string{`"`: `"`, "“": "”", "(": ")", "‘": "’", "'": "'"}

// afterNickname is the end of `Robert "Bob" Lee`, given that of "Robert".
func afterNickname(doc *tagger.Document, end, limit int32) int32 {
	if end+3 < limit && closers[doc.Word(end)] == doc.Word(end+2) && english.Capitalized(doc.Word(end+1)) && doc.POS[end+3] == tagger.ProperNoun {
		return end + 4
	}
	return end
}

// trimmed cuts a remark in brackets off a name, and the country of "Germany's Acme AG".
func trimmed(doc *tagger.Document, name tagger.Span) tagger.Span {
	for token := name.Start + 1; token+1 < name.End; token++ {
		switch word := doc.Word(token); {
		case word == "(":
			inside := doc.Phrase(tagger.Span{Start: token + 1, End: name.End})
			if strings.Contains(inside, ":") || !english.HasCapital(doc.Word(token+1)) && doc.POS[token+1] != tagger.Number && !english.IsLegalForm(doc.Word(token+1)) {
				name.End = token
			}
		case (word == "'s" || word == "’s") && name.End-token > 2:
			if place := places.Parse(doc.Phrase(tagger.Span{Start: name.Start, End: token})); place.Level == places.Country {
				name.Start = token + 1
			}
		}
	}
	return name
}

// isHollow reports whether a name is nothing but legal forms: "Co., Ltd.".
func isHollow(doc *tagger.Document, name tagger.Span) bool {
	for token := name.Start; token < name.End; token++ {
		if doc.POS[token] != tagger.Punctuation && !english.IsLegalForm(doc.Word(token)) {
			return false
		}
	}
	return name.End-name.Start > 1 || name.Start > 0 && doc.POS[name.Start-1] == tagger.Noun // "SAS" is a name as well as a form
}

// withOpening is the start of a company's full name whose first words were left out because they open the sentence.
func withOpening(doc *tagger.Document, name tagger.Span, free int32) int32 {
	const maxOpening = 4
	first := doc.Sentences[doc.SentenceOf(name.Start)].Start
	if first == name.Start || first < name.Start-maxOpening || !english.IsLegalForm(doc.Word(name.End-1)) {
		return name.Start
	}
	for token := first; token < name.Start; token++ {
		if pos := doc.POS[token]; pos == tagger.Determiner || pos == tagger.Preposition || pos == tagger.Conjunction || english.IsOrganizationNoun(strings.ToLower(doc.Word(token))) {
			return name.Start
		}
	}
	word := doc.Word(first)
	if alone := first == name.Start-1; alone && first >= free && (doc.POS[first] == tagger.ProperNoun || ordinals[word]) || isRepeated(doc, tagger.Span{Start: first, End: name.End}) {
		return first
	}
	return name.Start
}

// isRepeated reports whether the text has the same words again nearby.
func isRepeated(doc *tagger.Document, tokens tagger.Span) bool {
	const reach = 4000
	bytes := doc.Bytes(tokens)
	return strings.Count(doc.Text[max(0, bytes.Start-reach):min(len(doc.Text), int(bytes.End)+reach)], bytes.In(doc.Text)) > 1
}

var ordinals = english.Words("First Second Third Fourth Fifth 1st")

// institutions are the nouns that make an organization of what the tagger takes for a building.
var institutions = english.Words(`Museum Library Hospital Clinic Centre Center School College University Academy Institute Church Abbey Priory
	Theatre Theater Gallery Hotel Casino Store Bank Club Zoo Observatory Laboratory Laboratories Studios Brewery Winery Restaurant`)

// retype weighs what the page calls a name, "Corvane is a company", and what the name calls itself.
func retype(doc *tagger.Document, named []Reference, predicates []int32) {
	const sure, stated, suggested, possible = 0.99, 0.9, 0.6, 0.5
	var chances map[string]float32
	for i, head := range predicates {
		if r := &named[i]; head != 0 && r.Type != tagger.Organization && english.OrganizationNouns[doc.Word(head)] {
			if chances == nil {
				chances = map[string]float32{}
			}
			if english.CompanyNouns[doc.Word(head)] && !english.AgentNouns[doc.Word(head)] {
				chances[r.Text] = stated
			} else if r.Type != tagger.Person || !english.AgentNouns[doc.Word(head)] {
				chances[r.Text] = max(chances[r.Text], suggested)
			}
		} else if head != 0 && r.Type == tagger.Person && r.End-r.Start > 1 { // "Ann Lee, an analyst"
			r.Confidence, r.RunnerUpConfidence = max(r.Confidence, sure), min(r.RunnerUpConfidence, 1-sure)
		}
	}
	for i := range named {
		r := &named[i]
		if r.Type == tagger.Organization || r.Place.Qualified || r.Confidence == 1 && (r.RunnerUpConfidence > 0 || r.RunnerUp == "") { // the last is the user's word
			continue
		}
		switch chance := chances[r.Text]; {
		case chance > 0:
			r.Name = tagger.Name{Span: r.Span, Type: tagger.Organization, Confidence: chance, RunnerUp: r.Type, RunnerUpConfidence: 1 - chance}
		case r.Type == tagger.Location && r.Chance(tagger.Organization) < possible && slices.ContainsFunc(strings.Fields(r.Text), func(word string) bool { return institutions[word] }) && !r.Place.IsLocated():
			r.Confidence, r.RunnerUp, r.RunnerUpConfidence = min(r.Confidence, 1-possible), tagger.Organization, possible
		}
	}
}
