package coref

import (
	"slices"
	"strings"

	"example.com/harvest/coref/internal/pairs"
	"example.com/harvest/tagger"
	"example.com/harvest/tagger/english"
)

// discourse reads a page from start to end, and links each pronoun and description to what came before.
type discourse struct {
	*Linker
	doc      *tagger.Document
	entities map[string]*profile
	// topic is the first organization to be prominent.
	topic *antecedent
	// owner finds the one whose site the page is on, which only a page that says "we" needs.
	owner func() *antecedent
	// passedOver are the full names of the candidates that the latest link did not choose.
	passedOver []string
	// quoted says that the reading is inside quotation marks.
	quoted bool
}

// antecedent is a reference, with what the scorer needs to know of it.
type antecedent struct {
	*Reference
	entity    *profile
	sentence  int
	role      role
	first     bool // among those of its type in its sentence
	bracketed bool
}

// profile is what the page has said of one entity so far.
type profile struct {
	mentions int
	// subjects counts the times that it was a subject, and lastSubject is the sentence of the latest.
	subjects, lastSubject int
	topic                 bool
	gender                uint8
	nouns                 []string // what it has been called: "bank"
}

func (p *profile) call(noun string) {
	const maxNouns = 32
	if len(p.nouns) < maxNouns && !slices.Contains(p.nouns, noun) {
		p.nouns = append(p.nouns, noun)
	}
}

// read adds the references of one sentence, given its names and their predicates.
func (d *discourse) read(number int, named []Reference, predicates []int32) {
	sentence := d.doc.Sentences[number]
	var r, pending Reference // pending is a predicate that has not been reached yet
	brackets := 0
	if sentence.Start > 0 && d.doc.Text[d.doc.Tokens[sentence.Start].Start-1] == '\n' {
		d.quoted = false
	}
	for token := sentence.Start; token < sentence.End; token++ {
		var head int32
		switch word := d.doc.Word(token); {
		case len(named) > 0 && named[0].Start == token:
			r, head, token = named[0], predicates[0], named[0].End-1
			named, predicates = named[1:], predicates[1:]
			r.Subject = isSubject(d.doc, r.Span, sentence)
			d.adoptFormerName(&r, sentence)
		case pending.Form == Predicate && pending.Start == token:
			d.profileOf(d.add(&pending)).call(word)
			continue
		case d.doc.POS[token] == tagger.Punctuation:
			brackets += flags(word == "(") - flags(word == ")")
			d.quoted = word == "“" || word == `"` && !d.quoted || d.quoted && word != `"` && word != "”"
			continue
		case !d.resolve(&r, token, number, named):
			continue
		default:
			head = predicateOf(d.doc, r.Span, sentence, r.Subject)
		}
		if head != 0 && (pending.Form != Predicate || pending.Start < token) {
			pending = r
			pending.Span, pending.Form, pending.Subject = tagger.Span{Start: head, End: head + 1}, Predicate, false
		}
		d.note(d.add(&r), number, brackets > 0)
	}
}

// add lists a reference, and returns the lasting copy.
func (d *discourse) add(r *Reference) *Reference {
	d.references = append(d.references, *r)
	return &d.references[len(d.references)-1]
}

func (d *discourse) profileOf(r *Reference) *profile {
	p := d.entities[r.Full]
	if p == nil {
		p = &profile{}
		d.entities[r.Full] = p
		if r.Chance(tagger.Person) >= plausible {
			p.gender = d.genderOf(r)
		}
	}
	return p
}

// note makes a reference available to the words after it.
func (d *discourse) note(r *Reference, sentence int, bracketed bool) {
	a := antecedent{Reference: r, entity: d.profileOf(r), sentence: sentence, role: roleOf(d.doc, r, d.doc.Sentences[sentence]), bracketed: bracketed}
	if a.entity.mentions++; a.role == subject {
		a.entity.subjects, a.entity.lastSubject = a.entity.subjects+1, sentence
	}
	add := func(list []antecedent) []antecedent {
		a.first = len(list) == 0 || list[len(list)-1].sentence != sentence
		return append(list, a)
	}
	if r.Chance(tagger.Person) >= plausible {
		a.entity.topic = a.entity.topic || len(d.people) == 0 && a.role == subject
		d.people = add(d.people)
	}
	// A page's opening name is its topic whatever it looks like. Later, a product must not pass for a company.
	opens := d.topic == nil && (a.role == subject || a.role == possessor && r.Start <= 1 || sentence == 0 && r.Start <= 1)
	if bracketed { // a ticker or a credit
		return
	}
	if r.Type == tagger.Organization || opens && r.Chance(tagger.Organization) >= plausible || a.role == subject && r.Type != tagger.Person {
		if d.things = add(d.things); opens && r.Chance(tagger.Organization) >= plausible {
			a.entity.topic, d.topic = true, new(a)
		}
	}
}

var (
	// renamingWords may come between a name and its former one: "Acme, formerly known as Bolt".
	renamingWords = english.Words("( , which was is formerly previously originally known as named called trading doing business")
	renamingCues  = english.Words("formerly previously trading doing")
)

// adoptFormerName makes r another name of the organization just before it, if the words between say that it is.
func (d *discourse) adoptFormerName(r *Reference, sentence tagger.Span) {
	if len(d.references) == 0 || r.Type != tagger.Organization {
		return
	}
	current, stated := d.references[len(d.references)-1], false
	if current.Start < sentence.Start || current.Type != tagger.Organization || current.Form == Predicate || current.Link < likely {
		return
	}
	for token := current.End; token < r.Start; token++ {
		if !renamingWords[d.doc.Word(token)] {
			return
		}
		stated = stated || renamingCues[d.doc.Word(token)]
	}
	if stated {
		r.Full, r.FullAt, r.Former = current.Full, current.FullAt, true
	}
}

// resolve reports whether a token is a pronoun, or the noun of a description, that makes a reference. If so it fills in r.
func (d *discourse) resolve(r *Reference, token int32, number int, following []Reference) bool {
	word, sentence := d.doc.Word(token), d.doc.Sentences[number]
	a := anaphor{token: token, sentence: number, word: word}
	tokens, form := tagger.Span{Start: token, End: token + 1}, Pronoun
	var chosen *antecedent
	var link float32
	switch pos := d.doc.POS[token]; {
	case pos == tagger.Pronoun && ownPronouns[word]:
		if !d.quoted {
			chosen, link = d.owner(), likely
		}
	case pos == tagger.Pronoun:
		p, known := pronouns[word]
		if !known {
			return false
		}
		if a.class, a.gender = p.class, p.gender; word == "her" && !beginsNounPhrase(d.doc, token+1, sentence) {
			a.class = pairs.Him
		}
		a.subject = (a.class == pairs.He || a.class == pairs.It) && isSubject(d.doc, tokens, sentence)
		if chosen, link = d.anticipated(a, following), likely; chosen == nil && (a.class != pairs.It || a.subject) {
			chosen, link = d.choose(a)
		}
	case (pos == tagger.Noun && english.OrganizationNouns[word] || token > sentence.Start && isDefinedTerm(d.doc, token)) && endsDescription(d.doc, token, sentence, d.references, following):
		a.word = strings.ToLower(word)
		a.class, a.subject, form = pairs.TheCompany, isSubject(d.doc, tokens, sentence), Description
		chosen, link = d.choose(a)
	}
	if chosen == nil {
		return false
	}
	*r = *chosen.Reference
	r.Span, r.Form, r.Link, r.Former = tokens, form, min(link, max(r.Link, likely)), false
	r.Others = nil
	r.Subject = a.subject || (word == "We" || word == "we") && isSubject(d.doc, tokens, sentence)
	switch {
	case form == Description:
		r.Others = slices.Clone(d.passedOver)
		if chosen.entity.call(word); r.Type != tagger.Organization {
			r.Type, r.RunnerUp, r.Confidence, r.RunnerUpConfidence = tagger.Organization, r.Type, likely, 0
		}
	case a.gender != 0 && link >= probable && chosen.entity.gender == 0:
		chosen.entity.gender = a.gender
	}
	return true
}
