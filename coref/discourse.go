package coref

import (
	"example.com/harvest/tagger"
	"example.com/harvest/tagger/english"
)

const companyWords = `company firm corporation business group organization organisation conglomerate startup manufacturer retailer
	bank airline insurer lender carrier automaker carmaker drugmaker chipmaker subsidiary nonprofit charity publisher brewery`

var (
	// companyNouns can only be said of an organization.
	companyNouns = english.Words(companyWords)
	// organizationNouns may stand for one after "the".
	organizationNouns = english.Words(companyWords + ` maker giant chain provider operator developer supplier producer utility agency
		association foundation institute institution society union federation council party club team university college school
		label studio brand network fund trust cooperative partnership enterprise venture unit division`)
	thingPronouns  = english.Words("it It its Its")
	personPronouns = english.Words("he He his His she She her Her him")
	possessives    = english.Words("its Its his His her Her")
)

// The confidence of a link, by how much room the text leaves for doubt.
const (
	certain  = 0.98
	likely   = 0.9
	probable = 0.75
	possible = 0.6
)

// discourse reads a page from start to end, keeping track of what each sentence is about.
type discourse struct {
	doc        *tagger.Document
	references []Reference

	// The latest subject that is an organization, a person, or anything but a person.
	organization, person, thing focus
	// topic is the first organization to be a subject, and mentioned the latest in any role.
	topic, mentioned focus
	// rivals says that more than one organization has been a subject.
	rivals bool
	// subjects counts the organizations in subject position, and onTopic those that were the topic.
	subjects, onTopic int
}

// focus is an entity that later words may refer to.
type focus struct {
	Reference
	sentence int
	set      bool
}

// read adds the references of one sentence, given its names and their predicates.
func (d *discourse) read(number int, named []Reference, predicates []int32) {
	sentence := d.doc.Sentences[number]
	var pending Reference // a predicate that has not been reached yet
	for token := sentence.Start; token < sentence.End; token++ {
		var r Reference
		var head int32
		switch {
		case len(named) > 0 && named[0].Start == token:
			r, head, token = named[0], predicates[0], named[0].End-1
			named, predicates = named[1:], predicates[1:]
			r.Subject = isSubject(d.doc, r.Span, sentence)
		case pending.Form == Predicate && pending.Start == token:
			d.references = append(d.references, pending)
			continue
		default:
			var ok bool
			if r, ok = d.resolve(token, number, named); !ok {
				continue
			}
			head = predicateOf(d.doc, r.Span, sentence, r.Subject)
		}
		if head != 0 && (pending.Form != Predicate || pending.Start < token) {
			pending = r
			pending.Span, pending.Form, pending.Subject = tagger.Span{Start: head, End: head + 1}, Predicate, false
		}
		d.note(r, number, r.Subject || isPossessor(d.doc, r.Span, sentence) || r.Form == Pronoun && token == sentence.Start)
		d.references = append(d.references, r)
	}
}

func (d *discourse) note(r Reference, sentence int, prominent bool) {
	f := focus{r, sentence, true}
	organization := r.Chance(tagger.Organization) >= plausible && (r.Type != tagger.Location || r.Subject)
	if r.Type == tagger.Organization {
		d.mentioned = f
	}
	switch {
	case !prominent && (d.topic.set || r.Type != tagger.Organization || sentence > 0 || r.Start > 1):
		return
	case r.Type == tagger.Person:
		d.person = f
	default:
		d.thing = f
	}
	// An opening name is the topic whatever it looks like; later, a product must not pass for a company.
	if organization && (r.Type == tagger.Organization || !d.topic.set) {
		if d.organization = f; !d.topic.set {
			d.topic = f
		}
		if d.subjects++; r.Full == d.topic.Full {
			d.onTopic++
		}
		d.rivals = d.subjects > d.onTopic
	}
}

// isProfile reports whether the page opens with its topic and has mostly stayed on it, so that others are asides.
func (d *discourse) isProfile() bool {
	return d.topic.Start <= 1 && (2*d.onTopic > d.subjects || d.organization.Form == Named && d.organization.Start > d.doc.Sentences[d.organization.sentence].Start+1)
}

// resolve returns the reference that a pronoun, or the noun of a description, makes.
func (d *discourse) resolve(token int32, number int, following []Reference) (Reference, bool) {
	word, sentence := d.doc.Word(token), d.doc.Sentences[number]
	tokens := tagger.Span{Start: token, End: token + 1}
	var antecedent focus
	var link float32
	form := Pronoun
	switch pos := d.doc.POS[token]; {
	case pos == tagger.Pronoun && personPronouns[word]:
		antecedent, link = d.person, nearness(d.person, number, 6)
	case pos == tagger.Pronoun && thingPronouns[word]:
		antecedent, link = d.thing, nearness(d.thing, number, 2)
		// In "The deal lost its appeal", the subject that is meant has no name.
		if d.thing.sentence != number && d.followsVerb(token, sentence) || !possessives[word] && !isSubject(d.doc, tokens, sentence) {
			link = 0
		}
	case pos == tagger.Noun && organizationNouns[word] || word == "Company":
		if form = Description; d.endsDescription(token, sentence, following) {
			antecedent, link = d.described(word, number)
		}
		// In "Acme bought the company", the company is anything but Acme.
		if antecedent.set && antecedent.sentence == number && antecedent.Subject && d.isObjectOf(antecedent.End, token, sentence) {
			link = 0
		}
	}
	if !antecedent.set || link == 0 {
		return Reference{}, false
	}
	r := antecedent.Reference
	r.Span, r.Form, r.Link = tokens, form, min(link, r.Link)
	r.Subject = !possessives[word] && isSubject(d.doc, tokens, sentence)
	if form == Description && r.Type != tagger.Organization {
		r.Type, r.RunnerUp, r.Confidence, r.RunnerUpConfidence = tagger.Organization, r.Type, likely, 0
	}
	return r, true
}

// nearness is the confidence that a pronoun means f, which it can no more than reach sentences on.
func nearness(f focus, sentence, reach int) float32 {
	switch distance := sentence - f.sentence; {
	case distance > reach:
		return 0
	case distance <= 1:
		return certain
	}
	return probable
}

func (d *discourse) followsVerb(token int32, sentence tagger.Span) bool {
	for before := token - 1; before > sentence.Start && d.doc.Word(before) != ","; before-- {
		if d.doc.POS[before] == tagger.Verb || d.doc.POS[before] == tagger.Auxiliary {
			return true
		}
	}
	return false
}

// isObjectOf reports whether a noun is in the same clause as the subject that ends at a token, and owns nothing.
func (d *discourse) isObjectOf(subjectEnd, noun int32, sentence tagger.Span) bool {
	if noun+1 < sentence.End && d.doc.POS[noun+1] == tagger.Particle {
		return false
	}
	for token := subjectEnd; token < noun; token++ {
		if word := d.doc.Word(token); d.doc.POS[token] == tagger.Subordinator || reportVerbs[word] || word == ";" || word == "but" {
			return false
		}
	}
	return true
}

// endsDescription reports whether a noun ends a phrase such as "the Prague-based insurer" that points back to a name.
func (d *discourse) endsDescription(noun int32, sentence tagger.Span, following []Reference) bool {
	if next := noun + 1; next < sentence.End {
		word := d.doc.Word(next)
		introduces := len(following) > 0 && (following[0].Start == next || word == "," && following[0].Start == next+1 && following[0].Type != tagger.Location)
		if introduces || word == "of" || word == "that" || d.doc.POS[next] == tagger.Noun && word[len(word)-1] != 's' {
			return false
		}
	}
	if noun > sentence.Start && d.doc.POS[noun-1] == tagger.Noun && divisible[d.doc.Word(noun)] { // "the sales organization"
		return false
	}
	for token := noun - 1; token >= max(sentence.Start, noun-maxModifiers); token-- {
		switch word := d.doc.Word(token); {
		case word == "the" || word == "The" || word == "This" || word == "this":
			return true
		case otherness[word] || !isModifier(d.doc, token, sentence.End) && (word != "," || d.doc.POS[token+1] != tagger.ProperNoun):
			return false
		}
	}
	return false
}

// divisible nouns name a part of a company as readily as a whole one.
var divisible = english.Words("business organization organisation subsidiary unit division team network fund venture")

// otherness marks a description of some other organization than the one being spoken of.
var otherness = english.Words("parent holding other first second largest only same former latter")

// described picks the organization that "the company" means: the latest subject, or the page's topic once that has faded.
func (d *discourse) described(noun string, sentence int) (focus, float32) {
	const faded = 3
	antecedent, link := d.organization, float32(certain)
	switch distance := sentence - antecedent.sentence; {
	case d.rivals && d.isProfile() && antecedent.Full != d.topic.Full && distance > 0:
		antecedent, link = d.topic, likely
	case !antecedent.set:
		antecedent, link = d.mentioned, min(possible, nearness(d.mentioned, sentence, 1))
	case d.rivals && distance > faded:
		antecedent, link = d.topic, possible
	case d.rivals && distance > 1:
		link = probable
	case d.rivals:
		link = likely
	case distance > faded:
		link = probable
	}
	if !companyNouns[noun] && noun != "Company" {
		link = min(link, nearness(antecedent, sentence, 2), likely)
	}
	return antecedent, link
}
