package snowball

import (
	"cmp"
	"slices"

	"example.com/harvest/coref"
)

const (
	// maxWitnesses is how many statements of a tuple are heard. More would change nothing.
	maxWitnesses = 50
	// misdirectedOdds is what a description loses when another of its candidates is known to fit it.
	misdirectedOdds = 0.08
)

// scoreTuples gives each statement its best pattern, and each tuple its confidence.
func (l *loop) scoreTuples() {
	for _, t := range l.supported {
		t.confidence = 0
		for _, statement := range t.statements {
			statement.best, statement.strength = nil, 0
		}
	}
	l.supported = l.supported[:0]
	defer l.doubtDescriptions()
	listed := map[*tuple]bool{}
	for _, p := range l.patterns {
		for _, r := range p.readings {
			if strength := p.confidence * p.match(r) * r.link() * r.typed; p.speaksFor(r) && strength > r.strength {
				r.best, r.strength = p, strength
				if !listed[r.tuple] {
					listed[r.tuple], l.supported = true, append(l.supported, r.tuple)
				}
			}
		}
	}
	for _, t := range l.supported {
		t.score()
	}
}

// link is the chance that the reading's references and grammar are right.
func (r reading) link() float64 {
	if r.misdirected {
		return updated(linkConfidence(r.Link), misdirectedOdds)
	}
	return linkConfidence(r.Link)
}

// doubtDescriptions marks each statement about "the company" that fits another name on its page better,
// since that one is known to have the same object. It takes effect in the next round.
func (l *loop) doubtDescriptions() {
	for _, t := range l.supported {
		for _, s := range t.statements {
			s.misdirected = !l.Relation.Many && slices.ContainsFunc(s.copies[0].others, func(name string) bool {
				other := l.subjectOf[l.Census.Resolve(coref.Usage{Text: name, Full: name})]
				return other != nil && other != t.subject && slices.ContainsFunc(other.tuples, func(u *tuple) bool {
					return u.object == t.object && (u.seed != nil || u.confidence >= max(minWitness, t.confidence))
				})
			})
		}
	}
}

// score combines the statements of a tuple. Each counts for less the more like it have spoken, by cue and by site.
func (t *tuple) score() {
	if t.confidence = 0; t.denied {
		return
	}
	supporting := t.supporting()
	supporting = supporting[:min(len(supporting), maxWitnesses)]
	sites := make([]string, len(supporting))
	for i, s := range supporting {
		if len(supporting) > 1 {
			sites[i] = coref.Site(s.copies[0].source.URL)
		}
		spoken := 0.0
		for j, earlier := range supporting[:i] {
			spoken += float64(flag(earlier.best.Cue == s.best.Cue)+flag(sites[j] == sites[i])) / 2
		}
		t.confidence = either(t.confidence, repeated(s.strength, spoken))
	}
}

// supporting returns the statements that a pattern matches, the strongest first.
func (t *tuple) supporting() []*statement {
	var supporting []*statement
	for _, s := range t.statements {
		if s.best != nil {
			supporting = append(supporting, s)
		}
	}
	slices.SortStableFunc(supporting, func(a, b *statement) int { return cmp.Compare(b.strength, a.strength) })
	return supporting
}

// promote makes the confident tuples known, in place of the last round's, and reports whether that changed much.
// Rivals are promoted side by side, so that a pattern cannot silence a witness by contradicting it.
func (l *loop) promote() (changed bool) {
	const slight = 0.005
	best := 0.0
	for _, p := range l.patterns {
		best = max(best, p.confidence)
	}
	threshold := max(minWitness, promoteAt*best)
	known, changes := 0, 0
	for _, s := range l.subjects {
		if s.seeded && (!l.Relation.Many || !s.isOpen()) {
			continue
		}
		var promoted []*tuple
		for _, t := range s.tuples {
			if t.confidence >= threshold || t.seed != nil {
				promoted = append(promoted, t)
			}
		}
		known, changes, s.known = known+len(promoted), changes+flag(!slices.Equal(promoted, s.known)), promoted
	}
	return float64(changes) > slight*float64(known)
}
