package grammar

import (
	"slices"

	"example.com/harvest/tagger"
	"example.com/harvest/tagger/english"
	"example.com/harvest/tagger/places"
)

// attach gives a prepositional phrase to the nouns and the verb that it may depend on.
func (p *parser) attach(prep string, n *phrase) {
	before := p.peek(-2).kind
	if prep == "at" && n.is(tagger.Location) {
		prep = "in"
	}
	if p.peek(-1).now && p.verb != nil && p.verb.has(prep) && (before == conjunction || before == comma) {
		p.supersede(prep, n)
		return
	}
	if before == conjunction && p.conjoinPhrase(prep, n) {
		return
	}
	if n.prep = prep; endings[prep] {
		p.end()
		return
	}
	if prep == "as" && p.verb != nil && !n.isNamed() {
		p.actAs(n)
		return
	}
	if host := p.last; prep == "of" && before == noun && host.premodifier != nil && english.IsOrganizationNoun(host.head()) {
		// In "the Bolt unit of Acme", Bolt is the unit and not its owner.
		host.ref, host.nouns[len(host.nouns)-1].subject = host.premodifier, nil
	}
	r := role{prep: prep, filler: all(n)}
	if p.at == 1 && prep == "from" { // "From Leeds, Ann Lee is…"
		p.add(&frame{cue: "is", copula: true, subject: p.clause().subject, roles: []role{r}})
	}
	if before == noun && p.last.sharedWith != nil && (prep == "of" || prep == "at") {
		p.last.sharedWith.object = r.filler
	}
	reaches := p.verb != nil && (prep != "of" || before == verb)
	switch {
	case before == noun:
		if n.above = p.last; p.encloses(n) {
			return
		}
	case before == comma && p.last != nil && p.last.isBuilding() && p.encloses(n):
		return
	case before == verb || before == comma:
		n.above = p.verbHost
	}
	if prep == "with" {
		p.lendWith(n, before)
	}
	for host := p.last; host != nil && (before == noun || before == comma && prep != "of"); host = host.above {
		if before == noun || host.describes {
			host.take(r)
		}
		if host.describes && host != p.clause().predicate { // an apposition shuts the verb off
			reaches = reaches && before == comma
		}
		if host.prep == "" || prep == "of" || host.describes {
			break
		}
		r.loose = r.loose || !host.isNamed() && host.prep != "as" && prep != "by" && (prep != "from" && prep != "at" || host.prep != "in")
	}
	if !reaches || p.verb.copula && before != verb {
		return
	}
	if p.last != nil && n.above == p.last && top(p.last).prep == "" && len(p.verb.object) == 0 && !top(p.last).describes {
		return // part of a subject
	}
	p.verb.take(r)
	if partner := p.verb.partner; partner != nil && (before == verb || len(partner.roles)+len(partner.object) > 0) && !r.loose {
		partner.take(r)
	}
}

// take gives a role to the nouns of a phrase, and to those before it in its group that have none: "owner and an editor of".
func (n *phrase) take(r role) {
	for _, member := range n.group.members {
		if member == n || !member.isNamed() && !n.isNamed() && !member.modified && !slices.ContainsFunc(member.nouns, func(f *frame) bool { return len(f.roles) > 0 }) {
			for _, f := range member.nouns {
				f.take(r)
			}
		}
	}
}

// take adds a role, unless the frame has it already. What something went from, it has left.
func (f *frame) take(r role) {
	if f.has(r.prep) && r.prep != "of" {
		return
	}
	f.roles = append(f.roles, r)
	for i := range f.roles {
		if f.roles[i].prep == "from" && f.has("to") {
			f.roles[i].mood = Past
		}
	}
}

// encloses reads "in a tower in Leeds" and "in the heart of Leeds" as "in Leeds". It reports whether n has no other role.
func (p *parser) encloses(n *phrase) bool {
	inner := p.last
	locative := func(prep string) bool {
		return prep == "in" || prep == "at" || prep == "to" || prep == "from" || prep == "on"
	}
	if !n.is(tagger.Location) || !locative(inner.prep) {
		return false
	}
	switch {
	case n.prep == "of" && areas[inner.head()], inner.isBuilding() && (n.prep == "in" || n.prep == "of"):
		if !inner.is(tagger.Location) || inner.isBuilding() || n.ref.Place.Level == places.Town {
			inner.ref, inner.same = nil, append(inner.same, all(n))
		}
		return true
	case n.prep == "in" && !inner.is(tagger.Location) && (inner.prep == "in" || inner.prep == "at"):
		inner.within = n
	}
	return false
}

func (n *phrase) isBuilding() bool { return n.is(tagger.Location) && n.ref.Place.IsBuilding() }

// lendWith reads "Acme, with offices in" as "Acme has offices in".
func (p *parser) lendWith(n *phrase, before kind) {
	owner := p.clause().subject
	if p.verb != nil {
		owner = p.verb.subject
	} else if p.last != nil {
		owner = new(p.hosts(before == comma, false))
	}
	lend(n, owner, nil)
}

// actAs reads "served as owner" and "joined Acme as owner".
func (p *parser) actAs(n *phrase) {
	v := p.verb
	if len(v.object) > 0 && (v.object[0].is(tagger.Person) || !v.object[0].isNamed()) {
		n.describes, n.same = true, append(n.same, v.object)
		return
	}
	predicate := p.clause().predicate
	if p.equate(n); len(v.object) > 0 {
		for _, f := range n.nouns {
			f.take(role{prep: "of", filler: v.object, loose: p.peek(1).kind == preposition})
		}
	}
	if n.sharedWith = v.partner; predicate != nil {
		p.clause().predicate = predicate
	}
}

// end marks as past what "until" follows: "was made in Leeds until 1990".
func (p *parser) end() {
	if p.verb == nil || p.verb.lead != "was" || p.peek(-1).word != "until" {
		return
	}
	p.verb.mood = max(p.verb.mood, Past)
	if predicate := p.clause().predicate; predicate != nil && p.verb.copula {
		for _, f := range predicate.nouns {
			f.mood = max(f.mood, Past)
		}
	}
}

// supersede reads "made in Leeds, and now in York".
func (p *parser) supersede(prep string, n *phrase) {
	v := p.verb
	for i := range v.roles {
		if v.roles[i].prep == prep {
			v.roles[i].mood = Past
		}
	}
	if n.prep = prep; v.mood == Past {
		v.mood, v.lead = Asserted, ""
	}
	v.roles = append(v.roles, role{prep: prep, filler: all(n)})
}

// conjoinPhrase reads "in Leeds and in York" as "in Leeds and York".
func (p *parser) conjoinPhrase(prep string, n *phrase) bool {
	for earlier := p.last; earlier != nil; earlier = earlier.above {
		if earlier.prep == prep {
			earlier.join(n)
			return true
		}
	}
	return false
}
