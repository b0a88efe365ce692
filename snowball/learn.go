package snowball

import (
	"cmp"
	"slices"

	"example.com/harvest/patterns"
)

const (
	// minUseful is the confidence below which a pattern is not evidence of anything.
	minUseful = 0.25
	// minTrusted is how sure its own evidence must make a pattern before it speaks for its kin.
	minTrusted = 0.6
)

// occurrencesOfKnownTuples returns the 5-tuples to learn from.
func (l *loop) occurrencesOfKnownTuples() []patterns.FiveTuple {
	examples := slices.Clone(l.Phrases)
	for _, s := range l.subjects {
		for _, t := range s.tuples {
			// A tuple's only statement is what made it known, and can teach nothing new.
			if len(s.known) == 0 || !s.seeded && len(t.statements) < 2 || !slices.ContainsFunc(s.known, func(k *tuple) bool { return l.implies(t, k) }) {
				continue
			}
			for _, statement := range t.statements {
				for _, r := range statement.copies[0].Readings {
					examples = append(examples, r.FiveTuple)
				}
			}
		}
	}
	slices.SortFunc(examples, patterns.FiveTuple.Compare)
	return examples
}

// implies reports whether t states the known tuple, as "Cairo, Egypt" does for a seed that says "Egypt".
func (l *loop) implies(t, known *tuple) bool {
	return t == known || known.seed != nil && t.place.Qualified && len(known.statements) == 0 && l.within(t, known)
}

// scorePatterns gives a confidence to each centroid and to the kin of the trusted ones, and keeps the useful.
func (l *loop) scorePatterns(centroids []*patterns.Centroid) {
	if l.lenient = l.leniency(); l.rounds == 0 {
		l.weigh(l.candidates(centroids)) // to find the first trusted patterns
	}
	l.weigh(l.candidates(centroids))
}

// candidates are the wordings that a known tuple has, or that are akin to a trusted pattern.
func (l *loop) candidates(centroids []*patterns.Centroid) []*pattern {
	centroidOf := map[*wording]*patterns.Centroid{}
	for _, c := range centroids {
		centroidOf[l.families[c.Wording.Family()]] = c
	}
	var candidates []*pattern
	for _, w := range l.wordings {
		kin, kinship := l.nearest(w.Family, w)
		if centroidOf[w] == nil && kin == nil && !l.hasTrustedLead(w) && !l.isTrusted(w) {
			continue
		}
		p := &pattern{wording: w, shown: w.usual, readings: w.readings, centroid: centroidOf[w], kin: kin, prior: prior(w.usual, w.rank, kinship)}
		if p.centroid != nil {
			p.likeness = l.likeness(w)
		}
		candidates = append(candidates, p)
	}
	return candidates
}

// weigh judges the candidates from the best down, each on what better ones leave, so that none lives on another's matches.
func (l *loop) weigh(candidates []*pattern) {
	for _, p := range candidates {
		l.separateRuled(p)
		p.tally = l.count(p)
	}
	l.density = yardstick(candidates)
	for _, p := range candidates {
		l.rate(p)
	}
	slices.SortStableFunc(candidates, func(a, b *pattern) int { return cmp.Compare(b.rank(), a.rank()) })

	var useful, trusted []*pattern
	l.doubted = l.doubted[:0]
	for _, broad := range candidates {
		l.assess(broad)
		leading := l.separateLead(broad)
		if leading != nil && leading.proved >= minTrusted {
			trusted = append(trusted, leading)
		}
		if broad.proved >= minTrusted {
			trusted = append(trusted, broad)
		}
		for _, p := range append(l.narrow(broad), broad) {
			if p.claim(); p.confidence >= minUseful {
				useful = append(useful, p)
			} else if p == broad {
				l.doubted = append(l.doubted, p)
			}
		}
	}
	for _, p := range useful {
		p.release()
	}
	l.patterns = useful
	l.trust(trusted)
}

func (p *pattern) rank() float64 { return rlogF(p.confidence, p.positive+p.seeds) }

// assess counts a pattern's matches afresh, and rates it by them.
func (l *loop) assess(p *pattern) {
	p.tally = l.count(p)
	l.rate(p)
}

// rate works out what a pattern's tally earns it.
func (l *loop) rate(p *pattern) {
	negative := beyondChance(p.negative, p.tuples)
	if p.seedOdds > 1 || p.prior >= likely {
		negative *= l.lenient
	}
	odds := tempered(p.seedOdds, p.positive, negative)
	// A page's layout holds whom it holds, so how few of them are seeds says nothing.
	if !p.phrased && p.prior < likely && p.Attachment != patterns.Layout {
		negative += shortfall(p.seeds, p.tuples, l.density)
	}
	if odds *= tallyOdds(p.positive, negative); l.isTaken(p) {
		odds *= takenOdds
	}
	// Word vectors only lessen the proof needed, so they count in full only once there is some.
	const enough = 8
	suggested := p.likeness * min(1, (p.positive+p.negative)/enough)
	p.meant, p.proved = updated(max(p.prior, suggested), odds), updated(prior(p.shown, p.wording.rank, 0), odds)
	p.confidence = patternConfidence(p.meant, p.positive, negative)
	l.obey(p, negative)
}

// yardstick is the share of seeds among the matches of the plain wording that matches the most seeds.
func yardstick(candidates []*pattern) float64 {
	var best *pattern
	for _, p := range candidates {
		if p.shown.IsPlain() && p.Attachment != patterns.Layout && (best == nil || p.seeds > best.seeds || p.seeds == best.seeds && p.tuples > best.tuples) {
			best = p
		}
	}
	if best == nil {
		return 0
	}
	// Half a match is taken off, since the best of many candidates is somewhat lucky.
	return max(0, best.seeds-0.5) / (best.tuples + 1)
}
