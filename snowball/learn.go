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
	// closeMatch is the match from which a pattern counts as explaining a statement.
	closeMatch = 0.85
	// unlistedWeight is how much an unknown object of a known subject counts against a pattern when subjects have many.
	unlistedWeight = 0.15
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
	*statement
	degree, link float64
}

// tally is how a pattern fares on the known subjects.
type tally struct {
	support            float64 // distinct known tuples matched
	positive, negative float64 // weighted
	right, wrong       int     // subjects
	tuples             float64 // all distinct tuples matched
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
	rate := func(p *pattern) float64 {
		negative := p.negative
		if !p.phrased {
			negative += shortfall(p.support, p.tuples, bestDensity)
		}
		return rlogF(precision(p.positive, negative), p.support, bestSupport)
	}
	rank := func(p *pattern) float64 { return rate(p) * rate(p) * math.Log2(1+p.support) }
	slices.SortStableFunc(candidates, func(a, b *pattern) int { return cmp.Compare(rank(b), rank(a)) })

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
	for _, c := range l.byCue[p.cue] {
		if degree := centroid.Match(c.FiveTuple); degree >= minMatch {
			for _, r := range c.readings {
				p.matches = append(p.matches, match{r.statement, degree, float64(r.link)})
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
		if m.claimed || seen[m.statement] {
			continue
		}
		seen[m.statement] = true
		ruling, s := l.judge(m.statement, p), m.tuple.subject
		if ruling == confirms && !matched[m.tuple] {
			t.support += l.credit(m.tuple)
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
			v.contradicting += m.link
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
		t.support, t.positive = t.support+fullSupport, t.positive+fullSupport
	}
	return t
}

// credit is the support that a tuple lends a pattern. A seed that the text states just once must be stated
// by that sentence, so its wording needs no second example.
func (l *loop) credit(t *tuple) float64 {
	if t.subject.seeded && len(t.statements) == 1 {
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
			return other.strength >= MinConfidence && other.best.cue != p.cue && other.copies[0].Sentence != s.copies[0].Sentence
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

// yardstick returns the most support that any pattern has, and the share of known tuples among the matches
// of the pattern that singles them out best.
func yardstick(candidates []*pattern) (support, density float64) {
	var right, tuples float64
	for _, p := range candidates {
		support, right, tuples = max(support, p.support), right+float64(p.right), tuples+p.tuples
	}
	best := 0.0
	for _, p := range candidates {
		// One match is taken off, since every candidate was found through a known tuple.
		own := float64(p.right-1) / (p.tuples + 1)
		if merit := float64(p.right-1) * precision(p.positive, p.negative) * math.Log(own*tuples/right); own > 0 && merit > best {
			best, density = merit, own
		}
	}
	return support, density
}
