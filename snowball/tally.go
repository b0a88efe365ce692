package snowball

import (
	"math"
	"slices"

	"example.com/harvest/patterns"
)

const (
	// minWitness is how strongly a tuple must be stated elsewhere to have a say on a pattern.
	minWitness = 0.65
	// dominant is the share of a pattern's positives from which a lead may be what makes them right.
	dominant = 0.6
	// deniedWeight is that of a negative that the user typed, against a promoted tuple's 1.
	deniedWeight = 3
)

// tally is how a pattern fares on the known subjects.
type tally struct {
	positive, negative float64 // weighted
	right, wrong       int     // subjects
	seeds, tuples      float64 // distinct seeds matched, and all distinct tuples
	// seedOdds is how much likelier it is to state the relation for being what explains some seeds.
	seedOdds float64
	// lead is the one that most of its positives have, if there is one.
	lead string
	// phrased says that the user wrote the wording.
	phrased bool
}

// ruling is what a known subject says of a statement.
type ruling int

const (
	silent ruling = iota
	confirms
	contradicts
)

// votes are what one subject says of a pattern's statements about it.
type votes struct {
	*subject
	confirming, contradicting, statements float64
	// best is the weightiest of the confirming.
	best float64
}

// count tallies a pattern's unclaimed matches.
func (l *loop) count(p *pattern) tally {
	t := tally{seedOdds: 1}
	var voters []*votes
	bySubject, confirmed := map[*subject]*votes{}, map[*tuple]bool{}
	leads := map[string]int{}
	var previous *statement
	for _, r := range p.readings {
		if r.claimed != nil && r.claimed != p.wording || r.statement == previous || !p.speaksFor(r) {
			continue
		}
		previous = r.statement
		ruling, s := l.judge(r.statement, p), r.tuple.subject
		if ruling == confirms {
			if leads[r.Lead]++; s.seeded && !confirmed[r.tuple] && r.tuple.isUnbiased() {
				t.addSeed(p, r)
			}
		}
		if confirmed[r.tuple] = confirmed[r.tuple] || ruling == confirms; ruling == silent {
			continue
		}
		if bySubject[s] == nil {
			bySubject[s] = &votes{subject: s}
			voters = append(voters, bySubject[s])
		}
		bySubject[s].add(r, ruling)
	}
	for _, v := range voters {
		t.addVotes(v, l.Relation.Many)
	}
	t.tuples, t.lead = float64(len(confirmed)), dominantLead(leads)
	if t.phrased = slices.ContainsFunc(l.Phrases, p.isPhrase); t.phrased {
		t.seedOdds *= phraseOdds
	}
	return t
}

func (v *votes) add(r reading, ruling ruling) {
	// A sentence that lists many subjects is still one sentence.
	share := 1 / math.Sqrt(float64(r.company))
	switch v.statements++; {
	case ruling == confirms:
		if !v.seeded || r.tuple.seed == nil && v.isOpen() {
			share *= credit(r.tuple.wordings(r.Attachment == patterns.Layout))
		}
		v.confirming, v.best = v.confirming+share, max(v.best, share)
	case r.tuple.denied && !r.tuple.picked: // people look for wrong rows, so one that they reject is a witness like any other
		v.contradicting += deniedWeight
	default: // a doubtful reading is more likely misread than a fault of the wording
		v.contradicting += share * math.Pow(float64(r.Link)*r.typed, 3)
	}
}

func (t *tally) addSeed(p *pattern, r reading) {
	// One seed may have its branch, or its birth, where it has its seat. So a table or an infobox needs a second.
	if t.seeds++; t.seeds == 1 && r.Attachment == patterns.Layout && !r.HoldsAcrossSites() {
		return
	}
	if r.HoldsAcrossSites() { // a seed's own site switches on each that it has
		t.seedOdds = min(t.seedOdds*seedOdds(r.FiveTuple, 1), certainOdds)
	} else if explainer := *r.tuple.explainer(p); explainer == nil || explainer == p.wording {
		t.seedOdds = min(t.seedOdds*seedOdds(r.FiveTuple, r.tuple.wordings(r.Attachment == patterns.Layout)), certainOdds)
	}
}

func (t *tally) addVotes(v *votes, many bool) {
	if many && v.confirming > 0 && !slices.ContainsFunc(v.tuples, func(t *tuple) bool { return t.denied }) {
		// Its other objects are most likely right too.
		v.statements, v.confirming, v.contradicting = 1, v.best, 0
	}
	tuples := len(v.tuples)
	if v.seeded {
		tuples = 1
	}
	weight := voteWeight(v.statements, tuples) / v.statements
	t.positive, t.negative = t.positive+weight*v.confirming, t.negative+weight*v.contradicting
	t.right, t.wrong = t.right+flag(v.confirming > 0), t.wrong+flag(v.contradicting > 0)
}

func dominantLead(counts map[string]int) string {
	total := 0
	for _, count := range counts {
		total += count
	}
	for lead, count := range counts {
		if float64(count) > dominant*float64(total) {
			return lead
		}
	}
	return ""
}

// isPhrase reports whether the user's phrase is this pattern. A verb's lead is only its tense.
func (p *pattern) isPhrase(phrase patterns.FiveTuple) bool {
	lead := phrase.Lead
	if _, narrows := phrase.LeadFamily(); !narrows && phrase.Attachment != patterns.Past {
		lead = ""
	}
	return phrase.Family() == p.Family && lead == p.shown.Lead
}

// wordings counts the distinct plain cues of a tuple, among its layouts or among its sentences.
func (t *tuple) wordings(layout bool) int {
	count := &t.cues[flag(layout)]
	if *count == 0 {
		cues := map[string]bool{}
		for _, s := range t.statements {
			for _, r := range s.copies[0].Readings {
				if r.IsPlain() && !r.IsVague() && (r.Attachment == patterns.Layout) == layout {
					cues[r.Family().Cue] = true
				}
			}
		}
		*count = uint16(min(max(1, len(cues)), math.MaxUint16))
	}
	return int(*count)
}

// judge compares a statement with what is known of its subject. No pattern vouches for itself:
// a promoted tuple has a say only if another sentence, with another cue, made it known. That one's pattern must
// rest on the user's word, or each pattern would bring in the next.
func (l *loop) judge(s *statement, p *pattern) ruling {
	if s.tuple.denied {
		return contradicts
	}
	result := silent
	for _, known := range s.tuple.subject.known {
		independent := known.seed != nil || slices.ContainsFunc(known.statements, func(other *statement) bool {
			return other.strength >= minWitness && other.best.isAnchored() && other.best.Cue != p.Cue && other.print != s.print
		})
		switch {
		case !independent:
		case l.implies(s.tuple, known):
			return confirms
		case !l.compatible(s.tuple, known) && (known.seed != nil || !known.unplaced()) && !s.tuple.unplaced():
			result = contradicts
		}
	}
	return result
}

// leniency is the weight of a negative against the user's own patterns and their kin. Where subjects have many objects,
// even these often give one that no other sentence does, and they should be held to no more than they achieve together.
func (l *loop) leniency() float64 {
	if !l.Relation.Many {
		return 1
	}
	const least, most = 0.1, 0.8
	agreed, disagreed := 8.0, 4.0
	for _, s := range l.subjects {
		var firm []*statement
		for _, t := range s.tuples {
			for _, statement := range t.statements {
				if statement.strength >= minWitness && len(firm) < maxWitnesses && statement.best.isAnchored() {
					firm = append(firm, statement)
				}
			}
		}
		if !slices.ContainsFunc(firm, func(s *statement) bool { return s.print != firm[0].print }) {
			continue
		}
		if slices.ContainsFunc(firm, func(a *statement) bool {
			return slices.ContainsFunc(firm, func(b *statement) bool { return a != b && a.tuple == b.tuple })
		}) {
			agreed++
		} else {
			disagreed++
		}
	}
	return min(max(agreed/disagreed/fairOdds, least), most)
}

// fairOdds are the positives to each negative that a wording which states the relation is expected to have.
const fairOdds = 4.5
