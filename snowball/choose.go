package snowball

import (
	"cmp"
	"slices"
	"time"

	"example.com/harvest/patterns"
	"example.com/harvest/tagger/places"
)

const (
	// corroboration is how much a stated region adds to the evidence for a town in it.
	corroboration = 0.6
	// outgrown is the weight of an object that the text also puts in the past, against one that it does not.
	outgrown = 0.5
)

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
	if slices.ContainsFunc(candidates, func(c choice) bool { return isLikely(c) && !l.isOutgrown(c.tuple) }) {
		for i, c := range candidates {
			if l.isOutgrown(c.tuple) {
				candidates[i].confidence *= outgrown
			}
		}
	}
	// What a page has stopped saying gives way to what pages say now.
	current := slices.DeleteFunc(slices.Clone(candidates), func(c choice) bool { return c.isWithdrawn() })
	if slices.ContainsFunc(current, isLikely) {
		candidates = current
	}
	candidates = l.withoutSuperseded(candidates)
	// A place that nothing locates is most likely a part of the one that is located.
	if located := slices.DeleteFunc(slices.Clone(candidates), choice.unplaced); slices.ContainsFunc(located, func(c choice) bool { return isLikely(c) && c.place.Level == places.Town }) {
		candidates = located
	}
	slices.SortStableFunc(candidates, func(a, b choice) int {
		if len(current) == 0 { // of two withdrawn versions of a page, the later one stands
			return cmp.Or(b.lastSeen().Compare(a.lastSeen()), cmp.Compare(b.confidence, a.confidence))
		}
		return cmp.Compare(b.confidence, a.confidence)
	})
	winner := candidates[0]
	for _, c := range candidates[1:] {
		if !l.within(c.tuple, winner.tuple) {
			continue
		}
		if c.place.Country != "" { // it is known to lie there, so the two bear each other out
			c.confidence = either(c.confidence, corroboration*c.confidence*winner.confidence)
		}
		if c.confidence >= likely {
			winner = c
		}
	}
	if rival := slices.IndexFunc(candidates, func(c choice) bool { return !l.compatible(c.tuple, winner.tuple) }); rival >= 0 {
		winner.confidence = contested(winner.confidence, candidates[rival].confidence)
	}
	return []choice{winner}
}

func isLikely(c choice) bool { return c.confidence >= likely }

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

// isOutgrown reports whether a sentence says, in the words of a trusted pattern, that the tuple no longer holds.
func (l *loop) isOutgrown(t *tuple) bool {
	return slices.ContainsFunc(t.statements, func(s *statement) bool {
		return slices.ContainsFunc(s.copies[0].Readings, func(r patterns.Reading) bool {
			return r.Attachment == patterns.Past && slices.ContainsFunc(l.trusted, func(p *pattern) bool {
				return p.Attachment != patterns.Past && p.Cue == r.Family().Cue
			})
		})
	})
}

// rivals are the other objects that the text gives the subject of a choice, if it has but one, from the likeliest down.
func (l *loop) rivals(c choice) (rivals []*tuple) {
	for _, t := range c.subject.tuples {
		if !l.Relation.Many && t.seed == nil && t.confidence >= minUseful && !l.compatible(t, c.tuple) {
			rivals = append(rivals, t)
		}
	}
	slices.SortStableFunc(rivals, func(a, b *tuple) int {
		return cmp.Or(cmp.Compare(b.confidence, a.confidence), cmp.Compare(a.object.Key, b.object.Key))
	})
	return rivals
}
