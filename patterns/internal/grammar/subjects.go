package grammar

import (
	"slices"

	"example.com/harvest/tagger"
	"example.com/harvest/tagger/english"
)

// How far an attachment is trusted where the grammar allows another.
const (
	likely   = 0.9
	possible = 0.65
	unlikely = 0.4
)

// top is the phrase at the head of a chain of prepositional phrases: the "owner" of "owner of a mill in Leeds".
func top(n *phrase) *phrase {
	for n.above != nil && n.prep != "" {
		n = n.above
	}
	return n
}

// hosts lists what a participle or a relative clause after the last noun phrase may describe.
func (p *parser) hosts(afterComma, isRelative bool) slot {
	var hosts slot
	weight := float32(1)
	if p.last != nil {
		p.last.modified = true
	}
	for n := p.last; n != nil; n = n.above {
		// "Acme and Bolt, both made in"; but of "Acme and Bolt, made in" only the last is sure.
		whole := n.describes || p.peek(0).both || isRelative && p.peek(1).both
		switch described := n.described(!afterComma); {
		case n.describes:
			return append(hosts, option{n, false, weight})
		case n.isNamed() && described != nil && !isRelative && n.prep != "" && !n.is(tagger.Location):
			// "Acme is a unit of Bolt, made in Leeds" goes on describing Acme.
			return append(hosts, option{described, false, weight * likely}, option{n, whole, weight})
		case n.ref != nil || n == p.last && !afterComma || n.above == nil && n.prep == "":
			hosts = append(hosts, option{n, whole, weight})
		}
		if n.ref == nil && english.IsOrganizationNoun(n.head()) && (!afterComma || n.indefinite) && n == p.last {
			weight *= unlikely // "a supplier to firms made in"
		}
	}
	if subject := *p.clause().subject; afterComma && len(subject) > 0 {
		if p.last != nil && !top(p.last).isNamed() {
			weight *= possible
		}
		hosts = append(hosts, option{subject[0].phrase, subject[0].whole, weight * likely})
	}
	return hosts
}

// described is the description that a phrase is part of: directly or, if far is true, through other phrases.
func (n *phrase) described(far bool) *phrase {
	for above := n.above; above != nil && !above.isNamed(); above = above.above {
		if above.describes {
			return above
		}
		if !far {
			break
		}
	}
	return nil
}

// placeVerb finds the subject of a verb.
func (p *parser) placeVerb(v *frame, form verbForm) {
	before, host := p.peek(-1), (*phrase)(nil)
	switch c := p.clause(); {
	case before.kind == conjunction && p.verb != nil && (p.peek(-2).kind == verb && (p.peek(0).bare || p.verbHost == nil) || form != finite && (p.peek(-2).kind != comma || len(*c.subject) == 0)):
		if v.subject, host = p.verb.subject, p.verbHost; p.peek(-2).kind == verb && !p.peek(-2).dated && p.peek(0).bare {
			v.partner = p.verb
		}
		if p.verb.mood == unasserted || v.partner != nil {
			v.mood = max(v.mood, p.verb.mood)
		}
	case form == infinitive || form == gerund && (before.kind != noun || p.last.pronoun):
		v.subject = c.subject
		if p.verb != nil && before.kind == verb {
			v.subject = p.verb.subject
		}
		if host = p.verbHost; before.kind != comma && p.doubts() {
			v.mood = unasserted
		} else if before.kind == verb && p.verb.cue == "used" {
			v.mood = max(v.mood, p.verb.mood)
		}
	case form == finite || form == participle && p.isMainVerb(before):
		p.takeMainVerb(v, before)
		if c = p.clause(); len(c.antecedent) > 0 {
			host = c.antecedent[0].phrase
		}
	case p.last == nil:
		if v.subject, host = c.subject, p.verbHost; p.verb != nil && before.kind == comma && p.verb.subject != nil {
			v.subject = p.verb.subject
		}
	default:
		v.subject = new(p.hosts(before.kind == comma, false))
		if len(*v.subject) > 0 {
			host = (*v.subject)[0].phrase
		}
	}
	p.verbHost = host
}

// isMainVerb tells "Acme opened in Leeds" from "Acme, opened in Leeds, grew" by whether a main verb is still to come.
func (p *parser) isMainVerb(before chunk) bool {
	c := p.clause()
	if before.kind == conjunction || before.kind == relative || p.last != nil && p.last.pronoun {
		return len(*c.subject) > 0
	}
	if len(*c.subject) == 0 || c.finite && !p.awaitsVerb() || c.finite && before.kind != comma {
		return false
	}
	if before.kind == comma && p.verb == nil && p.last != nil && !top(p.last).describes && p.peek(1).kind == preposition && len(p.clauses) == 1 && p.last.isNamed() {
		return false // no comma parts a subject from its verb
	}
	for i := 1; p.peek(i).kind != boundary && p.peek(i).kind != subordinator; i++ {
		if next, lead := p.peek(i), p.peek(i-1).kind; next.kind == verb && lead != conjunction && lead != relative && (next.form == finite || next.form == participle && lead == comma && before.kind == comma) {
			return false
		}
	}
	return true
}

// awaitsVerb reports whether an outer clause still lacks its main verb.
func (p *parser) awaitsVerb() bool {
	return slices.ContainsFunc(p.clauses, func(c *clause) bool { return !c.finite && len(*c.subject) > 0 })
}

// takeMainVerb gives a finite verb to the clause that it belongs to.
func (p *parser) takeMainVerb(v *frame, before chunk) {
	switch c := p.clause(); {
	case !c.finite:
	case before.kind == conjunction:
		// ", and" and ", but" lead back out of a relative clause.
		for p.peek(-2).kind == comma && len(p.clauses) > 1 && p.clause().antecedent != nil {
			p.clauses = p.clauses[:len(p.clauses)-1]
		}
	case p.awaitsVerb():
		for p.clause().finite || len(*p.clause().subject) == 0 {
			p.clauses = p.clauses[:len(p.clauses)-1]
		}
	case before.kind == noun: // "said Acme is"
		inner := &clause{subject: new(all(top(p.last)))}
		if p.doubts() {
			inner.mood = unasserted
		}
		p.open(inner)
	}
	c := p.clause()
	v.subject, v.mood = c.subject, max(v.mood, c.mood)
	if !c.finite && c.gap == "object" && p.peek(1).kind != noun {
		v.object = c.antecedent
	} else if !c.finite && c.gap != "" && c.gap != "object" {
		v.roles = append(v.roles, role{prep: c.gap, filler: c.antecedent})
	}
	c.finite = true
}
