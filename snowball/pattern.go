package snowball

import (
	"cmp"

	"example.com/harvest/patterns"
)

// pattern is a wording, or the part of it that has one lead, with what the known tuples say of it.
type pattern struct {
	*wording
	shown patterns.FiveTuple
	// readings are those that it covers.
	readings []reading
	// centroid is nil if no known tuple has the wording, so that it stands on kinship alone.
	centroid *patterns.Centroid
	// narrower are the patterns of its leads, which speak in its place.
	narrower map[string]*pattern
	// kin is the trusted pattern that it is most like.
	kin *pattern
	// prior is the chance that it states the relation before its evidence is heard, and meant that chance afterwards.
	// proved is what the evidence alone would make it, and likeness the prior that word vectors suggest.
	prior, meant, proved, likeness float64
	tally
	confidence float64
}

func (p *pattern) speaksFor(r reading) bool { return p.narrower[r.Lead] == nil }

// isAnchored reports whether the pattern rests on the user's word, and not on promoted tuples alone.
func (p *pattern) isAnchored() bool {
	return p.seedOdds > 1 || p.kin != nil && p.kin.seedOdds > 1 && p.prior >= likely
}

func (p *pattern) match(r reading) float64 {
	if p.centroid == nil {
		return 1
	}
	return p.centroid.Match(r.FiveTuple)
}

// claim marks the statements and the seeds that a good pattern explains.
func (p *pattern) claim() {
	if p.confidence < likely {
		return
	}
	for _, r := range p.readings {
		if p.speaksFor(r) {
			explained := r.tuple.explainer(p)
			r.claimed, *explained = cmp.Or(r.claimed, p.wording), cmp.Or(*explained, p.wording)
		}
	}
}

// explainer is the wording that accounts for a seed, among the layouts if p is one, and else among the sentences.
// A seed that a table lists is still expected to be stated by its sentences.
func (t *tuple) explainer(p *pattern) **wording {
	return &t.explained[flag(p.Attachment == patterns.Layout)]
}

func (p *pattern) release() {
	for _, r := range p.readings {
		r.claimed, *r.tuple.explainer(p) = nil, nil
	}
}
