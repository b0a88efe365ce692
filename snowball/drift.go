package snowball

import "slices"

// takenOdds is what a wording loses for being one that another relation's seeds have shown.
const takenOdds = 1e-4

// compete tells each loop which wordings the others have a better right to. Relations that share a wording of
// their seeds mean much the same, and do not compete.
func compete(loops []*loop) {
	for _, l := range loops {
		l.taken = nil
		for _, other := range loops {
			if other != l && other.Relation.Subject == l.Relation.Subject && other.Relation.Object == l.Relation.Object &&
				!slices.ContainsFunc(other.anchors(), l.holds) {
				l.taken = append(l.taken, other.anchors()...)
			}
		}
	}
}

// anchors are the confident patterns that rest on the user's word.
func (l *loop) anchors() []*pattern {
	return slices.DeleteFunc(slices.Clone(l.patterns), func(p *pattern) bool { return !p.isAnchored() || p.confidence < likely })
}

// holds reports whether another loop's pattern is among the anchors of this one.
func (l *loop) holds(other *pattern) bool {
	return slices.ContainsFunc(l.anchors(), func(p *pattern) bool { return p.Family == other.Family && p.shown.Lead == other.shown.Lead })
}

func (l *loop) isTaken(p *pattern) bool {
	return p.seedOdds == 1 && slices.ContainsFunc(l.taken, func(other *pattern) bool {
		return other.Family == p.Family && (other.shown.Lead == "" || other.shown.Lead == p.shown.Lead)
	})
}

// seedsUpheld counts the seeds that the patterns state, and state no less firmly than any rival.
func (l *loop) seedsUpheld() (upheld int) {
	for _, seed := range l.seeds {
		if seed.confidence >= likely && l.rivalOf(seed) == nil {
			upheld++
		}
	}
	return upheld
}

// rivalOf is the object that the text gives a seed's subject more firmly than the seed's own, if it has but one.
func (l *loop) rivalOf(seed *tuple) (rival *tuple) {
	best := max(seed.confidence, minWitness)
	for _, t := range seed.subject.tuples {
		if !l.Relation.Many && t.confidence > best && t.place.Level <= seed.place.Level && !l.compatible(t, seed) {
			rival, best = t, t.confidence
		}
	}
	return rival
}

// strays reports whether this round's patterns have lost more than a third of the seeds that an earlier round upheld.
// One may go, since it may be wrong.
func (l *loop) strays() bool {
	upheld := l.seedsUpheld()
	l.mostUpheld = max(l.mostUpheld, upheld)
	return l.mostUpheld-upheld > max(1, l.mostUpheld/3)
}
