package snowball

import (
	"cmp"
	"slices"
)

// maxProspects is more than a person is likely to be asked about between two harvests.
const maxProspects = 40

// Prospect is a wording that the loop could not prove, and that would add facts if a person vouched for it.
type Prospect struct {
	Pattern
	// Tuples counts those that it matches and no pattern has made likely.
	Tuples   int        `json:"tuples"`
	Examples []Evidence `json:"examples"`
}

// worth is the number of facts that asking about it is expected to add.
func (p *Prospect) worth() float64 { return p.Meant * float64(p.Tuples) }

// prospects are the doubted wordings that are most worth asking about.
func (l *loop) prospects(describe func(*pattern) Pattern) (prospects []Prospect) {
	type ranked struct {
		*pattern
		fresh int
	}
	var all []ranked
	for _, p := range l.doubted {
		if fresh := len(l.unexplained(p)); fresh >= examplesShown && p.meant > 0 {
			all = append(all, ranked{p, fresh})
		}
	}
	slices.SortStableFunc(all, func(a, b ranked) int { return cmp.Compare(b.meant*float64(b.fresh), a.meant*float64(a.fresh)) })
	for _, p := range all[:min(len(all), maxProspects)] {
		prospect, fresh := Prospect{Pattern: describe(p.pattern), Tuples: p.fresh}, l.unexplained(p.pattern)
		slices.SortStableFunc(fresh, func(a, b reading) int { return cmp.Compare(a.obscurity(), b.obscurity()) })
		for _, r := range spread(fresh) {
			prospect.Examples = append(prospect.Examples, r.evidence(prospect.Wording)[0])
		}
		prospect.Example = ""
		prospects = append(prospects, prospect)
	}
	return prospects
}

// unexplained are the readings that would make a row of a tuple that is none, if their pattern were trusted.
func (l *loop) unexplained(p *pattern) (fresh []reading) {
	for _, r := range p.readings {
		t := r.tuple
		if t.confidence < MinConfidence && !t.denied && t.seed == nil && p.speaksFor(r) && r.link()*r.typed >= likely &&
			(l.Relation.Many || len(t.subject.known) == 0) && (len(fresh) == 0 || fresh[len(fresh)-1].tuple != t) {
			fresh = append(fresh, r)
		}
	}
	return fresh
}

// obscurity is least for a short sentence that surely holds its tuple.
func (r reading) obscurity() float64 {
	return float64(len(r.copies[0].Sentence)*(1+len(r.copies[0].Antecedents))) / (r.typed * float64(r.Link))
}
