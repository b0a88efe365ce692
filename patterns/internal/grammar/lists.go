package grammar

import (
	"slices"

	"example.com/harvest/coref"
	"example.com/harvest/tagger"
	"example.com/harvest/tagger/english"
	"example.com/harvest/tagger/places"
)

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

// alike reports whether two phrases could be members of one list.
func alike(a, b *phrase) bool {
	if !a.isNamed() || !b.isNamed() {
		return a.isNamed() == b.isNamed() || a.pronoun && b.is(tagger.Person)
	}
	return a.ref.Type == b.ref.Type || mayShareType(a.ref, b.ref) || mayShareType(b.ref, a.ref)
}

func mayShareType(a, b *coref.Reference) bool {
	const plausible = 0.1
	return a.Chance(b.Type) >= plausible ||
		b.Type == tagger.Organization && (a.Type == tagger.Other || a.Type == tagger.Location && a.Place.Country == "" && a.Place.Level == places.Town)
}
