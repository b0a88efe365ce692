package snowball

import (
	"slices"
	"strings"

	"example.com/harvest/patterns"
	"example.com/harvest/tagger"
)

// Five seeds show few of the ways to say a thing. A pattern that its own evidence has proved speaks for the wordings
// that are like it, until their own evidence says otherwise. They do not pass that on, so kinship cannot drift.

// paraphrase is a trusted pattern that a wording is known to stand in for.
type paraphrase struct {
	of      *pattern
	kinship float64
}

// trust makes patterns the ones that speak for their kin.
func (l *loop) trust(trusted []*pattern) {
	l.trusted, l.paraphrases = trusted, map[patterns.Family]paraphrase{}
	for _, p := range trusted {
		if !p.isAnchored() {
			continue
		}
		for family, kinship := range patterns.Paraphrases(tagger.Type(l.Relation.Subject), tagger.Type(l.Relation.Object), p.shown) {
			if kinship *= p.proved; kinship > l.paraphrases[family].kinship {
				l.paraphrases[family] = paraphrase{p, kinship}
			}
		}
	}
}

// ordered reports whether only their order tells the subject from the object.
func (l *loop) ordered() bool { return l.Relation.Subject == l.Relation.Object }

// nearest finds the trusted pattern, of another wording than own, that a family is most akin to.
func (l *loop) nearest(family patterns.Family, own *wording) (kin *pattern, kinship float64) {
	const faint = 0.1
	if paraphrase := l.paraphrases[family]; paraphrase.of != nil && paraphrase.of.wording != own {
		kin, kinship = paraphrase.of, paraphrase.kinship
	}
	for _, p := range l.trusted {
		from, weight := p.Family, p.proved
		if p.shown.Lead != "" {
			from, _ = p.shown.LeadFamily()
			weight *= leadKinship
		}
		if k := weight * from.Kinship(family, l.ordered()); p.wording != own && k > max(kinship, faint) {
			kin, kinship = p, k
		}
	}
	return kin, kinship
}

// likeness is the kinship that a wording gets from one of the user's patterns with a like word in the same place.
func (l *loop) likeness(w *wording) (likeness float64) {
	for _, p := range l.trusted {
		if p.wording == w || p.shown.Lead != "" || !p.isAnchored() || l.Similarity == nil {
			continue
		}
		alike := w.Family
		alike.Cue = p.Cue
		if k := p.Kinship(alike, l.ordered()); k > likely {
			likeness = max(likeness, k*p.proved*nearness(l.Similarity(p.usual.Cue(), w.usual.Cue())))
		}
	}
	if l.Relation.Many { // there the evidence is too weak to put a wrong guess right
		return likeness / 3
	}
	return likeness
}

// hasTrustedLead reports whether some 5-tuple of a wording may have a trusted cue for its lead.
func (l *loop) hasTrustedLead(w *wording) bool {
	return slices.ContainsFunc(w.readings, func(r reading) bool {
		return r.Lead != "" && slices.ContainsFunc(l.trusted, func(p *pattern) bool { return strings.HasPrefix(r.Lead, p.Cue) })
	})
}
