package snowball

import (
	"cmp"
	"slices"
	"time"
)

// maxWitnesses is how many statements of a tuple are heard. More would change nothing.
const maxWitnesses = 50

// scoreTuples gives each statement its best pattern, and each tuple its confidence.
func (l *loop) scoreTuples() {
	for _, s := range l.subjects {
		for _, t := range s.tuples {
			for _, statement := range t.statements {
				statement.best, statement.strength = nil, 0
			}
		}
	}
	for _, p := range l.patterns {
		for _, m := range p.matches {
			m.context.closest = max(m.context.closest, m.degree)
		}
	}
	for _, p := range l.patterns {
		for _, m := range p.matches {
			strength := p.confidence * m.degree * float64(m.link) * m.typed
			if p.confidence >= minUseful && m.degree >= m.context.closest && strength > m.strength {
				m.best, m.strength = p, strength
			}
		}
	}
	for _, p := range l.patterns {
		for _, m := range p.matches {
			m.context.closest = 0
		}
	}
	for _, s := range l.subjects {
		for _, t := range s.tuples {
			t.confidence = 0
			if t.denied {
				continue
			}
			supporting := t.supporting()
			for i, statement := range supporting[:min(len(supporting), maxWitnesses)] {
				spoken := 0
				for _, earlier := range supporting[:i] {
					if earlier.best.cue == statement.best.cue {
						spoken++
					}
				}
				t.confidence = either(t.confidence, repeated(statement.strength, spoken))
			}
		}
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

// promote makes the confident tuples known, in place of the last round's, and reports whether that changed anything.
func (l *loop) promote() (changed bool) {
	best := 0.0
	for _, p := range l.patterns {
		best = max(best, p.confidence)
	}
	threshold := max(minWitness, promoteAt*best)
	for _, s := range l.subjects {
		if s.seeded {
			continue
		}
		var known []*tuple
		for _, c := range l.choose(s) {
			if c.confidence >= threshold {
				known = append(known, c.tuple)
			}
		}
		changed, s.known = changed || !slices.Equal(known, s.known), known
	}
	return changed
}

// choice is a tuple that belongs in the table, with its confidence after rivals have been heard.
type choice struct {
	*tuple
	confidence float64
}

// choose returns a subject's seeds, and its other supported tuples or the one that wins among them.
func (l *loop) choose(s *subject) []choice {
	var chosen, candidates []choice
	for _, t := range s.tuples {
		if t.seed != nil {
			chosen = append(chosen, choice{t, 1})
		} else if t.confidence > 0 {
			candidates = append(candidates, choice{t, t.confidence})
		}
	}
	switch {
	case l.Relation.Many:
		return append(chosen, candidates...)
	case s.seeded || len(candidates) == 0:
		return chosen
	}
	// What a page has stopped saying gives way to what pages say now.
	current := slices.DeleteFunc(slices.Clone(candidates), func(c choice) bool { return c.isWithdrawn() })
	if slices.ContainsFunc(current, func(c choice) bool { return c.confidence >= MinConfidence }) {
		candidates = current
	}
	slices.SortStableFunc(candidates, func(a, b choice) int {
		if len(current) == 0 { // of two withdrawn versions of a page, the later one stands
			return cmp.Or(b.lastSeen().Compare(a.lastSeen()), cmp.Compare(b.confidence, a.confidence))
		}
		return cmp.Compare(b.confidence, a.confidence)
	})
	winner := candidates[0]
	for _, c := range candidates[1:] {
		if c.confidence >= MinConfidence && l.within(c.tuple, winner.tuple) {
			winner = c
		}
	}
	if rival := slices.IndexFunc(candidates, func(c choice) bool { return !l.compatible(c.tuple, winner.tuple) }); rival >= 0 {
		winner.confidence = contested(winner.confidence, candidates[rival].confidence)
	}
	return []choice{winner}
}

// isWithdrawn reports whether all support for the tuple is text that its pages no longer have.
func (t *tuple) isWithdrawn() bool {
	return !slices.ContainsFunc(t.statements, func(s *statement) bool {
		return s.best != nil && slices.ContainsFunc(s.copies, func(c sourced) bool { return !c.source.Retained })
	})
}

func (t *tuple) lastSeen() (last time.Time) {
	for _, s := range t.supporting() {
		for _, c := range s.copies {
			if c.source.LastSeen.After(last) {
				last = c.source.LastSeen
			}
		}
	}
	return last
}
