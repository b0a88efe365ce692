package grammar

import (
	"slices"

	"example.com/harvest/tagger"
	"example.com/harvest/tagger/english"
)

// clause is a subject and the verbs that share it.
type clause struct {
	subject *slot
	// finite says that it has had its main verb.
	finite bool
	mood   Mood
	// predicate is the phrase that says what the subject is.
	predicate *phrase
	// antecedent is what a relative clause is about, and gap its role where that is not the subject.
	antecedent slot
	gap        string
}

// parser attaches each chunk to what came before, from left to right.
type parser struct {
	*Sentence
	chunks []chunk
	at     int
	// clauses are open, the innermost last.
	clauses []*clause
	// verb is the latest verb, and verbHost the phrase that it describes if it is not a main verb.
	verb     *frame
	verbHost *phrase
	// last is the latest noun phrase, if no verb has come since.
	last *phrase
	// anchor is what an aside is about.
	anchor *phrase
	// closed says that the latest list has had its "and".
	closed bool
}

// parse reads the chunks of a sentence, or of an aside about the anchor.
func (s *Sentence) parse(chunks []chunk, anchor *phrase) {
	p := &parser{Sentence: s, chunks: chunks, anchor: anchor}
	if anchor != nil {
		p.chunks = slices.Insert(chunks, 0, chunk{kind: comma})
	}
	for p.start(); p.at < len(p.chunks); p.at++ {
		p.place(p.peek(0))
	}
}

// start begins a main clause. An aside, and each part of one, reads as if a comma led to it from its anchor.
func (p *parser) start() {
	p.clauses, p.verb, p.last = []*clause{{subject: new(slot)}}, nil, p.anchor
	if p.anchor != nil {
		*p.clause().subject, p.clause().finite, p.chunks[p.at].kind = only(p.anchor), true, comma
	}
}

func (p *parser) clause() *clause { return p.clauses[len(p.clauses)-1] }

// peek is the chunk so many places from the current one.
func (p *parser) peek(offset int) chunk {
	if i := p.at + offset; i >= 0 && i < len(p.chunks) {
		return p.chunks[i]
	}
	return chunk{}
}

func (p *parser) place(c chunk) {
	switch c.kind {
	case noun:
		p.placeNoun(c.phrase)
		p.last = c.phrase
	case verb:
		p.placeVerb(c.verb, c.form)
		p.verb, p.last = c.verb, nil
	case relative:
		p.openRelative(c)
	case subordinator:
		p.openSubordinate(c.word)
	case boundary:
		if !p.continuesList() {
			p.start()
		}
	case preposition, comma, conjunction, inclusion:
	}
}

// continuesList reports whether a semicolon only parts the members of a list.
func (p *parser) continuesList() bool {
	next := 1
	if p.peek(next).kind == conjunction {
		next++
	}
	if p.last == nil || p.peek(next).kind != noun || !p.peek(next).phrase.isNamed() || p.peek(next+1).kind == verb {
		return false
	}
	p.chunks[p.at].kind = conjunction
	return true
}

func (p *parser) open(c *clause) {
	p.clauses, p.verb = append(p.clauses, c), nil
}

func (p *parser) openSubordinate(word string) {
	c := &clause{subject: new(slot)}
	if conditions[word] || word == "that" && p.doubts() {
		c.mood = unasserted
	}
	if p.peek(1).kind == verb || p.peek(1).kind == preposition && word != "that" { // "while working at"
		c.subject = p.clause().subject
	}
	p.open(c)
	p.last = nil
}

// doubts reports whether the word just before takes back what follows: "denied", "plans".
func (p *parser) doubts() bool {
	if p.last != nil && doubtNouns[english.Stem(p.last.head())] {
		return true
	}
	return p.verb != nil && (doubtVerbs[english.Stem(p.verb.cue)] || p.verb.mood == unasserted)
}

func (p *parser) openRelative(c chunk) {
	antecedent := p.hosts(p.peek(-1).kind == comma, true)
	antecedent = slices.DeleteFunc(antecedent, func(o option) bool {
		return o.isNamed() && (c.word == "who" && o.is(tagger.Location) || c.word == "which" && o.is(tagger.Person) && o.ref.Confidence > 0.9 || c.word == "where" && o.is(tagger.Person))
	})
	inner := &clause{subject: new(slot), antecedent: antecedent, gap: "object"}
	switch before := p.peek(-1); {
	case c.word == "whose":
		c.phrase.same, inner.gap = []slot{antecedent}, ""
	case c.word == "where":
		inner.gap = "in"
	case before.kind == preposition:
		inner.gap = before.word
	case p.peek(1).kind == verb:
		*inner.subject, inner.gap = antecedent, ""
	}
	p.open(inner)
	p.last = nil
}

// placeNoun finds the role of a noun phrase.
func (p *parser) placeNoun(n *phrase) {
	before, c := p.peek(-1), p.clause()
	joined := before.kind == conjunction
	switch {
	case before.kind == preposition:
		p.attach(before.word, n)
	case p.anchor != nil && n.is(tagger.Location) && p.verb != nil && p.last == nil && (before.kind == verb || before.kind == comma && p.peek(-2).dated):
		n.prep = "in" // "(made 1990, Leeds)"
		p.verb.take(role{prep: n.prep, filler: all(n)})
	case before.kind == verb:
		p.placeObject(n)
	case before.kind == inclusion:
		p.include(n)
	case p.startsClause(n, before.kind):
		if len(*c.subject) > 0 {
			c = &clause{subject: new(slot)}
			if before.kind == noun { // "the mill he opened"
				c.antecedent, c.gap = p.hosts(false, true), "object"
			}
			p.open(c)
		}
		if p.last != nil && before.kind == comma && p.verb == nil {
			p.describeByOpening(n)
		}
		*c.subject = all(n)
	case before.kind == comma && p.overtakesSubject(n):
	case (joined || before.kind == comma && p.isListed(n)) && p.conjoin(n):
	case before.kind == comma && p.last != nil && p.appose(n):
	case len(*c.subject) == 0:
		*c.subject = all(n)
	}
}

// startsClause reports whether a noun phrase is the subject of a verb of its own.
func (p *parser) startsClause(n *phrase, before kind) bool {
	next := 1
	for p.peek(next).kind == preposition && p.peek(next+1).kind == noun {
		next += 2
	}
	if before == conjunction && p.peek(next).kind == comma && p.peek(next+1).kind == noun && p.peek(next+2).kind == comma && p.peek(next+3).form == finite {
		next += 3 // "and its unit, Bolt, is"
	}
	verbNext, c := p.peek(next), p.clause()
	switch {
	case verbNext.kind != verb || verbNext.form == gerund || verbNext.form == infinitive:
		return false
	case len(*c.subject) == 0: // not the "Bob" of "Opened by Ann and Bob in May, Acme…"
		return before != conjunction || p.last == nil
	case before == noun:
		return n.pronoun || n.is(tagger.Person) && verbNext.form == finite
	}
	return c.finite && (verbNext.form == finite && (before == conjunction || next == 1) || n.pronoun)
}

// overtakesSubject makes n the subject where what came before it was an opening phrase: "A native of Leeds, Ann Lee is".
func (p *parser) overtakesSubject(n *phrase) bool {
	c, next := p.clause(), p.peek(1)
	if c.finite || len(*c.subject) == 0 || n.ref == nil || next.kind != verb || next.form != finite || p.last != nil && p.last.describes && !n.isNamed() {
		return false
	}
	if opening := (*c.subject)[0]; !opening.isNamed() {
		opening.same = append(opening.same, all(n))
	}
	*c.subject = all(n)
	return true
}

// describeByOpening reads "As a unit of Bolt, Acme…".
func (p *parser) describeByOpening(n *phrase) {
	if opening := top(p.last); opening.prep == "as" && !opening.isNamed() {
		opening.same = append(opening.same, all(n))
	}
}

func (p *parser) placeObject(n *phrase) {
	v := p.verb
	if v.copula || namingVerbs[v.cue] && !n.isNamed() && v.passive {
		p.equate(n)
		return
	}
	if namingVerbs[v.cue] && p.verbHost != nil && n.isNamed() { // "a firm called Acme"
		p.verbHost.same = append(p.verbHost.same, all(n))
	}
	if english.Stem(v.cue) == english.Stem("include") {
		p.fillSubject(v, n)
	}
	n.above = p.verbHost
	for ; v != nil; v = v.partner {
		v.object = all(n)
	}
	lend(n, p.verb.subject, p.verb)
}

// equate makes n a description of the subject, or the subject one of n: "Ann is the owner", "the owner is Ann".
func (p *parser) equate(n *phrase) {
	v := p.verb
	n.describes, p.clause().predicate = true, n
	if v.partner != nil && v.copula { // "opened and became owner of Acme"
		n.sharedWith = v.partner
	}
	for _, f := range n.nouns {
		f.mood = max(f.mood, v.mood)
	}
	switch {
	case v.mood == unasserted:
	case n.isNamed():
		p.fillSubject(v, n)
	case len(*v.subject) > 0:
		n.same = append(n.same, *v.subject)
	default: // "Having been owner of Acme, Ann…"
		n.same = append(n.same, only(&phrase{awaits: v.subject}))
	}
}

// fillSubject says that the subject of a verb, if it has no name, is n and its group.
func (p *parser) fillSubject(v *frame, n *phrase) {
	if subject := *v.subject; len(subject) > 0 && !subject[0].isNamed() && v.mood != unasserted {
		subject[0].same = append(subject[0].same, all(n))
	}
}

// lend makes the subject of a verb the owner of a noun that has none: "Acme opened a shop", "Acme has offices".
func lend(n *phrase, subject *slot, v *frame) {
	for _, f := range n.nouns {
		if f.subject == nil {
			f.subject, f.lent = subject, true
		} else if owner := *f.subject; len(owner) > 0 && owner[0].reflexive && len(*subject) > 0 && !(*subject)[0].is(tagger.Person) {
			f.subject = new(append(slices.Clone(*subject), owner[0]))
		}
		if v == nil {
			continue
		}
		if partingVerbs[english.Stem(v.cue)] && !f.lent {
			f.mood = max(f.mood, Past)
		}
		if f.mood = max(f.mood, v.mood); f.lead == "" && !haveForms[v.cue] {
			f.lead = "(" + v.cue + ")"
		}
	}
}
