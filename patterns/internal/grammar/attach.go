package grammar

import (
	"slices"

	"example.com/harvest/tagger"
	"example.com/harvest/tagger/english"
	"example.com/harvest/tagger/places"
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

// isListed reports whether the noun phrase after a comma is in a list that "and" closes.
func (p *parser) isListed(n *phrase) bool {
	if p.last == nil || !alike(p.last, n) && !p.last.describes {
		return false
	}
	if len(p.last.group.members) > 1 && n.isNamed() && p.last.isNamed() && !p.closed {
		return true
	}
	for i := 1; ; i += 2 {
		for !n.isNamed() && p.peek(i).kind == preposition && p.peek(i+1).kind == noun {
			i += 2
		}
		if p.peek(i).kind == comma && p.peek(i+1).kind == conjunction {
			i++
		}
		next := p.peek(i + 1)
		if next.kind != noun || p.peek(i).kind != comma && p.peek(i).kind != conjunction {
			return false
		}
		if p.peek(i).kind == conjunction {
			return alike(n, next.phrase) || i > 2
		}
	}
}

// conjoin adds n to the group of the nearest earlier phrase that is like it.
func (p *parser) conjoin(n *phrase) bool {
	p.closed = p.peek(-1).kind == conjunction
	var peer *phrase
	for earlier := p.last; earlier != nil; earlier = earlier.above {
		if !alike(earlier, n) {
			continue
		}
		// "a maker of valves and a unit of Bolt": an article points to a peer that has one.
		if peer == nil || !n.isNamed() && earlier.describes && (n.determined || !n.plural && p.peek(1).word == "of") {
			peer = earlier
		}
	}
	if predicate := p.clause().predicate; predicate != nil && !n.isNamed() && !n.plural && (peer == nil || !peer.describes && n.indefinite) {
		peer = predicate
	}
	if peer == nil || peer == p.anchor {
		return false
	}
	peer.join(n)
	return true
}

// join makes other a member of n's group, in the same place in the sentence.
func (n *phrase) join(other *phrase) {
	n.group.members = append(n.group.members, other)
	other.group, other.above, other.prep, other.describes = n.group, n.above, n.prep, n.describes
	if n.describes && !other.isNamed() {
		other.same = append(other.same, n.same...)
	}
	for _, f := range other.nouns {
		if len(n.nouns) > 0 && f.subject == nil && n.nouns[0].lent {
			f.subject, f.lent = n.nouns[0].subject, true
		}
	}
}

// appose reads "Acme, a mill" and "its owner, Ann Lee".
func (p *parser) appose(n *phrase) bool {
	if n.pronoun || len(*p.clause().subject) == 0 && n.ref != nil && !n.indefinite && p.peek(1).kind != comma {
		return false
	}
	if n.isNamed() {
		for earlier := p.last; earlier != nil && !earlier.describes && len(*p.clause().subject) > 0; earlier = earlier.above {
			if !earlier.isNamed() && len(earlier.nouns) > 0 && (earlier.determined || earlier.plural) {
				earlier.same, n.above = append(earlier.same, all(n)), earlier.above
				return true
			}
			if earlier.prep == "" {
				break
			}
		}
		return false
	}
	var hosts slot
	for earlier := p.last; earlier != nil; earlier = earlier.above {
		if earlier.ref != nil || earlier.describes {
			hosts = append(hosts, option{earlier, n.plural, 1})
		}
		if earlier.prep == "" {
			break
		}
	}
	if subject := *p.clause().subject; len(subject) > 0 && (len(hosts) == 0 || hosts[len(hosts)-1].is(tagger.Location)) && p.verb != nil {
		hosts = append(hosts, option{subject[0].phrase, false, possible})
	}
	if len(hosts) > 0 && n.plural && !n.determined && len(hosts[0].group.members) == 1 && p.peek(1).word != "of" {
		return false
	}
	if len(hosts) == 0 || len(*p.clause().subject) == 0 && p.last.is(tagger.Location) && n.ref != nil {
		return false
	}
	n.describes, n.same, n.above = true, append(n.same, hosts), p.last
	return true
}

// include makes n and its group members of an earlier plural: "mills such as Acme".
func (p *parser) include(n *phrase) {
	var plurals []*phrase
	for earlier := p.last; earlier != nil; earlier = earlier.above {
		if !earlier.isNamed() && (earlier.plural || p.peek(-1).word == ":") {
			plurals = append(plurals, earlier)
		}
	}
	if subject := *p.clause().subject; len(subject) > 0 && subject[0].plural {
		plurals = append(plurals, subject[0].phrase)
	}
	if len(plurals) == 0 {
		return
	}
	set := plurals[max(0, slices.IndexFunc(plurals, func(n *phrase) bool { return english.IsOrganizationNoun(n.head()) }))]
	set.same, p.verb = append(set.same, all(n)), nil
}
