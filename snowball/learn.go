package snowball

import (
	"cmp"
	"math"
	"slices"

	"example.com/harvest/patterns"
)

const (
	// minUseful is the confidence below which a pattern is not evidence of anything.
	minUseful = 0.25
	// closeMatch is the match from which a statement counts as having a pattern's own wording.
	closeMatch = 0.85
	// minWitness is how strongly a tuple must be stated elsewhere to have a say on a pattern.
	minWitness = 0.7
	// unlistedWeight is how much an unknown object of a known subject counts against a pattern when subjects have many.
	unlistedWeight = 0.6
	// phraseSupport is the support that the user's word gives a wording.
	phraseSupport = mostFullSupport
)

type pattern struct {
	*patterns.Centroid
	cue     string
	matches []match
	// phrased says that the user wrote the wording.
	phrased bool
	tally
	confidence float64
}

type match struct {
	reading
	context *context5
	degree  float64
}

// tally is how a pattern fares on the known subjects.
type tally struct {
	support            float64 // distinct known tuples matched, by their credit
	positive, negative float64 // weighted
	right, wrong       int     // subjects
	seeds, tuples      float64 // distinct seeds matched, and all distinct tuples
}

// ruling is what a known subject says of a statement.
type ruling int

const (
	silent ruling = iota
	confirms
	contradicts
	unlisted
)

// occurrencesOfKnownTuples returns the 5-tuples to learn from, the commonest wordings first so that they start the clusters.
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
	counts := map[patterns.FiveTuple]int{}
	for _, example := range examples {
		counts[example.Wording()]++
	}
	slices.SortFunc(examples, func(a, b patterns.FiveTuple) int {
		return cmp.Or(cmp.Compare(counts[b.Wording()], counts[a.Wording()]), a.Compare(b))
	})
	return examples
}

// implies reports whether t states the known tuple, as "Cairo, Egypt" does for a seed that says "Egypt".
func (l *loop) implies(t, known *tuple) bool {
	return t == known || known.seed != nil && t.place.Qualified && len(known.statements) == 0 && l.within(t, known)
}

// scorePatterns gives each centroid its confidence, and keeps those with enough support.
func (l *loop) scorePatterns(centroids []*patterns.Centroid) {
	previous := map[patterns.FiveTuple]float64{}
	for _, p := range l.patterns {
		previous[p.Wording] = p.confidence
	}
	var candidates []*pattern
	for _, centroid := range centroids {
		p := l.newPattern(centroid)
		if p.tally = l.count(p); p.support >= minSupport {
			candidates = append(candidates, p)
		}
	}
	bestSupport, bestDensity := yardstick(candidates)
	rate := func(p *pattern) float64 { return p.rate(bestSupport, bestDensity) }
	ranks := map[*pattern]float64{}
	for _, p := range candidates {
		// Of two wordings that fare alike, "made in" is safer than "firm made in", but "parent company" than "company".
		ranks[p] = math.Pow(rate(p), 2) * math.Log2(1+p.support) * math.Pow(0.9, float64(p.Wording.Narrowness())) * (1 - 0.01*math.Log(p.tuples+1))
	}
	slices.SortStableFunc(candidates, func(a, b *pattern) int { return cmp.Compare(ranks[b], ranks[a]) })

	// Each pattern is judged on what better ones leave, so that none lives on another's matches.
	l.patterns = nil
	for _, p := range candidates {
		if p.tally = l.count(p); p.support < minSupport {
			continue
		}
		p.confidence = rate(p)
		if old, ok := previous[p.Wording]; ok {
			p.confidence = blend(p.confidence, old)
		}
		l.patterns = append(l.patterns, p)
		for _, m := range p.matches {
			m.claimed = m.claimed || m.degree >= closeMatch && p.confidence >= MinConfidence
		}
	}
	for _, p := range l.patterns {
		for _, m := range p.matches {
			m.claimed = false
		}
	}
}

func (l *loop) newPattern(centroid *patterns.Centroid) *pattern {
	p := &pattern{Centroid: centroid, cue: centroid.Wording.Cue()}
	p.phrased = slices.ContainsFunc(l.Phrases, func(phrase patterns.FiveTuple) bool { return centroid.Match(phrase) >= closeMatch })
	for _, c := range l.families[centroid.Wording.Family()] {
		if degree := centroid.Match(c.FiveTuple); degree >= minMatch {
			for _, r := range c.readings {
				p.matches = append(p.matches, match{r, c, degree})
			}
		}
	}
	return p
}

// count tallies a pattern's unclaimed matches. A subject counts once, or a little more if it is often matched.
func (l *loop) count(p *pattern) tally {
	type votes struct{ confirming, contradicting, statements float64 }
	var t tally
	var order []*subject
	bySubject, matched, seen := map[*subject]*votes{}, map[*tuple]bool{}, map[*statement]bool{}
	for _, m := range p.matches {
		if m.claimed || m.degree < closeMatch || seen[m.statement] {
			continue
		}
		seen[m.statement] = true
		ruling, s := l.judge(m.statement, p), m.tuple.subject
		if ruling == confirms && !matched[m.tuple] {
			t.support += p.credit(m.tuple)
			if s.seeded {
				t.seeds++
			}
		}
		if matched[m.tuple] = matched[m.tuple] || ruling == confirms; ruling == silent {
			continue
		}
		if bySubject[s] == nil {
			bySubject[s], order = &votes{}, append(order, s)
		}
		v := bySubject[s]
		v.statements++
		switch ruling {
		case confirms:
			v.confirming++
		case contradicts:
			v.contradicting += float64(m.link)
		default:
			v.contradicting += unlistedWeight
		}
	}
	for _, s := range order {
		v := bySubject[s]
		weight := (1 + math.Log(v.statements)) / v.statements
		t.positive, t.negative = t.positive+weight*v.confirming, t.negative+weight*v.contradicting
		t.right, t.wrong = t.right+int(min(v.confirming, 1)), t.wrong+int(min(math.Ceil(v.contradicting), 1))
	}
	if t.tuples = float64(len(matched)); p.phrased {
		t.support, t.positive = t.support+phraseSupport, t.positive+phraseSupport
	}
	return t
}

// isPlain reports whether the wording has a cue that is said of the names, as a statement of a fact would.
func (p *pattern) isPlain() bool {
	return !p.Wording.Bare && (p.Wording.Attachment == patterns.Direct || p.Wording.Attachment == patterns.Layout)
}

// rate is the confidence that the pattern's tally earns.
func (p *pattern) rate(bestSupport, bestDensity float64) float64 {
	// Among thousands of candidates, some match a few known tuples by luck. Fewer match seeds by luck.
	expected, negative := 0.2, p.negative
	if p.phrased || p.isPlain() && p.seeds > 0 {
		expected = 0.9
	} else if p.isPlain() {
		expected = 0.4
	}
	if !p.phrased {
		negative += shortfall(p.seeds, p.tuples, bestDensity)
	}
	if p.isPlain() && p.seeds > 0 { // few seeds cannot be asked for the support that many promoted tuples give
		bestSupport = leastFullSupport
	}
	return rlogF(precision(p.positive, negative, expected), p.support, bestSupport)
}

// credit is the support that a tuple lends a pattern. Where the text seldom has a seed's names together,
// the sentence most likely states the fact, so its wording needs no second example.
func (p *pattern) credit(t *tuple) float64 {
	const fewStatements = 2
	if t.subject.seeded && len(t.statements) <= fewStatements && p.isPlain() {
		return minSupport
	}
	return 1
}

// judge compares a statement with what is known of its subject. No pattern vouches for itself:
// a promoted tuple has a say only if another sentence, with another cue, made it known.
func (l *loop) judge(s *statement, p *pattern) ruling {
	if s.tuple.denied {
		return contradicts
	}
	result := silent
	for _, known := range s.tuple.subject.known {
		independent := known.seed != nil || slices.ContainsFunc(known.statements, func(other *statement) bool {
			return other.strength >= minWitness && other.best.cue != p.cue && other.copies[0].Sentence != s.copies[0].Sentence
		})
		switch {
		case !independent:
		case l.implies(s.tuple, known):
			return confirms
		case l.Relation.Many:
			result = unlisted
		case !l.compatible(s.tuple, known):
			result = contradicts
		}
	}
	if result != silent && slices.Contains(s.tuple.subject.known, s.tuple) {
		return silent
	}
	return result
}

// yardstick returns the most support that any pattern has, and the share of seeds among the matches
// of the plain pattern that matches the most seeds.
func yardstick(candidates []*pattern) (support, density float64) {
	var best *pattern
	for _, p := range candidates {
		support = max(support, p.support)
		if p.isPlain() && (best == nil || p.seeds > best.seeds || p.seeds == best.seeds && p.tuples > best.tuples) {
			best = p
		}
	}
	if best == nil {
		return support, 0
	}
	// Half a match is taken off, since the best of many candidates is somewhat lucky.
	return support, max(0, best.seeds-0.5) / (best.tuples + 1)
}
